#include "support/gym.h"

#include <string.h>

#include "animblend/unity/clips.h"
#include "support/humanoid.h"

#define KEYS_PER_SECOND 60

float *test_add_even_track(AbRawClip *clip, AbChannelKind kind, int target, int count) {
    AbTrack *track = ab_raw_clip_add_track(clip, kind, target, AB_INTERPOLATION_LINEAR, count);
    for (int key = 1; key < count; key++) {
        track->times[key] = (float)((double)clip->duration * key / (count - 1));
    }
    return track->values;
}

static AbRawClip *add_clip(AbModel *model, const char *name, float duration) {
    AbRawClip *clip = ab_raw_clip_new(name, duration);
    g_ptr_array_add(model->clips, clip);
    return clip;
}

/* The rotation vector is centre + reach * sin(2 pi (t / duration + phase)). */
static void add_swing(AbRawClip *clip, int joint, AbVec3 centre, AbVec3 reach, float phase) {
    int count = (int)lroundf(clip->duration * KEYS_PER_SECOND) + 1;
    AbQuat *keys = (AbQuat *)test_add_even_track(clip, AB_CHANNEL_ROTATION, joint, count);
    for (int key = 0; key < count; key++) {
        float wave = sinf(2 * AB_PI * ((float)key / MAX(count - 1, 1) + phase));
        keys[key] = ab_quat_exp(ab_vec3_add(centre, ab_vec3_scale(reach, wave)));
    }
}

static AbVec3 random_vector(GRand *random, float size) {
    AbVec3 v;
    v.x = (float)g_rand_double_range(random, -size, size);
    v.y = (float)g_rand_double_range(random, -size, size);
    v.z = (float)g_rand_double_range(random, -size, size);
    return v;
}

static void add_swings(AbModel *model, const char *name, float duration, AbPartSet parts,
                       float reach, guint32 seed) {
    AbRawClip *clip = add_clip(model, name, duration);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int joint = 0; joint < model->rig->joint_count; joint++) {
        if (ab_parts_have(parts, model->rig->joints[joint].part)) {
            AbVec3 centre = random_vector(random, 0.3F);
            AbVec3 swing = random_vector(random, reach);
            add_swing(clip, joint, centre, swing, (float)g_rand_double(random));
        }
    }
}

static void add_travels(AbModel *model) {
    AbVec3 *march =
        (AbVec3 *)test_add_even_track(add_clip(model, "march", 1), AB_CHANNEL_TRANSLATION, 0, 2);
    march[0] = (AbVec3){0, 1, 0};
    march[1] = (AbVec3){0, 1, 1.2F};

    AbRawClip *curve = add_clip(model, "curve", 2);
    AbVec3 *places = (AbVec3 *)test_add_even_track(curve, AB_CHANNEL_TRANSLATION, 0, 121);
    AbQuat *turns = (AbQuat *)test_add_even_track(curve, AB_CHANNEL_ROTATION, 0, 121);
    for (int key = 0; key <= 120; key++) {
        float yaw = AB_PI / 2 * key / 120;
        places[key] = (AbVec3){2 - 2 * cosf(yaw), 1, 2 * sinf(yaw)};
        turns[key] = ab_quat_about(AB_VEC3_Y, yaw);
    }
}

static void add_clips(AbModel *model) {
    const int *joints = model->rig->role_joints;
    AbPartSet arms = ab_parts_from_name("Arms", NULL);
    add_swings(model, "sway", 1, AB_PARTS_BODY, 0.3F, 1);
    add_swings(model, "jog", 0.8F, AB_PARTS_BODY, 0.3F, 2);
    add_swings(model, "slow", 2, AB_PARTS_BODY, 0.3F, 3);
    add_swings(model, "arms", 1, arms, 0.3F, 4);
    add_swings(model, "bow", 1, ab_parts_named_in("TrunkHead"), 0.3F, 5);
    add_swings(model, "pose", 0, AB_PARTS_BODY, 0, 6);
    add_swings(model, "frozen", 1, AB_PARTS_BODY, 0, 6);
    add_swing(add_clip(model, "x90", 1), joints[AB_ROLE_LEFT_UPPER_ARM], (AbVec3){AB_PI / 2, 0, 0},
              AB_VEC3_ZERO, 0);
    add_swing(add_clip(model, "y90", 1), joints[AB_ROLE_LEFT_UPPER_ARM], (AbVec3){0, AB_PI / 2, 0},
              AB_VEC3_ZERO, 0);
    add_swing(add_clip(model, "roll", 2), joints[AB_ROLE_LEFT_UPPER_ARM], (AbVec3){AB_PI, 0, 0},
              (AbVec3){20 * AB_DEGREE, 0, 0}, 0.2F);
    add_swing(add_clip(model, "nod", 0.5F), joints[AB_ROLE_HEAD], AB_VEC3_ZERO,
              (AbVec3){0.2F, 0, 0}, 0);
    add_swing(add_clip(model, "twist", 2), 0, AB_VEC3_ZERO, (AbVec3){0, 60 * AB_DEGREE, 0}, 0);
    AbQuat *ramp = (AbQuat *)test_add_even_track(add_clip(model, "ramp", 1), AB_CHANNEL_ROTATION,
                                                 joints[AB_ROLE_HEAD], 2);
    ramp[0] = AB_QUAT_IDENTITY;
    ramp[1] = ab_quat_about(AB_VEC3_Y, 1);
    AbRawClip *smile = add_clip(model, "smile", 0);
    *test_add_even_track(smile, AB_CHANNEL_SHAPE, 0, 1) = 1;
    *test_add_even_track(smile, AB_CHANNEL_SHAPE, 2, 1) = 0.5F;
    add_travels(model);
}

static void hang(AbRig *rig, AbRole left, AbRole parent) {
    for (AbRole role = left; role < AB_ROLE_COUNT; role += AB_ROLE_LEFT_TO_RIGHT) {
        AbJoint *joint = &rig->joints[role];
        joint->parent = parent;
        joint->rest = ab_transform_relative(rig->joints[parent].model, joint->model);
    }
}

AbModel *test_gym_load(const char *path, const xmlNode *humanoid, GError **error) {
    static const char *const NAMES[] = {"gym", "strays", "eyeless", NULL};
    static const char *const SHAPES[] = {"jawOpen",         "browInnerUp",      "blush",
                                         "eyeLookInLeft",   "eyeLookOutLeft",   "eyeLookUpLeft",
                                         "eyeLookDownLeft", "eyeLookInRight",   "eyeLookOutRight",
                                         "eyeLookUpRight",  "eyeLookDownRight", NULL};
    g_autofree char *name = g_path_get_basename(path ? path : "");
    if (!g_strv_contains(NAMES, name)) {
        return ab_unity_avatar_load(path, humanoid, error);
    }
    g_autoptr(AbRig) rig = test_humanoid_new(SHAPES);
    if (strcmp(name, "strays") == 0) {
        hang(rig, AB_ROLE_LEFT_UPPER_LEG, AB_ROLE_SPINE);
        hang(rig, AB_ROLE_LEFT_SHOULDER, AB_ROLE_NECK);
    } else if (strcmp(name, "eyeless") == 0) {
        rig->joints[AB_ROLE_LEFT_EYE].role = rig->joints[AB_ROLE_RIGHT_EYE].role = AB_ROLE_NONE;
    }
    ab_rig_finish(rig);
    AbModel *model = ab_model_new(rig);
    add_clips(model);
    return model;
}
