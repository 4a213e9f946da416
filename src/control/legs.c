#include "animblend/control/legs.h"

#include "control/legs_kernel.h"

#define USUAL_HIP_HEIGHT 0.89F
#define USUAL_BALL 0.125F /* ahead of the ankle, for size 1 */
#define SOLE_ENDS 0.4F    /* of that length, behind the ankle and beyond the ball */
#define WIDEST_SPLAY (60 * AB_DEGREE)
#define LEAST_UPRIGHT 0.6F /* a standing leg's height over its length */

static gboolean measure_leg(const AbRig *rig, AbSide side, AbLeg *leg) {
    if (!ab_limb_init(&leg->limb, rig, ab_role_on_side(AB_ROLE_LEFT_UPPER_LEG, side))) {
        return FALSE;
    }
    AbLimbPose rest = ab_limb_rest(&leg->limb, rig);
    leg->shin_hinge =
        ab_quat_rotate(ab_quat_mul(ab_quat_inverse(rest.lower.r), rest.upper.r), leg->limb.hinge);
    float usual = USUAL_BALL * rest.upper.t.y / USUAL_HIP_HEIGHT;
    leg->toes = rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_TOES, side)];
    AbVec3 ball =
        leg->toes < 0 ? AB_VEC3_ZERO : ab_vec3_sub(rig->joints[leg->toes].model.t, rest.end.t);
    float length = hypotf(ball.x, ball.z);
    float splay = atan2f(ball.x, ball.z);
    if (length < usual / 4 || fabsf(splay) > WIDEST_SPLAY) {
        leg->toes = -1;
        length = usual;
        splay = 0;
    }
    AbQuat straighten = ab_quat_about(AB_VEC3_Y, -splay);
    leg->flat = ab_quat_mul(straighten, rest.end.r);
    leg->heel = (AbVec3){0, -rest.end.t.y, -SOLE_ENDS * length};
    leg->tip = (AbVec3){0, -rest.end.t.y, (1 + SOLE_ENDS) * length};
    leg->ball = leg->toes < 0 ? leg->tip : (AbVec3){0, ball.y, length};
    leg->flat_toes =
        leg->toes < 0 ? leg->flat : ab_quat_mul(straighten, rig->joints[leg->toes].model.r);
    return rest.upper.t.y > 0 && rest.upper.t.y - rest.end.t.y > LEAST_UPRIGHT * leg->limb.length;
}

gboolean ab_legs_measure(const AbRig *rig, AbLegs *legs) {
    *legs = (AbLegs){.hips = rig->role_joints[AB_ROLE_HIPS], .size = 1};
    if (legs->hips < 0 || !measure_leg(rig, AB_SIDE_LEFT, &legs->of[AB_SIDE_LEFT]) ||
        !measure_leg(rig, AB_SIDE_RIGHT, &legs->of[AB_SIDE_RIGHT])) {
        return FALSE;
    }
    AbLimbPose left = ab_limb_rest(&legs->of[AB_SIDE_LEFT].limb, rig);
    AbLimbPose right = ab_limb_rest(&legs->of[AB_SIDE_RIGHT].limb, rig);
    legs->pelvis = ab_vec3_lerp(left.upper.t, right.upper.t, 0.5F);
    legs->half_width = ab_vec3_distance(left.upper.t, right.upper.t) / 2;
    legs->thigh = ab_vec3_distance(left.upper.t, left.lower.t);
    legs->shin = ab_vec3_distance(left.lower.t, left.end.t);
    legs->ankle_height = (left.end.t.y + right.end.t.y) / 2;
    legs->ankle_z = (left.end.t.z + right.end.t.z) / 2;
    legs->size = legs->pelvis.y / USUAL_HIP_HEIGHT;
    return TRUE;
}

void ab_legs_mark_live(const AbLegs *legs, AbChannels *live) {
    guint8 *turns = live->has[AB_CHANNEL_ROTATION];
    live->has[AB_CHANNEL_TRANSLATION][legs->hips] = turns[legs->hips] = 1;
    for (const AbLeg *leg = legs->of; leg < legs->of + 2; leg++) {
        turns[leg->limb.upper] = turns[leg->limb.lower] = turns[leg->limb.end] = 1;
        turns[leg->toes < 0 ? leg->limb.end : leg->toes] = 1;
    }
}

float ab_leg_headroom(AbVec3 hip, AbVec3 ankle, float reach) {
    AbVec3 way = ab_vec3_sub(hip, ankle);
    return sqrtf(MAX(reach * reach - way.x * way.x - way.z * way.z, reach * reach / 4)) - way.y;
}

void ab_legs_shift_pelvis(const AbLegs *legs, AbPosing *posing, AbVec3 shift, AbQuat turn) {
    AbTroupe troupe;
    ab_troupe_begin(&troupe, posing->workspace, posing->layout);
    ab_troupe_add(&troupe, posing->pose, NULL, 0);
    ab_troupe_close(&troupe);
    AB_CHOSEN(ab_legs_shift)(&troupe, legs, shift, turn);
    ab_troupe_flush(&troupe);
    ab_posing_forget(posing, legs->hips);
}
