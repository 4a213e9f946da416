#include "curves/puppet.h"

#include <float.h>

#include "animblend/curves/stance.h"
#include "animblend/math/ease.h"
#include "curves/retarget_internal.h"

#define MOST_LEAN (25 * AB_DEGREE)
#define STEEP_TRUNK 0.2F    /* shoulders fewer leg lengths ahead gain little by leaning */
#define STRAIGHT_ELBOW 0.3F /* the sine of a bend too small to show the hinge */

static gboolean carries(const AbRig *rig, AbRole top, AbRole role) {
    return ab_rig_is_within(rig, rig->role_joints[role], rig->role_joints[top]);
}

static AbRole find_waist(const AbRig *rig) {
    for (AbRole role = AB_ROLE_SPINE; role <= AB_ROLE_UPPER_CHEST; role++) {
        if (carries(rig, role, AB_ROLE_HEAD) && carries(rig, role, AB_ROLE_LEFT_UPPER_ARM) &&
            !carries(rig, role, AB_ROLE_LEFT_UPPER_LEG)) {
            return role;
        }
    }
    return AB_ROLE_NONE;
}

AbPuppet ab_puppet_new(const AbRig *rig, float floor) {
    AbPuppet puppet = {.rig = rig,
                       .pose = ab_local_pose_new(rig),
                       .model = ab_stance_at_rest(rig),
                       .leg = ab_stance_leg_length(rig),
                       .floor = floor,
                       .waist = find_waist(rig)};
    ab_find_t_pose(rig, rig, puppet.t_pose);
    return puppet;
}

void ab_puppet_clear(AbPuppet *puppet) {
    ab_local_pose_free(puppet->pose);
    g_free(puppet->model);
}

static void refresh(AbPuppet *puppet) {
    ab_local_pose_to_model(puppet->pose, puppet->rig, puppet->model);
}

void ab_puppet_sample(AbPuppet *puppet, const AbRawClip *clip, float time) {
    ab_local_pose_reset(puppet->pose, puppet->rig);
    ab_raw_clip_sample(clip, time, puppet->pose);
    refresh(puppet);
}

static AbTransform joint_of(const AbPuppet *puppet, AbRole role) {
    return puppet->model[puppet->rig->role_joints[role]];
}

static AbTransform rest_of(const AbPuppet *puppet, AbRole role) {
    return puppet->rig->joints[puppet->rig->role_joints[role]].model;
}

AbVec3 ab_puppet_span(const AbPuppet *puppet, AbRole from, AbRole to) {
    return ab_vec3_sub(joint_of(puppet, to).t, joint_of(puppet, from).t);
}

float ab_puppet_height(const AbPuppet *puppet, float y) {
    return (y - puppet->floor) / puppet->leg;
}

static AbRegion region_of(AbRole role) {
    AbRole left = ab_role_on_side(role, AB_SIDE_LEFT);
    if (left >= AB_ROLE_LEFT_HAND) {
        return left == role ? AB_REGION_LEFT_HAND : AB_REGION_RIGHT_HAND;
    }
    return left >= AB_ROLE_LEFT_UPPER_LEG && left <= AB_ROLE_LEFT_TOES ? AB_REGION_LEGS
                                                                       : AB_REGION_TRUNK;
}

/* The least that is between a joint and the floor, in metres. Toes may rest under it. */
static float flesh_of(const AbPuppet *puppet, AbRole role) {
    static const float FLESH[AB_ROLE_COUNT] = {
        [AB_ROLE_SPINE] = 0.06F,          [AB_ROLE_CHEST] = 0.06F,
        [AB_ROLE_UPPER_CHEST] = 0.06F,    [AB_ROLE_NECK] = 0.05F,
        [AB_ROLE_HEAD] = 0.06F,           [AB_ROLE_LEFT_UPPER_LEG] = 0.06F,
        [AB_ROLE_LEFT_LOWER_LEG] = 0.04F, [AB_ROLE_LEFT_UPPER_ARM] = 0.04F,
        [AB_ROLE_LEFT_LOWER_ARM] = 0.03F, [AB_ROLE_LEFT_HAND] = 0.02F};
    return MIN(FLESH[ab_role_on_side(role, AB_SIDE_LEFT)] * puppet->leg, rest_of(puppet, role).t.y);
}

/* The hips bone may be anywhere, so the hip joints stand for it. */
float ab_puppet_clearance(const AbPuppet *puppet, AbRegion region, const AbRig *other) {
    const AbRig *rig = puppet->rig;
    float lowest = region == AB_REGION_LEGS ? ab_stance_clearance(rig, puppet->model) : FLT_MAX;
    for (AbRole role = AB_ROLE_SPINE; role < AB_ROLE_COUNT; role++) {
        if (rig->role_joints[role] >= 0 && other->role_joints[role] >= 0 &&
            region_of(role) == region) {
            lowest = MIN(lowest, joint_of(puppet, role).t.y - flesh_of(puppet, role));
        }
    }
    return MIN(ab_puppet_height(puppet, lowest), FLT_MAX);
}

