/* The pose in which two humanoids are taken to be alike: legs straight down, feet flat and
 * forward, arms straight out with the palms down. It is found from joint positions alone, so bone
 * axes and the rest pose's kind do not matter. */
#include <string.h>

#include "curves/retarget_internal.h"

#define BENT_ELBOW (20 * AB_DEGREE)  /* from here on the forearm shows the upper arm's roll */
#define SPLAYED_LEG (15 * AB_DEGREE) /* from here on a foot is tilted with its leg, not flat */
#define CLAVICLE_SHARE 0.1F          /* of the arm's rise */

typedef struct {
    const AbRig *rig;
    const AbRig *other;
    AbQuat *turns;
} TPose;

AbVec3 ab_t_pose_direction(AbRole role) {
    AbRole left = ab_role_on_side(role, AB_SIDE_LEFT);
    float side = left == role ? 1 : -1;
    if (left < AB_ROLE_LEFT_SHOULDER) {
        return (AbVec3){0, -1, 0};
    }
    gboolean is_thumb = left >= AB_ROLE_LEFT_THUMB_METACARPAL && left <= AB_ROLE_LEFT_THUMB_DISTAL;
    return ab_vec3_normalize((AbVec3){side, 0, is_thumb ? 1 : 0});
}

static gboolean both_have(const TPose *pose, AbRole role) {
    return pose->rig->role_joints[role] >= 0 && pose->other->role_joints[role] >= 0;
}

/* Zero if either is missing. */
static AbVec3 span(const AbRig *rig, AbRole from, AbRole to) {
    int a = rig->role_joints[from];
    int b = rig->role_joints[to];
    return a < 0 || b < 0 ? AB_VEC3_ZERO
                          : ab_vec3_sub(rig->joints[b].model.t, rig->joints[a].model.t);
}

/* Towards the next role or, in a rig without hands or feet, towards the bone's children. */
static AbVec3 limb_direction(const AbRig *rig, AbRole role) {
    AbVec3 direction = span(rig, role, role + 1);
    int joint = rig->role_joints[role];
    for (int i = 0; joint >= 0 && rig->role_joints[role + 1] < 0 && i < rig->joint_count; i++) {
        if (rig->joints[i].parent == joint) {
            direction = ab_vec3_add(
                direction, ab_vec3_sub(rig->joints[i].model.t, rig->joints[joint].model.t));
        }
    }
    return direction;
}

/* Adds to `turn` the shortest swing that points `direction` as the role should. */
static AbQuat aim(AbQuat turn, AbVec3 direction, AbRole role) {
    return ab_quat_mul(ab_quat_arc(ab_quat_rotate(turn, direction), ab_t_pose_direction(role)),
                       turn);
}

/* Adds to `turn` the yaw that brings `direction` over `goal`. */
static AbQuat yaw_onto(AbQuat turn, AbVec3 direction, AbVec3 goal) {
    return ab_quat_mul(ab_quat_fit(AB_VEC3_Y, ab_quat_rotate(turn, direction), AB_VEC3_Y, goal),
                       turn);
}

static AbQuat turn_foot(const TPose *pose, AbRole role, AbQuat shin) {
    AbQuat thigh = pose->turns[role - 2];
    AbVec3 leg = span(pose->rig, role - 2, role);
    gboolean is_splayed = fabsf(leg.x) > sinf(SPLAYED_LEG) * ab_vec3_length(leg) &&
                          ab_quat_angle(thigh, shin) < SPLAYED_LEG;
    AbQuat turn = is_splayed ? shin : pose->turns[AB_ROLE_HIPS];
    AbVec3 toes = span(pose->rig, role, role + 1);
    return both_have(pose, role + 1) && toes.z > fabsf(toes.x) ? yaw_onto(turn, toes, AB_VEC3_Z)
                                                               : turn;
}

static AbQuat turn_clavicle(const TPose *pose, AbRole role, AbQuat trunk) {
    AbQuat rise = ab_quat_arc(limb_direction(pose->rig, role + 1), ab_t_pose_direction(role));
    AbQuat share = ab_quat_slerp(AB_QUAT_IDENTITY, rise, CLAVICLE_SHARE);
    return both_have(pose, role) ? ab_quat_mul(share, trunk) : trunk;
}

