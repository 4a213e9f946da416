/* The sums here are in Unity's axes, and a right bone is worked out as the left one that it
 * mirrors. Both are flips of X, so for a right bone they cancel. */
#include "unity/muscles.h"

#include <string.h>

#include "animblend/curves/stance.h"
#include "unity/curve.h"
#include "unity/muscle_table.h"

#define WRIST_SHARE 0.5F /* of a forearm's twist, and the ankle's of a shin's */

static const AbMuscleBone *bone_of(AbRole role) {
    return &AB_MUSCLE_BONES[ab_role_on_side(role, AB_SIDE_LEFT)];
}

int ab_muscle_find(const char *attribute) {
    static const char *const ROOT[] = {"RootT.x", "RootT.y", "RootT.z", "RootQ.x",
                                       "RootQ.y", "RootQ.z", "RootQ.w"};
    static const char *const SIDES[] = {
        [AB_SIDE_LEFT] = "Left", [AB_SIDE_RIGHT] = "Right", [AB_SIDE_NONE] = ""};
    for (int curve = 0; curve < AB_MUSCLE_ROOT_T; curve++) {
        const char *side = SIDES[ab_role_side(curve / 3)];
        if (g_str_has_prefix(attribute, side) &&
            g_strcmp0(attribute + strlen(side), bone_of(curve / 3)->muscles[curve % 3].name) == 0) {
            return curve;
        }
    }
    for (guint i = 0; i < G_N_ELEMENTS(ROOT); i++) {
        if (strcmp(attribute, ROOT[i]) == 0) {
            return AB_MUSCLE_ROOT_T + (int)i;
        }
    }
    return -1;
}

/* The joint that a bone leads to along its own chain, or -1. */
static int next_joint(const AbRig *rig, AbRole role) {
    for (AbRole next = role + 1; next < AB_ROLE_COUNT && ab_role_parent(next) == next - 1; next++) {
        if (rig->role_joints[next] >= 0) {
            return rig->role_joints[next];
        }
    }
    return -1;
}

static AbVec3 place_of(const AbRig *rig, const AbTransform *model, AbRole role) {
    return model[rig->role_joints[role]].t;
}

/* Where the weight of a bone sits, before the hips' and the upper chest's corrections. */
static AbVec3 middle_of(const AbRig *rig, const AbTransform *model, AbRole role) {
    AbRole left = ab_role_on_side(role, AB_SIDE_LEFT);
    gboolean is_end =
        left == AB_ROLE_HEAD || left == AB_ROLE_LEFT_HAND || left == AB_ROLE_LEFT_FOOT;
    int next = is_end ? -1 : next_joint(rig, role);
    AbVec3 own = place_of(rig, model, role);
    return next < 0 ? own : ab_vec3_lerp(own, model[next].t, 0.5F);
}

static AbVec3 mean_of(const AbRig *rig, const AbTransform *model, const AbRole *roles, int count) {
    AbVec3 sum = AB_VEC3_ZERO;
    int present = 0;
    for (int i = 0; i < count; i++) {
        if (rig->role_joints[roles[i]] >= 0) {
            sum = ab_vec3_add(sum, place_of(rig, model, roles[i]));
            present++;
        }
    }
    return ab_vec3_scale(sum, 1.0F / MAX(present, 1));
}

AbVec3 ab_unity_centre_of_mass(const AbRig *rig, const AbTransform *model) {
    static const float MASSES[AB_ROLE_COUNT] = {[AB_ROLE_HIPS] = 12,
                                                [AB_ROLE_SPINE] = 2.5F,
                                                [AB_ROLE_CHEST] = 12,
                                                [AB_ROLE_UPPER_CHEST] = 12,
                                                [AB_ROLE_NECK] = 1,
                                                [AB_ROLE_HEAD] = 4,
                                                [AB_ROLE_LEFT_UPPER_LEG] = 10,
                                                [AB_ROLE_LEFT_LOWER_LEG] = 4,
                                                [AB_ROLE_LEFT_FOOT] = 0.8F,
                                                [AB_ROLE_LEFT_TOES] = 0.2F,
                                                [AB_ROLE_LEFT_SHOULDER] = 0.5F,
                                                [AB_ROLE_LEFT_UPPER_ARM] = 2,
                                                [AB_ROLE_LEFT_LOWER_ARM] = 1.5F,
                                                [AB_ROLE_LEFT_HAND] = 0.5F};
    static const AbRole PELVIS[] = {AB_ROLE_LEFT_UPPER_LEG, AB_ROLE_RIGHT_UPPER_LEG, AB_ROLE_SPINE};
    static const AbRole YOKE[] = {AB_ROLE_UPPER_CHEST, AB_ROLE_NECK, AB_ROLE_LEFT_SHOULDER,
                                  AB_ROLE_RIGHT_SHOULDER};
    AbVec3 sum = AB_VEC3_ZERO;
    float total = 0;
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        float mass = MASSES[ab_role_on_side(role, AB_SIDE_LEFT)];
        if (mass == 0 || rig->role_joints[role] < 0) {
            continue;
        }
        AbVec3 place = role == AB_ROLE_HIPS ? mean_of(rig, model, PELVIS, G_N_ELEMENTS(PELVIS))
                       : role == AB_ROLE_UPPER_CHEST ? mean_of(rig, model, YOKE, G_N_ELEMENTS(YOKE))
                                                     : middle_of(rig, model, role);
        sum = ab_vec3_add(sum, ab_vec3_scale(place, mass));
        total += mass;
    }
    return ab_vec3_scale(sum, 1 / total);
}

