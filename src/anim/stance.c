#include "animblend/anim/stance.h"

#define USUAL_FOOT 0.15F /* from ankle to ball, in leg lengths */

static const int SIDES[] = {0, AB_ROLE_LEFT_TO_RIGHT};

AbTransform *ab_stance_at_rest(const AbRig *rig) {
    AbTransform *model = g_new(AbTransform, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        model[i] = rig->joints[i].model;
    }
    return model;
}

gboolean ab_stance_has_legs(const AbRig *rig) {
    for (AbRole role = AB_ROLE_LEFT_UPPER_LEG; role <= AB_ROLE_LEFT_FOOT; role++) {
        if (rig->role_joints[role] < 0 || rig->role_joints[role + AB_ROLE_LEFT_TO_RIGHT] < 0) {
            return FALSE;
        }
    }
    return rig->role_joints[AB_ROLE_HIPS] >= 0 && ab_stance_leg_length(rig) > 0;
}

static AbVec3 rest_position(const AbRig *rig, AbRole role) {
    return rig->joints[rig->role_joints[role]].model.t;
}

float ab_stance_leg_length(const AbRig *rig) {
    float sum = 0;
    for (guint i = 0; i < G_N_ELEMENTS(SIDES); i++) {
        AbVec3 knee = rest_position(rig, AB_ROLE_LEFT_LOWER_LEG + SIDES[i]);
        sum += ab_vec3_distance(knee, rest_position(rig, AB_ROLE_LEFT_UPPER_LEG + SIDES[i])) +
               ab_vec3_distance(knee, rest_position(rig, AB_ROLE_LEFT_FOOT + SIDES[i]));
    }
    return sum / 2;
}

AbVec3 ab_stance_pelvis(const AbRig *rig, const AbTransform *model) {
    return ab_vec3_lerp(model[rig->role_joints[AB_ROLE_LEFT_UPPER_LEG]].t,
                        model[rig->role_joints[AB_ROLE_RIGHT_UPPER_LEG]].t, 0.5F);
}

/* The height of the spot on the sole that lies under `point` at rest. */
static float sole_height(const AbRig *rig, const AbTransform *model, int foot, AbVec3 point) {
    AbTransform rest = rig->joints[foot].model;
    AbQuat turn = ab_quat_mul(model[foot].r, ab_quat_inverse(rest.r));
    AbVec3 offset = ab_vec3_sub((AbVec3){point.x, 0, point.z}, rest.t);
    return model[foot].t.y + ab_quat_rotate(turn, offset).y;
}

float ab_stance_clearance(const AbRig *rig, const AbTransform *model) {
    float lowest = INFINITY;
    for (guint i = 0; i < G_N_ELEMENTS(SIDES); i++) {
        int foot = rig->role_joints[AB_ROLE_LEFT_FOOT + SIDES[i]];
        int toes = rig->role_joints[AB_ROLE_LEFT_TOES + SIDES[i]];
        AbVec3 heel = rig->joints[foot].model.t;
        AbVec3 ball =
            toes >= 0 ? rig->joints[toes].model.t
                      : ab_vec3_add(heel, (AbVec3){0, 0, USUAL_FOOT * ab_stance_leg_length(rig)});
        lowest = MIN(lowest, sole_height(rig, model, foot, heel));
        lowest = MIN(lowest, sole_height(rig, model, foot, ball));
    }
    return lowest;
}