gboolean ab_puppet_is_top(const AbPuppet *puppet, int joint) {
    const AbJoint *joints = puppet->rig->joints;
    int above = joints[joint].parent;
    while (above >= 0 && joints[above].role == AB_ROLE_NONE) {
        above = joints[above].parent;
    }
    return above < 0 && joints[joint].role != AB_ROLE_NONE;
}

void ab_puppet_lift(AbPuppet *puppet, float rise) {
    if (rise == 0) {
        return;
    }
    for (int i = 0; i < puppet->rig->joint_count; i++) {
        if (ab_puppet_is_top(puppet, i)) {
            int parent = puppet->rig->joints[i].parent;
            AbTransform above = parent < 0 ? AB_TRANSFORM_IDENTITY : puppet->model[parent];
            puppet->model[i].t.y += rise * puppet->leg;
            puppet->pose->joints[i].t = ab_transform_relative(above, puppet->model[i]).t;
        }
    }
    refresh(puppet);
}

static void set_rotation(AbPuppet *puppet, AbRole role, AbQuat rotation) {
    ab_local_pose_set_model_rotation(puppet->pose, puppet->rig, puppet->rig->role_joints[role],
                                     rotation);
    refresh(puppet);
}

static void turn(AbPuppet *puppet, AbRole role, AbQuat by) {
    set_rotation(puppet, role, ab_quat_mul(by, joint_of(puppet, role).r));
}

void ab_puppet_lean(AbPuppet *puppet, float rise) {
    if (rise == 0 || puppet->waist == AB_ROLE_NONE) {
        return;
    }
    AbTransform left = joint_of(puppet, AB_ROLE_LEFT_UPPER_ARM);
    AbTransform right = joint_of(puppet, AB_ROLE_RIGHT_UPPER_ARM);
    AbVec3 shoulders = ab_vec3_lerp(left.t, right.t, 0.5F);
    AbVec3 axis =
        ab_vec3_cross(ab_vec3_sub(shoulders, joint_of(puppet, puppet->waist).t), AB_VEC3_Y);
    float lever = MAX(ab_vec3_length(axis) / puppet->leg, FLT_EPSILON);
    float angle = ab_clamp(rise / lever, -MOST_LEAN, MOST_LEAN) * ab_smooth(0, STEEP_TRUNK, lever);
    turn(puppet, puppet->waist, ab_quat_exp(ab_vec3_scale(ab_vec3_normalize(axis), angle)));
    set_rotation(puppet, AB_ROLE_LEFT_UPPER_ARM, left.r);
    set_rotation(puppet, AB_ROLE_RIGHT_UPPER_ARM, right.r);
}

/* The axis that an elbow is bent about. A straight one bends forward, as seen in the T-pose. */
static AbVec3 find_hinge(const AbPuppet *puppet, AbRole arm, AbVec3 upper, AbVec3 lower) {
    AbQuat t_pose = ab_quat_mul(puppet->t_pose[arm], rest_of(puppet, arm).r);
    AbVec3 usual = ab_quat_rotate(ab_quat_mul(joint_of(puppet, arm).r, ab_quat_inverse(t_pose)),
                                  ab_vec3_cross(ab_t_pose_direction(arm), AB_VEC3_Z));
    AbVec3 shown = ab_vec3_cross(ab_vec3_normalize(upper), ab_vec3_normalize(lower));
    return ab_vec3_normalize(
        ab_vec3_lerp(usual, shown, ab_smooth(0, STRAIGHT_ELBOW, ab_vec3_length(shown))));
}

void ab_puppet_raise_hand(AbPuppet *puppet, AbSide side, float rise) {
    if (rise == 0) {
        return;
    }
    AbRole arm = ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, side);
    AbQuat hand = joint_of(puppet, arm + 2).r;
    AbVec3 upper = ab_puppet_span(puppet, arm, arm + 1);
    AbVec3 lower = ab_puppet_span(puppet, arm + 1, arm + 2);
    AbVec3 goal = ab_vec3_add(ab_vec3_add(upper, lower), (AbVec3){0, rise * puppet->leg, 0});
    float cosine =
        (ab_vec3_dot(goal, goal) - ab_vec3_dot(upper, upper) - ab_vec3_dot(lower, lower)) /
        MAX(2 * ab_vec3_length(upper) * ab_vec3_length(lower), FLT_EPSILON);
    AbVec3 hinge = find_hinge(puppet, arm, upper, lower);
    float bend = atan2f(ab_vec3_dot(ab_vec3_cross(upper, lower), hinge), ab_vec3_dot(upper, lower));
    turn(puppet, arm + 1, ab_quat_about(hinge, acosf(ab_clamp(cosine, -1, 1)) - bend));
    turn(puppet, arm, ab_quat_arc(ab_puppet_span(puppet, arm, arm + 2), goal));
    set_rotation(puppet, arm + 2, hand);
}
