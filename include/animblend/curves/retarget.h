/* Carries raw clips from one rig to another, at load. */
#pragma once

#include "animblend/curves/raw_clip.h"

/* A new clip of the same name on `to`. It animates only the parts that the source does. Between
 * equal skeletons the tracks are copied exactly, unless it starts far from the rest pose. Fails if
 * nothing in the clip fits `to`. */
AbRawClip *ab_retarget(const AbRawClip *clip, const AbRig *from, const AbRig *to, GError **error);

/* The same, but if the clip sits down or gets up, the pelvis goes wherever keeps the feet still. */
AbRawClip *ab_retarget_planted(const AbRawClip *clip, const AbRig *from, const AbRig *to,
                               GError **error);

/* A new clip of the seconds from `start` to `end`, where 0 <= start <= end <= duration. */
AbRawClip *ab_raw_clip_trim(const AbRawClip *clip, float start, float end);

/* Writes, for each role of `rig`, the model-space turn that brings that bone from its rest into
 * a T-pose. Fingers are aimed only where `other` can be aimed alike. */
void ab_find_t_pose(const AbRig *rig, const AbRig *other, AbQuat turns[AB_ROLE_COUNT]);

/* Where a joint that helps an arm or a thigh to twist sits along it, from 0 to 1; else -1. Writes
 * that bone's role. */
float ab_twist_bone_place(const AbRig *rig, int joint, AbRole *bone);
