#include "control/hands/angles.h"

#define CENTRE_OUTWARD (25 * AB_DEGREE)

/* The middle of the arm's range, in the chest's axes. */
static AbQuat centre_of(const AbArm *arm) {
    return ab_quat_about(AB_VEC3_Y, arm->sign * CENTRE_OUTWARD);
}

/* The turn about an axis in the XY plane that takes Z to `direction`, as two angles. */
static void measure_swing(AbVec3 direction, float *angles) {
    float sine = sqrtf(direction.x * direction.x + direction.y * direction.y);
    float factor = sine > 0 ? atan2f(sine, direction.z) / sine : 0;
    angles[0] = -direction.y * factor;
    angles[1] = direction.x * factor;
}

static AbQuat swing(const float *angles) {
    return ab_quat_exp((AbVec3){angles[0], angles[1], 0});
}

static AbQuat twist(float angle) {
    return ab_quat_about(AB_VEC3_Z, angle);
}

/* Three angles, such that `turn` is their swing times their twist. */
static void measure_turn(AbQuat turn, float *angles) {
    measure_swing(ab_quat_rotate(turn, AB_VEC3_Z), angles);
    angles[2] = ab_quat_twist(turn, AB_VEC3_Z);
}

/* The shortest turn from Z to a direction that is not near its opposite. */
static AbQuat turn_to(AbVec3 direction) {
    return ab_quat_normalize(
        (AbQuat){-direction.y, direction.x, 0, ab_vec3_length(direction) + direction.z});
}

AbArmAngles ab_angles_measure(const AbArm *arm, const AbArmPose *pose) {
    AbArmAngles angles = {0};
    AbVec3 span = ab_quat_unrotate(pose->upper, ab_vec3_sub(pose->wrist, pose->shoulder));
    AbQuat line = ab_quat_mul(pose->upper, turn_to(span));
    measure_turn(ab_quat_between(ab_quat_mul(pose->chest, centre_of(arm)), line),
                 &angles.of[AB_ANGLE_DROP]);
    measure_turn(ab_quat_between(pose->upper, pose->lower), &angles.of[AB_ANGLE_BEND]);

    AbQuat wrist =
        ab_quat_between(ab_quat_mul(pose->upper, swing(&angles.of[AB_ANGLE_BEND])), pose->hand);
    angles.of[AB_ANGLE_TWIST] = ab_quat_twist(wrist, AB_VEC3_Z);
    wrist = ab_quat_between(twist(angles.of[AB_ANGLE_TWIST]), wrist);
    measure_swing(ab_quat_rotate(wrist, AB_VEC3_Z), &angles.of[AB_ANGLE_TILT]);
    return angles;
}

AbArmPose ab_angles_pose(const AbArm *arm, const AbArmPose *base, const AbArmAngles *angles) {
    const float *a = angles->of;
    AbVec3 upper_bone = ab_quat_unrotate(base->upper, ab_vec3_sub(base->elbow, base->shoulder));
    AbVec3 lower_bone = ab_quat_unrotate(base->lower, ab_vec3_sub(base->wrist, base->elbow));
    AbQuat bend = swing(&a[AB_ANGLE_BEND]);
    AbQuat elbow = ab_quat_mul(bend, twist(a[AB_ANGLE_ROLL]));
    AbVec3 span = ab_vec3_add(upper_bone, ab_quat_rotate(elbow, lower_bone));
    AbQuat line = ab_quat_mul(ab_quat_mul(base->chest, centre_of(arm)),
                              ab_quat_mul(swing(&a[AB_ANGLE_DROP]), twist(a[AB_ANGLE_SWIVEL])));
    AbVec3 shrug = {0, -arm->sign * a[AB_ANGLE_THRUST], arm->sign * a[AB_ANGLE_SHRUG]};

    AbArmPose pose = *base;
    pose.shrug = ab_quat_exp(ab_quat_rotate(base->chest, shrug));
    pose.shoulder = ab_vec3_add(
        base->collar, ab_quat_rotate(pose.shrug, ab_vec3_sub(base->shoulder, base->collar)));
    pose.upper = ab_quat_mul(line, ab_quat_inverse(turn_to(span)));
    pose.lower = ab_quat_mul(pose.upper, elbow);
    pose.hand = ab_quat_mul(ab_quat_mul(pose.upper, bend),
                            ab_quat_mul(twist(a[AB_ANGLE_TWIST]), swing(&a[AB_ANGLE_TILT])));
    pose.elbow = ab_vec3_add(pose.shoulder, ab_quat_rotate(pose.upper, upper_bone));
    pose.wrist = ab_vec3_add(pose.shoulder, ab_quat_rotate(pose.upper, span));
    return pose;
}

void ab_angles_direct(const AbArm *arm, AbVec3 direction, AbArmAngles *angles) {
    measure_swing(ab_quat_unrotate(centre_of(arm), direction), &angles->of[AB_ANGLE_DROP]);
}

void ab_angles_unwrap(AbArmAngles *angles, const AbArmAngles *near) {
    static const AbAngle WRAPPING[] = {AB_ANGLE_SWIVEL, AB_ANGLE_ROLL, AB_ANGLE_TWIST};
    for (guint i = 0; i < G_N_ELEMENTS(WRAPPING); i++) {
        float *angle = &angles->of[WRAPPING[i]];
        *angle += 2 * AB_PI * roundf((near->of[WRAPPING[i]] - *angle) / (2 * AB_PI));
    }
}

AbArmAngles ab_angles_mix(const AbArmAngles *from, const AbArmAngles *to, float share) {
    AbArmAngles mixed;
    for (AbAngle i = 0; i < AB_ANGLES; i++) {
        mixed.of[i] = from->of[i] + (to->of[i] - from->of[i]) * share;
    }
    return mixed;
}
