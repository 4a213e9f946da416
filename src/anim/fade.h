/* Fades by inertialization: after a jump only the new motion plays, and the gap between it and the
 * old output closes along a cubic that starts with the gap's velocity. Each lane has its own gap
 * and its own time, so a hand-over disturbs neither other parts nor their fades. */
#pragma once

#include "anim/kernel.h"

/* Velocities are measured over this many seconds. */
#define AB_LOOK_AHEAD 0.002

typedef struct {
    float remaining; /* seconds until every gap has closed */
    float elapsed;   /* since the last start */
    AbGaps gaps;
    float *intervals; /* per blendshape: between the starts of its last two fades, or 0 */
} AbFade;

/* A pose now, and AB_LOOK_AHEAD seconds on. */
typedef struct {
    float *now, *ahead;
} AbMovingPose;

/* It borrows that many zeroed floats, which start on a cache line. */
gsize ab_fade_floats(const AbLayout *layout);
void ab_fade_init(AbFade *fade, const AbLayout *layout, float *all);

/* Starts a fade in each lane where the layers gave `before` and now give `after`. `shown` is
 * `before` with the running fades added. */
void ab_fade_start(AbFade *fade, const AbLayout *layout, AbMovingPose before, AbMovingPose shown,
                   AbMovingPose after, float seconds);

/* If the lane's fade would run for longer than `seconds`, it goes on from where it is and ends
 * then. Lanes are numbered as weights are. */
void ab_fade_hurry(AbFade *fade, int lane, float seconds);

/* Whether the lane's fade is one of that length, begun `age` seconds ago. */
gboolean ab_fade_began(const AbFade *fade, int lane, float age, float seconds);

static inline void ab_fade_advance(AbFade *fade, float seconds) {
    if (fade->remaining > 0) {
        fade->remaining -= seconds;
        fade->elapsed += seconds;
    }
}
