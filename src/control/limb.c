#include "animblend/control/limb.h"

#define EXACT_REACH 0.985F  /* of the limb's length, for a bend of 20 degrees */
#define SHORTEST_BONE 1e-3F /* metres */

static AbVec3 upper_bone(const AbLimbPose *pose) {
    return ab_vec3_sub(pose->lower.t, pose->upper.t);
}

static AbVec3 lower_bone(const AbLimbPose *pose) {
    return ab_vec3_sub(pose->end.t, pose->lower.t);
}

static AbVec3 span(const AbLimbPose *pose) {
    return ab_vec3_sub(pose->end.t, pose->upper.t);
}

static float length_of(const AbLimbPose *pose) {
    return ab_vec3_length(upper_bone(pose)) + ab_vec3_length(lower_bone(pose));
}

/* A positive turn of the lower bone about it bends the limb further. */
static AbVec3 bend_axis(const AbLimbPose *pose, AbVec3 hinge) {
    AbVec3 normal =
        ab_vec3_cross(ab_vec3_normalize(upper_bone(pose)), ab_vec3_normalize(lower_bone(pose)));
    return ab_vec3_normalize(ab_vec3_add(normal, ab_vec3_scale(hinge, AB_LIMB_HINGE_SAY)));
}

AbLimbPose ab_limb_rest(const AbLimb *limb, const AbRig *rig) {
    return (AbLimbPose){rig->joints[limb->upper].model, rig->joints[limb->lower].model,
                        rig->joints[limb->end].model};
}

gboolean ab_limb_init(AbLimb *limb, const AbRig *rig, AbRole upper) {
    gboolean is_leg = upper == AB_ROLE_LEFT_UPPER_LEG || upper == AB_ROLE_RIGHT_UPPER_LEG;
    g_assert(is_leg || upper == AB_ROLE_LEFT_UPPER_ARM || upper == AB_ROLE_RIGHT_UPPER_ARM);
    const int *joints = &rig->role_joints[upper];
    *limb = (AbLimb){.upper = joints[0], .lower = joints[1], .end = joints[2]};
    if (limb->upper < 0 || limb->lower < 0 || limb->end < 0) {
        return FALSE;
    }
    AbLimbPose rest = ab_limb_rest(limb, rig);
    limb->length = length_of(&rest);

    /* Knees point forward and elbows back. A rest pose's slight bend may go any way. */
    AbVec3 pole = {0, 0, is_leg ? 1 : -1};
    AbVec3 hinge = ab_vec3_normalize(ab_vec3_cross(pole, upper_bone(&rest)));
    if (!is_leg && ab_vec3_angle(upper_bone(&rest), lower_bone(&rest)) > asinf(AB_LIMB_HINGE_SAY)) {
        hinge = bend_axis(&rest, hinge);
    }
    limb->hinge = ab_quat_rotate(ab_quat_inverse(rest.upper.r), hinge);
    return ab_vec3_length(upper_bone(&rest)) > SHORTEST_BONE &&
           ab_vec3_length(lower_bone(&rest)) > SHORTEST_BONE;
}

float ab_limb_exact_reach(const AbLimbPose *pose) {
    return MAX(ab_vec3_length(span(pose)), EXACT_REACH * length_of(pose));
}

static float soften(const AbLimbPose *pose, float distance) {
    float exact = ab_limb_exact_reach(pose);
    if (distance <= exact) {
        return distance;
    }
    float room = MAX(AB_LIMB_FULL_REACH * length_of(pose) - exact, 1e-6F);
    return exact + room * (1 - expf((exact - distance) / room));
}

