/* An arm's pose as numbers that can be blended. Any mixture of two natural poses is natural too:
 * the hand passes in front of the body, and the elbow cannot flip. */
#pragma once

#include "control/hands/fingers.h"

/* Radians, relative to the chest. */
typedef enum {
    /* The line from shoulder to wrist, as a turn away from ahead and a little outward; and the
     * elbow's turn about it. Their one singular direction lies through the back. */
    AB_ANGLE_DROP,
    AB_ANGLE_TURN,
    AB_ANGLE_SWIVEL,

    /* The forearm's frame in the upper arm's, about X, Y and Z. Bending the elbow is negative. */
    AB_ANGLE_BEND,
    AB_ANGLE_SKEW,
    AB_ANGLE_ROLL,

    /* The hand's frame: twisted about the forearm, then tilted about X and flexed about Y. */
    AB_ANGLE_TILT,
    AB_ANGLE_FLEX,
    AB_ANGLE_TWIST,

    /* The rest add to the pose, and are 0 in one that has been measured. The clavicle: */
    AB_ANGLE_SHRUG,
    AB_ANGLE_THRUST,

    /* The trunk, about the model's X, Y and Z. */
    AB_ANGLE_LEAN,

    /* The weight of each AbFingerShape. */
    AB_ANGLE_FINGERS = AB_ANGLE_LEAN + 3,
    AB_ANGLES = AB_ANGLE_FINGERS + AB_FINGER_SHAPES,
} AbAngle;

typedef struct {
    float of[AB_ANGLES];
} AbArmAngles;

AbArmAngles ab_angles_measure(const AbArm *arm, const AbArmPose *pose);

/* The arm of `base`, with its bones' lengths, at those angles. */
AbArmPose ab_angles_pose(const AbArm *arm, const AbArmPose *base, const AbArmAngles *angles);

/* Sets the drop and the turn from a direction in the chest's axes. */
void ab_angles_direct(const AbArm *arm, AbVec3 direction, AbArmAngles *angles);

/* Adds whole turns to the angles that wrap, to bring them nearest to those of `near`. */
void ab_angles_unwrap(AbArmAngles *angles, const AbArmAngles *near);

AbArmAngles ab_angles_mix(const AbArmAngles *from, const AbArmAngles *to, float share);

static inline AbVec3 ab_angles_lean(const AbArmAngles *angles) {
    const float *lean = &angles->of[AB_ANGLE_LEAN];
    return (AbVec3){lean[0], lean[1], lean[2]};
}
