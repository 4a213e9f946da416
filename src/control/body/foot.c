#include "control/body/foot.h"

#include "control/body/obstacle.h"

/* Of the leg's length: in mid-swing the lowest point passes from toe to heel, with no corner. */
#define SOLE_EASING 0.05F

AbFootPlace ab_foot_place(const AbLeg *leg, const AbFootPose *pose) {
    AbQuat heading = ab_quat_about(AB_VEC3_Y, pose->print.yaw);
    AbQuat pitch = ab_quat_about(AB_VEC3_X, pose->pitch);
    AbQuat toes = leg->toes < 0 ? pitch : ab_quat_about(AB_VEC3_X, pose->pitch - pose->toe_bend);
    AbVec3 heel = ab_quat_rotate(pitch, leg->heel);
    AbVec3 ball = ab_quat_rotate(pitch, leg->ball);
    AbVec3 tip = ab_vec3_add(ball, ab_quat_rotate(toes, ab_vec3_sub(leg->tip, leg->ball)));
    float air = 4 * pose->swing * (1 - pose->swing);
    float height = ab_soft_max(-heel.y, -tip.y, SOLE_EASING * air * air * leg->limb.length);
    float roll = pose->pitch > 0 ? leg->ball.z - ball.z : leg->heel.z - heel.z;
    AbVec3 ankle = ab_quat_rotate(heading, (AbVec3){0, height + pose->clearance, roll});
    return (AbFootPlace){
        ab_vec3_add(ankle, (AbVec3){(float)pose->print.at.x, 0, (float)pose->print.at.z}),
        ab_quat_mul(ab_quat_mul(heading, pitch), leg->flat),
        ab_quat_mul(ab_quat_mul(heading, toes), leg->flat_toes), air * air};
}

float ab_foot_heading(const AbLeg *leg, AbQuat foot) {
    AbVec3 side = ab_quat_rotate(ab_quat_mul(foot, ab_quat_inverse(leg->flat)), AB_VEC3_X);
    return atan2f(-side.z, side.x);
}

/* From the ball, which stays where it is as a raised heel comes down. */
AbSpot ab_foot_print(const AbLeg *leg, const AbFootPlace *foot) {
    float yaw = ab_foot_heading(leg, foot->foot);
    AbQuat turn = ab_quat_mul(foot->foot, ab_quat_inverse(leg->flat));
    AbVec3 ball = ab_vec3_add(foot->ankle, ab_quat_rotate(turn, leg->ball));
    return (AbSpot){ab_point_add((AbPoint){ball.x, ball.z}, ab_point_ahead(yaw), -leg->ball.z),
                    yaw};
}

double ab_soles_distance(const AbLegs *legs, AbSpot a, AbSpot b) {
    const AbLeg *leg = &legs->of[AB_SIDE_LEFT];
    AbPoint a_ahead = ab_point_ahead(a.yaw);
    AbPoint b_ahead = ab_point_ahead(b.yaw);
    return ab_segments_distance(
        ab_point_add(a.at, a_ahead, leg->heel.z), ab_point_add(a.at, a_ahead, leg->tip.z),
        ab_point_add(b.at, b_ahead, leg->heel.z), ab_point_add(b.at, b_ahead, leg->tip.z));
}
