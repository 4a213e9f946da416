#include "animblend/greta/playhead.h"

#include <math.h>

/* The lag is a critically damped spring, so speed has no steps and the size of a tick does not
 * matter. Playback departs from its speed by at most gap * stiffness / e. */
#define STIFFNESS (4.0 / G_USEC_PER_SEC)
#define MAX_GAP_TIMES_STIFFNESS 1.2

/* A playhead further behind than this would have to race. */
#define MAX_ARREARS_US 500000

void ab_playhead_advance(AbPlayhead *playhead, gint64 time_us, gint64 lag_us) {
    double elapsed = time_us - playhead->time_us;
    double gap = playhead->lag_us - lag_us;
    double stiffness = MIN(STIFFNESS, MAX_GAP_TIMES_STIFFNESS / MAX(fabs(gap), 1));
    double push = playhead->drift + stiffness * gap;
    double decay = exp(-stiffness * elapsed);
    double eased = lag_us + (gap + push * elapsed) * decay;

    playhead->lag_us = MIN(eased, playhead->lag_us + elapsed);
    playhead->drift = (playhead->drift - stiffness * push * elapsed) * decay;
    playhead->time_us = time_us;
    playhead->at = time_us - llround(playhead->lag_us);
    playhead->leap_us = 0;
    if (gap > MAX_ARREARS_US) {
        ab_playhead_leap(playhead, lag_us);
    }
}

void ab_playhead_leap(AbPlayhead *playhead, gint64 lag_us) {
    playhead->leap_us += playhead->time_us - lag_us - playhead->at;
    playhead->at = playhead->time_us - lag_us;
    playhead->lag_us = lag_us;
    playhead->drift = 0;
}
