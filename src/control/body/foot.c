#include "control/body/foot.h"

#include "control/body/obstacle.h"

#define ROUND_END 0.025F /* of a shoe, for size 1 */

/* A point in the foot's own upright plane, turned heel up by the angle whose half is given. */
static inline AbVec3 pitched(AbVec3 point, AbPhase half) {
    AbPhase whole = ab_phase_doubled(half);
    return (AbVec3){0, point.y * whole.cosine - point.z * whole.sine,
                    point.y * whole.sine + point.z * whole.cosine};
}

/* From the halves of the angles: about X, and then about Y. */
static inline AbQuat pitched_and_headed(AbQuat flat, AbPhase pitch, AbPhase yaw) {
    return ab_quat_mul((AbQuat){yaw.cosine * pitch.sine, yaw.sine * pitch.cosine,
                                -yaw.sine * pitch.sine, yaw.cosine * pitch.cosine},
                       flat);
}

AbFootPlace ab_foot_place(const AbLeg *leg, const AbFootPose *pose) {
    AbPhase yaw = ab_phase_of(pose->print.yaw / 2);
    AbPhase pitch = ab_phase_of(pose->pitch / 2);
    AbPhase toes = leg->toes < 0 ? pitch : ab_phase_of((pose->pitch - pose->toe_bend) / 2);
    AbVec3 heel = pitched(leg->heel, pitch);
    AbVec3 ball = pitched(leg->ball, pitch);
    float tip = ball.y + pitched(ab_vec3_sub(leg->tip, leg->ball), toes).y;
    float air = 4 * pose->swing * (1 - pose->swing);
    float height = ab_soft_max(-heel.y, -tip, AB_SOLE_EASING * air * air * leg->limb.length);
    float roll = pose->pitch > 0 ? leg->ball.z - ball.z : leg->heel.z - heel.z;
    AbPhase heading = ab_phase_doubled(yaw);
    return (AbFootPlace){{(float)pose->print.at.x + roll * heading.sine, height + pose->clearance,
                          (float)pose->print.at.z + roll * heading.cosine},
                         pitched_and_headed(leg->flat, pitch, yaw),
                         pitched_and_headed(leg->flat_toes, toes, yaw),
                         air * air};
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
    float heel = leg->heel.z + ROUND_END * legs->size;
    float tip = MAX(leg->tip.z - ROUND_END * legs->size, heel);
    return ab_segments_distance(ab_point_add(a.at, a_ahead, heel), ab_point_add(a.at, a_ahead, tip),
                                ab_point_add(b.at, b_ahead, heel),
                                ab_point_add(b.at, b_ahead, tip));
}
