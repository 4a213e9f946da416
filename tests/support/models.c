#include "support/models.h"

#include "animblend/base/xml.h"
#include "animblend/export/take.h"
#include "support/data.h"

char *test_quoted(const char *text) {
    return g_strdelimit(g_strdup(text), "'", '"');
}

char *test_replaced(const char *text, const char *old, const char *with) {
    GString *result = g_string_new(text);
    g_assert_cmpuint(g_string_replace(result, old, with, 0), >, 0);
    return g_string_free(result, FALSE);
}

AbModel *test_load_text(const char *name, const char *text, GError **error) {
    g_autofree char *quoted = test_quoted(text);
    g_autofree char *path = test_write_file(name, quoted, -1);
    return ab_model_load(path, NULL, error);
}

void test_assert_refused(const char *name, const char *text, const char *cause) {
    g_autoptr(GError) error = NULL;
    g_assert_null(test_load_text(name, text, &error));
    assert_error_says(error, cause);
    assert_error_says(error, name);
}

AbModel *test_reload_rig(const AbRig *rig, const char *humanoid, GError **error) {
    g_autoptr(AbTake) take = ab_take_new(rig, 1);
    g_autoptr(AbLocalPose) rest = ab_local_pose_new(rig);
    ab_take_add(take, rest, AB_VEC3_ZERO, AB_QUAT_IDENTITY, NULL);
    g_autoptr(GBytes) glb = ab_take_to_skeleton_glb(take);
    g_autofree char *path =
        test_write_file("rig.glb", g_bytes_get_data(glb, NULL), (gssize)g_bytes_get_size(glb));
    g_autoptr(GBytes) text = humanoid ? g_bytes_new(humanoid, strlen(humanoid)) : NULL;
    g_autoptr(xmlDoc) document = text ? ab_xml_parse(text, "scene.xml", NULL) : NULL;
    return ab_model_load(path, document ? xmlDocGetRootElement(document) : NULL, error);
}

AbModel *test_load_asset(const char *relative) {
    g_autofree char *folder = test_data_path("assets");
    if (!folder) {
        return NULL;
    }
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    g_autoptr(GError) error = NULL;
    AbModel *model = ab_model_load(path, NULL, &error);
    g_assert_no_error(error);
    return model;
}

const AbRawClip *test_clip(const AbModel *model, const char *name) {
    for (guint i = 0; i < model->clips->len; i++) {
        const AbRawClip *clip = g_ptr_array_index(model->clips, i);
        if (!name || strcmp(clip->name, name) == 0) {
            return clip;
        }
    }
    g_error("no clip %s", name ? name : "at all");
}

AbLocalPose *test_pose_at(const AbRig *rig, const AbRawClip *clip, float time) {
    AbLocalPose *pose = ab_local_pose_new(rig);
    ab_raw_clip_sample(clip, time, pose);
    return pose;
}

const char *test_role_joint(const AbRig *rig, AbRole role) {
    return rig->role_joints[role] < 0 ? NULL : rig->joints[rig->role_joints[role]].name;
}

gboolean test_warns(const AbModel *model, const char *text) {
    for (guint i = 0; i < model->warnings->len; i++) {
        if (strstr(g_ptr_array_index(model->warnings, i), text)) {
            return TRUE;
        }
    }
    return FALSE;
}