static AbQuat turn_upper_arm(const TPose *pose, AbRole role) {
    AbVec3 upper = limb_direction(pose->rig, role);
    AbVec3 lower = limb_direction(pose->rig, role + 1);
    AbVec3 front = ab_vec3_angle(upper, lower) > BENT_ELBOW ? lower : AB_VEC3_Z;
    return ab_quat_fit(upper, front, ab_t_pose_direction(role), AB_VEC3_Z);
}

static AbQuat turn_hand(const TPose *pose, AbRole role, AbQuat forearm) {
    int side = (int)role - AB_ROLE_LEFT_HAND;
    AbRole index = AB_ROLE_LEFT_INDEX_PROXIMAL + side;
    AbRole middle = AB_ROLE_LEFT_MIDDLE_PROXIMAL + side;
    AbRole little = AB_ROLE_LEFT_LITTLE_PROXIMAL + side;
    AbVec3 along = span(pose->rig, role, middle);
    if (!both_have(pose, role) || !both_have(pose, middle)) {
        return forearm;
    }
    return both_have(pose, index) && both_have(pose, little)
               ? ab_quat_fit(along, span(pose->rig, little, index), ab_t_pose_direction(role),
                             AB_VEC3_Z)
               : aim(forearm, along, role);
}

static AbQuat turn_role(const TPose *pose, AbRole role, AbQuat inherited) {
    const AbRig *rig = pose->rig;
    switch (ab_role_on_side(role, AB_SIDE_LEFT)) {
    case AB_ROLE_HIPS:
        return yaw_onto(inherited, span(rig, AB_ROLE_RIGHT_UPPER_LEG, AB_ROLE_LEFT_UPPER_LEG),
                        AB_VEC3_X);
    case AB_ROLE_LEFT_UPPER_LEG:
    case AB_ROLE_LEFT_LOWER_LEG:
    case AB_ROLE_LEFT_LOWER_ARM:
        return aim(inherited, limb_direction(rig, role), role);
    case AB_ROLE_LEFT_FOOT:
        return turn_foot(pose, role, inherited);
    case AB_ROLE_LEFT_SHOULDER:
        return turn_clavicle(pose, role, inherited);
    case AB_ROLE_LEFT_UPPER_ARM:
        return turn_upper_arm(pose, role);
    case AB_ROLE_LEFT_HAND:
        return turn_hand(pose, role, inherited);
    default:
        break;
    }
    gboolean aims_at_next = ab_role_on_side(role, AB_SIDE_LEFT) > AB_ROLE_LEFT_HAND &&
                            role + 1 < AB_ROLE_COUNT && ab_role_parent(role + 1) == role;
    return aims_at_next && both_have(pose, role) && both_have(pose, role + 1)
               ? aim(inherited, span(rig, role, role + 1), role)
               : inherited;
}

void ab_find_t_pose(const AbRig *rig, const AbRig *other, AbQuat turns[AB_ROLE_COUNT]) {
    TPose pose = {rig, other, turns};
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        AbRole parent = ab_role_parent(role);
        turns[role] =
            turn_role(&pose, role, parent == AB_ROLE_NONE ? AB_QUAT_IDENTITY : turns[parent]);
    }
}

float ab_twist_bone_place(const AbRig *rig, int joint, AbRole *bone) {
    int top = joint;
    while (top >= 0 && rig->joints[top].role == AB_ROLE_NONE) {
        top = rig->joints[top].parent;
    }
    *bone = top < 0 || top == joint ? AB_ROLE_NONE : rig->joints[top].role;
    AbRole left = ab_role_on_side(*bone, AB_SIDE_LEFT);
    if (left != AB_ROLE_LEFT_UPPER_ARM && left != AB_ROLE_LEFT_LOWER_ARM &&
        left != AB_ROLE_LEFT_UPPER_LEG) {
        return -1;
    }
    g_autofree char *name = g_ascii_strdown(rig->joints[joint].name, -1);
    AbVec3 whole = span(rig, *bone, *bone + 1);
    gboolean twists = strstr(name, "twist") || strstr(name, "roll") ||
                      ab_rig_is_within(rig, rig->role_joints[*bone + 1], joint);
    if (!twists || ab_vec3_length(whole) == 0) {
        return -1;
    }
    AbVec3 part = ab_vec3_sub(rig->joints[joint].model.t, rig->joints[top].model.t);
    return ab_clamp(ab_vec3_dot(part, whole) / ab_vec3_dot(whole, whole), 0, 1);
}