AbQuat ab_unity_body_turn(const AbRig *rig, const AbTransform *model) {
    AbVec3 left_leg = place_of(rig, model, AB_ROLE_LEFT_UPPER_LEG);
    AbVec3 right_leg = place_of(rig, model, AB_ROLE_RIGHT_UPPER_LEG);
    AbVec3 left_arm = place_of(rig, model, AB_ROLE_LEFT_UPPER_ARM);
    AbVec3 right_arm = place_of(rig, model, AB_ROLE_RIGHT_UPPER_ARM);
    AbVec3 up = ab_vec3_sub(ab_vec3_add(left_arm, right_arm), ab_vec3_add(left_leg, right_leg));
    AbVec3 left = ab_vec3_sub(ab_vec3_add(left_arm, left_leg), ab_vec3_add(right_arm, right_leg));
    return ab_quat_fit(AB_VEC3_Y, AB_VEC3_X, up, left);
}

typedef struct {
    GArray *const *curves;
    const AbRig *figure;
    AbQuat *frames;  /* per joint: the axes that its muscles turn about */
    gboolean *keyed; /* per joint */
    AbQuat t_pose_turn;
    float height; /* of the T-pose's centre of mass: the unit of RootT */
    AbLocalPose *pose;
    AbTransform *model;
} Decoder;

static gboolean is_right(AbRole role) {
    return ab_role_side(role) == AB_SIDE_RIGHT;
}

static AbQuat find_frame(const AbRig *figure, int index) {
    const AbJoint *joint = &figure->joints[index];
    AbVec3 along = bone_of(joint->role)->along;
    if (ab_vec3_length(along) == 0) {
        gboolean is_hand = ab_role_on_side(joint->role, AB_SIDE_LEFT) == AB_ROLE_LEFT_HAND;
        int next = is_hand ? -1 : next_joint(figure, joint->role);
        along =
            next < 0 ? joint->rest.t : ab_vec3_sub(figure->joints[next].model.t, joint->model.t);
        along = is_right(joint->role) ? along : ab_unity_flip_point(along);
    }
    return ab_quat_fit(AB_VEC3_X, AB_VEC3_Z, along, bone_of(joint->role)->across);
}

/* Values past 1 are meant, and are not clamped. */
static float half_tangent(const Decoder *decoder, AbRole role, int axis, float time) {
    const AbMuscle *muscle = &bone_of(role)->muscles[axis];
    float value = ab_unity_curve_value(decoder->curves[3 * role + axis], time, 0);
    float degrees = muscle->sign * value * (value >= 0 ? muscle->most : -muscle->least);
    return tanf(degrees * AB_DEGREE / 2);
}

/* A turn about a bone's own axes, as one about the figure's. */
static AbQuat in_figure(const Decoder *decoder, int joint, AbQuat before, AbQuat turn) {
    AbQuat frame = decoder->frames[joint];
    turn = ab_quat_mul(ab_quat_mul(frame, ab_quat_normalize(turn)), ab_quat_inverse(frame));
    turn = ab_quat_mul(ab_quat_normalize(before), turn);
    return is_right(decoder->figure->joints[joint].role) ? turn : ab_unity_flip_turn(turn);
}

static AbQuat flex(const Decoder *decoder, int joint, float time) {
    AbRole role = decoder->figure->joints[joint].role;
    AbVec3 neutral = bone_of(role)->neutral;
    float x = half_tangent(decoder, role, 0, time);
    float y = half_tangent(decoder, role, 1, time);
    float z = half_tangent(decoder, role, 2, time);
    return in_figure(decoder, joint, (AbQuat){neutral.x, neutral.y, neutral.z, 1},
                     (AbQuat){x, y + x * z, z - x * y, 1});
}

/* Unity does this for upper arms and thighs too. Here elbows and knees stay hinges instead, and
 * retargeting spreads those twists over an avatar's twist bones. */
static void pass_twist_on(const Decoder *decoder, AbRole role, float time) {
    int joint = decoder->figure->role_joints[role];
    int end = decoder->figure->role_joints[role + 1];
    if (end >= 0 && decoder->keyed[joint] && decoder->keyed[end]) {
        float angle = 2 * atanf(half_tangent(decoder, role, 0, time)) * WRIST_SHARE;
        AbQuat roll = in_figure(decoder, joint, AB_QUAT_IDENTITY, ab_quat_about(AB_VEC3_X, angle));
        AbTransform *joints = decoder->pose->joints;
        joints[joint].r = ab_quat_mul(joints[joint].r, ab_quat_inverse(roll));
        joints[end].r = ab_quat_mul(roll, joints[end].r);
    }
}

