/* How a humanoid stands. `model` holds a pose in model space, with a transform for each joint. */
#pragma once

#include "animblend/rig/rig.h"

/* The rest pose as such an array. Free it with g_free(). */
AbTransform *ab_stance_at_rest(const AbRig *rig);

/* Whether it has hips, and thighs, shins and feet. The functions below need them. */
gboolean ab_stance_has_legs(const AbRig *rig);

/* From hip joint to ankle, along the bones; the mean of both legs. */
float ab_stance_leg_length(const AbRig *rig);

/* Midway between the hip joints, which is the same spot on every rig, as the hips bone is not. */
AbVec3 ab_stance_pelvis(const AbRig *rig, const AbTransform *model);

/* The height of the lowest heel or ball of a foot, taking both to be on the floor at rest. */
float ab_stance_clearance(const AbRig *rig, const AbTransform *model);
