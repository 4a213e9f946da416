#include "fuzz/model.h"

#include "animblend/curves/retarget.h"
#include "animblend/import/skin.h"
#include "import/humanoid.h"
#include "support/humanoid.h"

/* Retargeting samples a clip throughout, which for a long one is slow and shows nothing new. */
#define LONGEST_RETARGETED_SECONDS 3

static void assert_plays(const AbRawClip *clip, const AbRig *rig) {
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    for (int third = 0; third <= 3; third++) {
        ab_raw_clip_sample(clip, clip->duration * third / 3, pose);
        for (int i = 0; i < rig->joint_count; i++) {
            AbTransform joint = pose->joints[i];
            g_assert_cmpfloat_with_epsilon(ab_quat_dot(joint.r, joint.r), 1, 1e-3F);
            g_assert_true(isfinite(joint.t.x) && isfinite(joint.t.y) && isfinite(joint.t.z));
            g_assert_true(isfinite(joint.s.x) && isfinite(joint.s.y) && isfinite(joint.s.z));
        }
        for (int i = 0; i < rig->shape_count; i++) {
            g_assert_true(isfinite(pose->shapes[i]));
        }
    }
}

static void assert_retargets(const AbRawClip *clip, const AbRig *rig) {
    g_autoptr(AbRig) other = test_humanoid_new((const char *[]){"jawOpen", NULL});
    g_autoptr(AbRawClip) moved = ab_retarget(clip, rig, other, NULL);
    if (moved) {
        assert_plays(moved, other);
    }
}

/* Readers get a file's bytes with a NUL after them. */
static GBytes *as_loaded(GBytes *input) {
    gsize size;
    const char *data = g_bytes_get_data(input, &size);
    char *copy = g_malloc0(size + 1);
    memcpy(copy, data ? data : "", size);
    return g_bytes_new_take(copy, size);
}

static void assert_skin_is_whole(GBytes *bytes, const char *path, const AbRig *rig) {
    g_autoptr(AbSkin) skin = ab_skin_read(bytes, path, rig);
    for (guint i = 0; i < skin->corners->len; i++) {
        guint32 corner = g_array_index(skin->corners, guint32, i);
        g_assert_cmpuint(corner, <, skin->vertices->len);
        const AbSkinVertex *vertex = &g_array_index(skin->vertices, AbSkinVertex, corner);
        g_assert_true(vertex->joint >= 0 && vertex->joint < rig->joint_count);
        g_assert_true(isfinite(ab_vec3_length(vertex->position)));
    }
}

gboolean fuzz_read_model(FuzzReader read, GBytes *input, GError **error) {
    const char *path = "/nonexistent/input";
    g_autoptr(GBytes) bytes = as_loaded(input);
    g_autoptr(AbDraft) draft = ab_draft_new(path);
    AbOverrides none;
    if (!read(draft, bytes, path, error) || !ab_draft_finish(draft, error) ||
        !ab_overrides_read(&none, &(AbModelHints){0}, draft->model->rig, error) ||
        !ab_draft_find_humanoid(draft, &none, error)) {
        return FALSE;
    }
    ab_draft_stand_up(draft, 0);
    const AbModel *model = draft->model;
    assert_skin_is_whole(bytes, path, model->rig);
    for (guint i = 0; i < model->clips->len; i++) {
        const AbRawClip *clip = model->clips->pdata[i];
        assert_plays(clip, model->rig);
        if (clip->duration <= LONGEST_RETARGETED_SECONDS) {
            assert_retargets(clip, model->rig);
        }
    }
    return TRUE;
}