/* The turn of the lower bone about `axis` that puts the end `distance` from the root. */
static float find_bend(const AbLimbPose *pose, AbVec3 axis, float distance) {
    AbVec3 a = upper_bone(pose);
    AbVec3 b = lower_bone(pose);
    float cosine = ab_vec3_dot(a, b) - ab_vec3_dot(a, axis) * ab_vec3_dot(b, axis);
    float sine = ab_vec3_dot(ab_vec3_cross(a, b), axis);
    float now = atan2f(sine, cosine);

    /* From the change, in double: a straight limb's bend magnifies every rounding error. */
    double before = ab_vec3_length(span(pose));
    double change = (distance - before) * (distance + before) / 2;
    double wanted_cosine = (cosine + change) / MAX(hypotf(sine, cosine), 1e-12F);
    float wanted = (float)acos(CLAMP(wanted_cosine, -1, 1));
    wanted = MIN(wanted, MAX(AB_LIMB_DEEPEST_BEND, now));
    if (now >= 0) {
        return wanted - now;
    }
    /* A limb that is bent backwards passes through straight as it shortens, without a jump. */
    float backwards = wanted < -now ? -2 * wanted : 2 * now * expf((wanted + now) / now);
    return wanted + backwards - now;
}

static void turn_about(AbTransform *joint, AbVec3 pivot, AbQuat turn) {
    joint->t = ab_vec3_add(pivot, ab_quat_rotate(turn, ab_vec3_sub(joint->t, pivot)));
    joint->r = ab_quat_normalize(ab_quat_mul(turn, joint->r));
}

static void turn_whole(AbLimbPose *pose, AbQuat turn) {
    pose->end.t = ab_vec3_add(pose->upper.t, ab_quat_rotate(turn, span(pose)));
    turn_about(&pose->lower, pose->upper.t, turn);
    turn_about(&pose->upper, pose->upper.t, turn);
}

/* Puts the end `distance` from the root, on the way to `target`. */
static float stretch(const AbLimb *limb, AbLimbPose *pose, AbVec3 target, float distance) {
    if (ab_vec3_distance(target, pose->end.t) == 0) {
        return 0;
    }
    AbVec3 axis = bend_axis(pose, ab_quat_rotate(pose->upper.r, limb->hinge));
    AbQuat bend = ab_quat_about(axis, find_bend(pose, axis, distance));
    pose->end.t = ab_vec3_add(pose->lower.t, ab_quat_rotate(bend, lower_bone(pose)));
    turn_about(&pose->lower, pose->lower.t, bend);
    turn_whole(pose, ab_quat_arc(span(pose), ab_vec3_sub(target, pose->upper.t)));
    return ab_vec3_distance(pose->end.t, target);
}

float ab_limb_reach(const AbLimb *limb, AbLimbPose *pose, AbVec3 target) {
    return stretch(limb, pose, target, soften(pose, ab_vec3_distance(target, pose->upper.t)));
}

float ab_limb_place(const AbLimb *limb, AbLimbPose *pose, AbVec3 target) {
    float longest = MAX(ab_vec3_length(span(pose)), AB_LIMB_FULL_REACH * length_of(pose));
    return stretch(limb, pose, target, MIN(ab_vec3_distance(target, pose->upper.t), longest));
}

void ab_limb_swivel(AbLimbPose *pose, float angle) {
    if (angle != 0) {
        turn_whole(pose, ab_quat_about(ab_vec3_normalize(span(pose)), angle));
    }
}

AbVec3 ab_limb_pole(const AbLimb *limb, const AbLimbPose *pose) {
    AbVec3 axis = bend_axis(pose, ab_quat_rotate(pose->upper.r, limb->hinge));
    return ab_vec3_normalize(ab_vec3_cross(span(pose), axis));
}

float ab_limb_swivel_towards(const AbLimb *limb, const AbLimbPose *pose, AbVec3 direction) {
    AbVec3 pole = ab_limb_pole(limb, pose);
    AbVec3 side = ab_vec3_cross(ab_vec3_normalize(span(pose)), pole);
    return atan2f(ab_vec3_dot(direction, side), ab_vec3_dot(direction, pole));
}
