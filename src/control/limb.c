#include "animblend/control/limb.h"

#define SHORTEST_BONE 1e-3F /* metres */

static AbVec3 upper_bone(const AbLimbPose *pose) {
    return ab_vec3_sub(pose->lower.t, pose->upper.t);
}

static AbVec3 lower_bone(const AbLimbPose *pose) {
    return ab_vec3_sub(pose->end.t, pose->lower.t);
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
