/* Unity's .mask files. */
#pragma once

#include "animblend/rig/rig.h"

typedef struct AbUnityMask AbUnityMask;

/* Blocks; any thread. */
AbUnityMask *ab_unity_mask_load(const char *path, GError **error);
void ab_unity_mask_free(AbUnityMask *mask);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbUnityMask, ab_unity_mask_free)

/* The humanoid parts that are on. The face goes with the head. */
AbPartSet ab_unity_mask_body(const AbUnityMask *mask);

/* The names of the humanoid flags that are on, IK's included. Free only the array. */
GPtrArray *ab_unity_mask_flags(const AbUnityMask *mask);

/* How many transforms it lists, and how many of those are on. */
int ab_unity_mask_count_transforms(const AbUnityMask *mask, int *on);

/* A weight for each joint of the avatar, which was read from `avatar_path` (or NULL). A humanoid's
 * bones go by the flags, and other joints by the list of transforms. Free it with g_free(). */
float *ab_unity_mask_joints(const AbUnityMask *mask, const AbRig *rig, const char *avatar_path);
