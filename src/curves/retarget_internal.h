/* What the parts of retargeting share. */
#pragma once

#include "animblend/curves/retarget.h"

/* One clip on its way between two rigs. */
typedef struct {
    const AbRawClip *clip;
    const AbRig *from;
    const AbRig *to;
    AbRawClip *result;
    gboolean plants_feet;
} AbRetarget;

/* Increasing times, of floats, at which straight lines follow these tracks closely. */
GArray *ab_retarget_choose_times(const GPtrArray *tracks);

/* `matches` has the joint of `to` for each of `from`, or -1. The first tells whether the two have
 * the same bones with the same axes, in any unit and pose; the second then adds the joints' tracks.
 */
gboolean ab_retarget_is_same_skeleton(const AbRetarget *job, const int *matches);
void ab_retarget_same_skeleton(AbRetarget *job, const int *matches);

/* Add tracks for joints with roles and the arms' twist bones; and for blendshapes. */
void ab_retarget_body(AbRetarget *job);
void ab_retarget_shapes(AbRetarget *job);

/* Changes the result's hips, waist and arms so that it touches the floor where the source does and
 * stays out of it, unless the source goes under its own. That is at the height `floor`. */
void ab_retarget_keep_floor(AbRetarget *job, float floor);

/* Whether it is a humanoid with feet. */
gboolean ab_retarget_is_whole(const AbRig *rig);

/* The direction of a limb's bone in the T-pose. */
AbVec3 ab_t_pose_direction(AbRole role);
