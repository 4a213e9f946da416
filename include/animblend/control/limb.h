/* Two-bone IK for arms and legs, as pure functions on transforms in one space, usually the model's.
 * Only positions and rotations are used, so scaled bones and twist joints between do no harm. */
#pragma once

#include "animblend/rig/rig.h"

#define AB_LIMB_FULL_REACH 0.998F /* of its length, for a bend of 7 degrees */
#define AB_LIMB_DEEPEST_BEND (155 * AB_DEGREE)

/* The sine of the bend at which a limb's own plane counts as much as its hinge. */
#define AB_LIMB_HINGE_SAY 0.25F

/* Hip, knee and ankle; or shoulder, elbow and wrist. */
typedef struct {
    AbTransform upper, lower, end;
} AbLimbPose;

typedef struct {
    int upper, lower, end; /* joints */
    AbVec3 hinge;          /* the middle joint's axis, in the axes of `upper` */
    float length;          /* of both bones, at rest */
} AbLimb;

/* `upper` is the role of an upper arm or an upper leg. FALSE if the rig lacks one of the three
 * joints, or a bone has no length. */
gboolean ab_limb_init(AbLimb *limb, const AbRig *rig, AbRole upper);

AbLimbPose ab_limb_rest(const AbLimb *limb, const AbRig *rig);

/* How far from its root the limb reaches exactly: nearly straight, or as straight as it is. */
float ab_limb_exact_reach(const AbLimbPose *pose);

/* Bends and swings the limb as little as brings its end to `target`; a target at the end changes
 * nothing. Past the exact reach it straightens ever more slowly, so that it never snaps, and falls
 * short. The end keeps its rotation. Returns the distance left to the target. */
float ab_limb_reach(const AbLimb *limb, AbLimbPose *pose, AbVec3 target);

/* The same without easing, for a caller that softens by other means: it is exact until the limb is
 * all but straight, and stops dead there. */
float ab_limb_place(const AbLimb *limb, AbLimbPose *pose, AbVec3 target);

/* Turns the limb about the line from its root to its end, which keeps its place and rotation. */
void ab_limb_swivel(AbLimbPose *pose, float angle);

/* The unit direction in which the knee or elbow points, at right angles to that line. It comes from
 * the hinge, so a straight limb has one too. */
AbVec3 ab_limb_pole(const AbLimb *limb, const AbLimbPose *pose);

/* The swivel, in -pi..pi, that turns the pole towards `direction`. */
float ab_limb_swivel_towards(const AbLimb *limb, const AbLimbPose *pose, AbVec3 direction);
