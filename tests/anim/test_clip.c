/* Packed clips against exact evaluation of their sources. */
#include "anim/clip_rows.h"
#include "animblend/import/model.h"
#include "support/data.h"
#include "support/gym.h"
#include "support/humanoid.h"

typedef struct {
    const AbRawClip *raw;
    AbLayout *layout;
    AbClip *clip;
    AbLocalPose *shown, *exact;
    AbArena *arena;
} Packed;

static Packed pack(const AbRawClip *raw, const AbRig *rig, float seam) {
    AbClipOptions options = {.path.carrier = -1, .seam = seam};
    g_autoptr(AbChannels) live = ab_channels_new(rig);
    ab_clip_mark_live(raw, rig, &options, live);
    AbLayout *layout = ab_layout_new(rig, live);
    AbArena *arena = ab_arena_new();
    return (Packed){raw,
                    layout,
                    ab_clip_pack(raw, layout, &options, arena, NULL),
                    ab_local_pose_new(rig),
                    ab_local_pose_new(rig),
                    arena};
}

static void clear_packed(Packed *packed) {
    ab_clip_free(packed->clip);
    ab_arena_free(packed->arena);
    ab_layout_free(packed->layout);
    ab_local_pose_free(packed->shown);
    ab_local_pose_free(packed->exact);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Packed, clear_packed)

static void show(const Packed *packed, double time) {
    float *pose = ab_pose_new(packed->layout);
    AbSample sample = ab_clip_sample(packed->clip, time, 0, time >= packed->raw->duration);
    ab_kernel()->set_sample(packed->layout, pose, &sample);
    ab_kernel()->normalize(packed->layout, pose);
    ab_pose_finish(packed->layout, pose);
    ab_pose_unpack(packed->layout, pose, packed->shown);
    g_aligned_free(pose);
}

static void assert_exact_at(const Packed *packed, float time) {
    const AbRig *rig = packed->layout->rig;
    show(packed, time);
    ab_raw_clip_sample(packed->raw, time, packed->exact);
    for (int joint = 0; joint < rig->joint_count; joint++) {
        int parent = rig->joints[joint].parent;
        float unit = parent < 0 ? 1 : fabsf(rig->joints[parent].model.s.x);
        assert_quat_near(packed->shown->joints[joint].r, packed->exact->joints[joint].r, 0.1);
        assert_vec3_near(packed->shown->joints[joint].t, packed->exact->joints[joint].t,
                         5e-4 / unit);
        assert_vec3_near(packed->shown->joints[joint].s, packed->exact->joints[joint].s, 1e-3);
    }
    for (int shape = 0; shape < rig->shape_count; shape++) {
        g_assert_cmpfloat_with_epsilon(packed->shown->shapes[shape], packed->exact->shapes[shape],
                                       1e-3);
    }
}

static void assert_exact(const AbRawClip *raw, const AbRig *rig, int samples) {
    g_auto(Packed) packed = pack(raw, rig, 0);
    for (int i = 0; i < samples; i++) {
        assert_exact_at(&packed, raw->duration * (float)fmod(i * 0.6180339887, 1));
    }
    assert_exact_at(&packed, raw->duration);
}

static void add_wild_track(AbRawClip *clip, AbChannelKind kind, int target,
                           AbInterpolation interpolation, int count, GRand *random) {
    AbTrack *track = ab_raw_clip_add_track(clip, kind, target, interpolation, count);
    int width = ab_channel_width(kind) * (interpolation == AB_INTERPOLATION_CUBIC ? 3 : 1);
    for (int key = 0; key < count; key++) {
        track->times[key] = clip->duration * (key + (float)g_rand_double(random) / 2) / count;
        for (int i = 0; i < width; i++) {
            float centre = kind == AB_CHANNEL_ROTATION && i % 4 == 3 ? 1.5F : 0;
            track->values[key * width + i] = centre + (float)g_rand_double_range(random, -1, 1);
        }
    }
}

static void test_wild_curves(void) {
    g_autoptr(AbRig) rig = test_humanoid_new((const char *const[]){"a", "b", "c", NULL});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(AbRawClip) raw = ab_raw_clip_new("wild", 2);
    for (AbInterpolation interpolation = 0; interpolation < 3; interpolation++) {
        for (AbChannelKind kind = 0; kind < AB_CHANNEL_KINDS; kind++) {
            add_wild_track(raw, kind, (int)interpolation, interpolation, 7, random);
        }
    }
    assert_exact(raw, rig, 2000);
}

