/* The point of the line that is on show. It trails local time by a lag, which changes by playing
 * a little slower or faster. A zeroed playhead is ready for use. */
#pragma once

#include <glib.h>

typedef struct {
    gint64 at;
    gint64 leap_us; /* how much of its latest move was not played, but leapt */

    gint64 time_us;
    double lag_us;
    double drift; /* of the lag, per unit of time */
} AbPlayhead;

/* Moves on to a later time, easing the lag towards `lag_us` without ever going backwards. */
void ab_playhead_advance(AbPlayhead *playhead, gint64 time_us, gint64 lag_us);

/* Takes that lag at once. */
void ab_playhead_leap(AbPlayhead *playhead, gint64 lag_us);
