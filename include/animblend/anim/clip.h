/* A clip packed for one layout, so that sampling is one row of memory and no search per channel.
 *
 * Rows begin at the source's keys, and are halved until they follow it to 0.02 degrees and 0.1 mm.
 * Each row holds its own start and end values, so a step stays a step, at its exact time. */
#pragma once

#include "animblend/anim/layout.h"
#include "animblend/base/arena.h"
#include "animblend/curves/travel.h"

typedef struct AbClip AbClip;

typedef struct {
    AbClipPath path; /* from ab_clip_path_find() */
    float seam;      /* seconds over which the end is eased into the start; 0 leaves it alone */
    gboolean jumps_at_wrap; /* its end misses its start, so a loop of it is faded there */
} AbClipOptions;

/* Marks the channels that the clip moves from rest: those that need a lane. */
void ab_clip_mark_live(const AbRawClip *raw, const AbRig *rig, const AbClipOptions *options,
                       AbChannels *live);

/* The layout, and the arena that takes its rows, must outlive the clip. Fails only if the result
 * would be too large. */
AbClip *ab_clip_pack(const AbRawClip *raw, const AbLayout *layout, const AbClipOptions *options,
                     AbArena *arena, GError **error);

/* For a layout that is the same as the clip's own. */
AbClip *ab_clip_copy(const AbClip *clip, const AbLayout *layout, AbArena *arena);

void ab_clip_free(AbClip *clip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbClip, ab_clip_free)

/* The pose at time 0, not finished. */
const float *ab_clip_first_pose(const AbClip *clip);