/* RootQ and RootT place the body as a whole, so the hips follow from the rest of the pose. */
static void place_hips(const Decoder *decoder, float time) {
    static const float UNKEYED[] = {0, 1, 0, 0, 0, 0, 1};
    float root[G_N_ELEMENTS(UNKEYED)];
    for (guint i = 0; i < G_N_ELEMENTS(UNKEYED); i++) {
        root[i] = ab_unity_curve_value(decoder->curves[AB_MUSCLE_ROOT_T + i], time, UNKEYED[i]);
    }
    AbVec3 centre = ab_unity_flip_point((AbVec3){root[0], root[1], root[2]});
    AbQuat body =
        ab_unity_flip_turn(ab_quat_normalize((AbQuat){root[3], root[4], root[5], root[6]}));
    AbTransform *hips = &decoder->pose->joints[0];
    *hips = AB_TRANSFORM_IDENTITY;
    ab_local_pose_to_model(decoder->pose, decoder->figure, decoder->model);
    hips->r = ab_quat_mul(ab_quat_mul(body, decoder->t_pose_turn),
                          ab_quat_inverse(ab_unity_body_turn(decoder->figure, decoder->model)));
    hips->t = ab_vec3_sub(
        ab_vec3_scale(centre, decoder->height),
        ab_quat_rotate(hips->r, ab_unity_centre_of_mass(decoder->figure, decoder->model)));
}

static void pose_at(const Decoder *decoder, float time) {
    for (int joint = 1; joint < decoder->figure->joint_count; joint++) {
        if (decoder->keyed[joint]) {
            decoder->pose->joints[joint].r = flex(decoder, joint, time);
        }
    }
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        pass_twist_on(decoder, ab_role_on_side(AB_ROLE_LEFT_LOWER_ARM, side), time);
        pass_twist_on(decoder, ab_role_on_side(AB_ROLE_LEFT_LOWER_LEG, side), time);
    }
    place_hips(decoder, time);
}

static gboolean has_any(GArray *const *curves, int count) {
    return count > 0 && (*curves || has_any(curves + 1, count - 1));
}

static void add_tracks(const Decoder *decoder, AbRawClip *clip, int key_count) {
    GArray *const *curves = decoder->curves;
    for (int joint = 0; joint < decoder->figure->joint_count; joint++) {
        AbRole role = decoder->figure->joints[joint].role;
        decoder->keyed[joint] = role == AB_ROLE_HIPS ? has_any(curves + AB_MUSCLE_ROOT_Q, 4)
                                                     : has_any(curves + 3 * role, 3);
        decoder->frames[joint] = find_frame(decoder->figure, joint);
        if (decoder->keyed[joint]) {
            ab_raw_clip_add_track(clip, AB_CHANNEL_ROTATION, joint, AB_INTERPOLATION_LINEAR,
                                  key_count);
        }
    }
    if (has_any(curves + AB_MUSCLE_ROOT_T, 3)) {
        ab_raw_clip_add_track(clip, AB_CHANNEL_TRANSLATION, 0, AB_INTERPOLATION_LINEAR, key_count);
    }
}

AbRawClip *ab_muscles_decode(GArray *const curves[AB_MUSCLE_CURVES], const AbRig *figure,
                             float start, float end) {
    g_assert(figure->role_joints[AB_ROLE_HIPS] == 0 && figure->joint_count <= AB_ROLE_COUNT);
    AbQuat frames[AB_ROLE_COUNT];
    gboolean keyed[AB_ROLE_COUNT] = {0};
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(figure);
    g_autofree AbTransform *model = ab_stance_at_rest(figure);
    Decoder decoder = {curves,
                       figure,
                       frames,
                       keyed,
                       ab_unity_body_turn(figure, model),
                       ab_unity_centre_of_mass(figure, model).y,
                       pose,
                       model};
    g_autoptr(GArray) times = ab_unity_curve_times(curves, AB_MUSCLE_CURVES, start, end);
    AbRawClip *clip = ab_raw_clip_new("", end - start);
    clip->keeps_place = TRUE;
    add_tracks(&decoder, clip, (int)times->len);
    for (guint key = 0; key < times->len; key++) {
        float time = g_array_index(times, float, key);
        pose_at(&decoder, time);
        for (guint i = 0; i < clip->tracks->len; i++) {
            const AbTrack *track = ab_raw_clip_track(clip, i);
            const AbTransform *joint = &pose->joints[track->target];
            gsize width = ab_channel_width(track->kind);
            track->times[key] = time - start;
            memcpy(track->values + key * width,
                   track->kind == AB_CHANNEL_ROTATION ? (const void *)&joint->r : &joint->t,
                   width * sizeof(float));
        }
    }
    return clip;
}
