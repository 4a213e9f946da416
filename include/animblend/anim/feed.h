/* A live source's pose, as layers see it: the slerp from `from` to `to` at `fraction`.
 *
 * Its driver updates it every tick. Whatever makes the pose jump (a change of coverage, a pair of
 * poses that does not continue the last) goes between ab_mixer_begin_change() and
 * ab_mixer_end_change(), with the old pair first carried on to the present tick. */
#pragma once

#include "animblend/anim/layout.h"

typedef struct {
    float *from, *to; /* from ab_pose_pack(); the driver may swap the pointers */
    float fraction;   /* 0..1; up to 2 carries the motion on */
    float rate;       /* of the fraction, per second: a fade starts from this velocity */

    /* Weights, 0 where lower layers show through. */
    float *active; /* what the source is moving now */
    float *held;   /* all it has ever set: used by layers with when="always" */
} AbFeed;

/* Starts at rest, covering nothing. */
AbFeed *ab_feed_new(const AbLayout *layout);
void ab_feed_free(AbFeed *feed);
