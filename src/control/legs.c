#include "animblend/control/legs.h"

#define USUAL_HIP_HEIGHT 0.89F
#define USUAL_BALL 0.125F /* ahead of the ankle, for size 1 */
#define SOLE_ENDS 0.4F    /* of that length, behind the ankle and beyond the ball */
#define WIDEST_SPLAY (60 * AB_DEGREE)
#define LEAST_UPRIGHT 0.6F /* a standing leg's height over its length */
#define STRAIGHTEST 0.997F /* of a leg's length */
#define MOST_FOLDED 0.2F
#define SINK_EASING 0.004F /* metres over which a leg takes the pelvis down with it */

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

AbLimbPose ab_leg_read(const AbLeg *leg, AbPosing *posing) {
    return (AbLimbPose){ab_posing_model(posing, leg->limb.upper),
                        ab_posing_model(posing, leg->limb.lower),
                        ab_posing_model(posing, leg->limb.end)};
}

void ab_leg_write(const AbLeg *leg, AbPosing *posing, const AbLimbPose *pose) {
    ab_posing_set_model_rotation(posing, leg->limb.upper, pose->upper.r);
    ab_posing_set_model_rotation(posing, leg->limb.lower, pose->lower.r);
    ab_posing_set_model_rotation(posing, leg->limb.end, pose->end.r);
}

float ab_leg_reach(const AbLimbPose *pose, float kept) {
    float length = ab_vec3_distance(pose->upper.t, pose->lower.t) +
                   ab_vec3_distance(pose->lower.t, pose->end.t);
    float beyond = ab_vec3_distance(pose->upper.t, pose->end.t) - STRAIGHTEST * length;
    return STRAIGHTEST * length + kept * MAX(beyond, 0);
}

static AbQuat aim_bone(AbQuat rotation, AbVec3 bone, AbVec3 own_hinge, AbVec3 way, AbVec3 hinge) {
    AbQuat turn = ab_quat_fit(bone, ab_quat_rotate(rotation, own_hinge), way, hinge);
    return ab_quat_normalize(ab_quat_mul(turn, rotation));
}

void ab_leg_hinge(const AbLeg *leg, AbLimbPose *pose, AbVec3 ankle, AbVec3 left) {
    AbVec3 thigh = ab_vec3_sub(pose->lower.t, pose->upper.t);
    AbVec3 shin = ab_vec3_sub(pose->end.t, pose->lower.t);
    float a = ab_vec3_length(thigh);
    float b = ab_vec3_length(shin);
    AbVec3 way = ab_vec3_sub(ankle, pose->upper.t);
    float span = ab_clamp(ab_vec3_length(way), MAX(fabsf(a - b), MOST_FOLDED * (a + b)), a + b);
    AbVec3 down = ab_vec3_normalize(way);
    AbVec3 pole = ab_vec3_normalize(ab_vec3_cross(down, left));
    AbVec3 hinge = ab_vec3_cross(pole, down);
    float along = (a * a - b * b + span * span) / (2 * span);
    AbVec3 to_knee = ab_vec3_add(ab_vec3_scale(down, along),
                                 ab_vec3_scale(pole, sqrtf(MAX(a * a - along * along, 0))));
    pose->lower.t = ab_vec3_add(pose->upper.t, to_knee);
    pose->end.t = ab_vec3_add(pose->upper.t, ab_vec3_scale(down, span));
    pose->upper.r = aim_bone(pose->upper.r, thigh, leg->limb.hinge, to_knee, hinge);
    pose->lower.r = aim_bone(pose->lower.r, shin, leg->shin_hinge,
                             ab_vec3_sub(pose->end.t, pose->lower.t), hinge);
}

float ab_leg_headroom(AbVec3 hip, AbVec3 ankle, float reach) {
    AbVec3 way = ab_vec3_sub(hip, ankle);
    return sqrtf(MAX(reach * reach - way.x * way.x - way.z * way.z, reach * reach / 4)) - way.y;
}

void ab_legs_move_pelvis(const AbLegs *legs, AbPosing *posing, AbVec3 shift, AbQuat turn) {
    AbVec3 middle = ab_vec3_lerp(ab_posing_model(posing, legs->of[0].limb.upper).t,
                                 ab_posing_model(posing, legs->of[1].limb.upper).t, 0.5F);
    AbVec3 arm = ab_quat_rotate(turn, ab_vec3_sub(ab_posing_model(posing, legs->hips).t, middle));
    ab_posing_turn(posing, legs->hips, turn);
    ab_posing_set_model_position(posing, legs->hips, ab_vec3_add(ab_vec3_add(middle, arm), shift));
}

void ab_legs_shift_pelvis(const AbLegs *legs, AbPosing *posing, AbVec3 shift, AbQuat turn) {
    AbLimbPose before[] = {ab_leg_read(&legs->of[0], posing), ab_leg_read(&legs->of[1], posing)};
    AbVec3 middle = ab_vec3_lerp(before[0].upper.t, before[1].upper.t, 0.5F);
    float sink = 0;
    for (int side = 0; side < 2; side++) {
        AbVec3 arm = ab_quat_rotate(turn, ab_vec3_sub(before[side].upper.t, middle));
        AbVec3 hip = ab_vec3_add(ab_vec3_add(middle, arm), shift);
        /* A knee that is nearly straight magnifies any corner here, so there is none. */
        float easing = MIN(SINK_EASING * legs->size, ab_vec3_distance(hip, before[side].upper.t));
        float need = -ab_leg_headroom(hip, before[side].end.t, ab_leg_reach(&before[side], 1));
        sink = (sink + need + hypotf(sink - need, easing)) / 2;
    }
    shift.y -= sink;
    ab_legs_move_pelvis(legs, posing, shift, turn);
    for (int side = 0; side < 2; side++) {
        AbLimbPose pose = ab_leg_read(&legs->of[side], posing);
        ab_limb_place(&legs->of[side].limb, &pose, before[side].end.t);
        pose.end.r = before[side].end.r;
        ab_leg_write(&legs->of[side], posing, &pose);
    }
}
