/* A character's frames at a steady rate, and the files that can be made of them. */
#pragma once

#include "animblend/rig/local_pose.h"

typedef struct {
    AbRig *rig;
    double rate; /* frames per second */
    int frame_count;
    GArray *joints; /* of AbTransform, frame after frame; the top joints include the placement */
    GArray *shapes; /* of floats, likewise */
} AbTake;

AbTake *ab_take_new(const AbRig *rig, double rate);
void ab_take_free(AbTake *take);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbTake, ab_take_free)

/* Fails if that many frames would pass 1 GiB. */
gboolean ab_take_check_length(const AbRig *rig, gint64 frames, GError **error);

/* Adds the next frame, with the character's root at `position` and `rotation`. Fails likewise. */
gboolean ab_take_add(AbTake *take, const AbLocalPose *pose, AbVec3 position, AbQuat rotation,
                     GError **error);

/* A frame, borrowed until the next is added. */
AbLocalPose ab_take_frame(const AbTake *take, int frame);

/* The avatar that the take's rig was loaded from (NULL for the mannequin), with the take as its
 * only animation. Of a BVH avatar, the skeleton. The take needs at
 * least one frame, here and below. */
GBytes *ab_take_to_glb(const AbTake *take, const char *avatar_path, GError **error);

/* The skeleton and blendshape names alone, with the take as their animation. */
GBytes *ab_take_to_skeleton_glb(const AbTake *take);

/* The skeleton and its motion, in centimetres. BVH has no blendshapes and no scale. */
GBytes *ab_take_to_bvh(const AbTake *take);