/* Wide turns between few keys, and more keys than rows, with no cubic track to force probing. */
static void test_linear_curves(void) {
    g_autoptr(AbRig) rig = test_humanoid_new(NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(AbRawClip) sparse = ab_raw_clip_new("sparse", 0.5F);
    g_autoptr(AbRawClip) dense = ab_raw_clip_new("dense", 2);
    for (int joint = 0; joint < rig->joint_count; joint++) {
        add_wild_track(sparse, AB_CHANNEL_ROTATION, joint, AB_INTERPOLATION_LINEAR, 3, random);
        add_wild_track(dense, AB_CHANNEL_TRANSLATION, joint, AB_INTERPOLATION_LINEAR, 40, random);
        float *values = ab_raw_clip_track(dense, joint)->values;
        for (int i = 0; i < 3 * 40; i++) {
            values[i] /= 100;
        }
    }
    assert_exact(sparse, rig, 500);
    assert_exact(dense, rig, 500);
}

static void test_step_keeps_its_time(void) {
    g_autoptr(AbRig) rig = test_humanoid_new((const char *const[]){"a", NULL});
    g_autoptr(AbRawClip) raw = ab_raw_clip_new("step", 1);
    AbTrack *track = ab_raw_clip_add_track(raw, AB_CHANNEL_SHAPE, 0, AB_INTERPOLATION_STEP, 3);
    track->times[1] = 0.4321F;
    track->times[2] = 1;
    track->values[1] = 1;
    track->values[2] = 0.5F;
    g_auto(Packed) packed = pack(raw, rig, 0);
    static const float TIMES[][2] = {{0.432F, 0}, {0.4321F, 1}, {0.9999F, 1}, {1, 0.5F}};
    for (guint i = 0; i < G_N_ELEMENTS(TIMES); i++) {
        show(&packed, TIMES[i][0]);
        g_assert_cmpfloat(packed.shown->shapes[0], ==, TIMES[i][1]);
    }
}

static void test_gym_clips(void) {
    static const char *const AVATARS[] = {"gym", "strays"};
    for (guint i = 0; i < G_N_ELEMENTS(AVATARS); i++) {
        g_autoptr(AbModel) model = test_gym_load(AVATARS[i], NULL, NULL);
        for (guint clip = 0; clip < model->clips->len; clip++) {
            const AbRawClip *raw = model->clips->pdata[clip];
            /* On strays, a trunk that moves alone is meant to leave the legs behind. */
            if (i == 0 || raw->tracks->len > 40) {
                assert_exact(raw, model->rig, 50);
            }
        }
    }
}

static void test_seam(void) {
    g_autoptr(AbRig) rig = test_humanoid_new((const char *const[]){"a", NULL});
    g_autoptr(AbRawClip) raw = ab_raw_clip_new("ramp", 1);
    test_add_even_track(raw, AB_CHANNEL_SHAPE, 0, 2)[1] = 1;
    AbQuat *turns = (AbQuat *)test_add_even_track(raw, AB_CHANNEL_ROTATION, 0, 2);
    turns[0] = AB_QUAT_IDENTITY;
    turns[1] = ab_quat_about(AB_VEC3_X, 0.5F);
    g_auto(Packed) packed = pack(raw, rig, 0.25F);
    assert_exact_at(&packed, 0.75F);
    show(&packed, 1);
    g_assert_cmpfloat_with_epsilon(packed.shown->shapes[0], 0, 1e-5);
    assert_quat_near(packed.shown->joints[0].r, AB_QUAT_IDENTITY, 0.01);
}

static void test_real_file(gconstpointer name) {
    g_autofree char *path = test_data_path(name);
    if (!path) {
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(AbModel) model = ab_model_load(path, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(model->clips->len, >, 0);
    for (guint clip = 0; clip < model->clips->len; clip++) {
        g_test_message("%s", ((AbRawClip *)model->clips->pdata[clip])->name);
        assert_exact(model->clips->pdata[clip], model->rig, 150);
    }
}

int main(int argc, char **argv) {
    static const char *const FILES[] = {
        "assets/gltf/InterpolationTest.gltf",
        "assets/gltf/MorphStressTest.gltf",
        "assets/gltf/Fox.glb",
        "assets/gltf/CesiumMan.gltf",
        "assets/rigs/mannequiny.glb",
        "assets/rigs/quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
        "assets/bvh/cmu-01_01.bvh",
        "assets/bvh/bandai-walk.bvh",
        "assets/fbx/pab-walk.fbx",
    };
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/clip/wild-curves", test_wild_curves);
    g_test_add_func("/clip/linear-curves", test_linear_curves);
    g_test_add_func("/clip/step", test_step_keeps_its_time);
    g_test_add_func("/clip/gym", test_gym_clips);
    g_test_add_func("/clip/seam", test_seam);
    for (guint i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *name = g_strconcat("/clip/", FILES[i], NULL);
        g_test_add_data_func(name, FILES[i], test_real_file);
    }
    return g_test_run();
}
