/* An arm or a leg as two bones, measured from the rest pose. Only positions and rotations are used,
 * so scaled bones and twist joints between do no harm. */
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
