#include "greta/clock.h"

#include <math.h>

#define WINDOW_US G_USEC_PER_SEC
#define JUMP_US 400000

/* The clock's reading at the highest frame number. */
#define MAX_MS ((gint64)G_MAXINT32 * AB_MPEG4_FRAME_US / G_TIME_SPAN_MILLISECOND)

void ab_greta_clock_set(AbGretaClock *clock, gint64 time_us, gint64 greta_us) {
    gint64 error_us = time_us - (greta_us + clock->shift_us) - clock->offset_us;
    clock->jump_us = -error_us;
    clock->shift_us += llround((double)error_us / AB_MPEG4_FRAME_US) * AB_MPEG4_FRAME_US;
    clock->offset_us = time_us - (greta_us + clock->shift_us);
    clock->least_us = clock->earlier_least_us = clock->offset_us;
    clock->window_start_us = time_us;
    clock->locked = TRUE;
}

/* Notes an offset, and returns the least of the last two windows. */
static gint64 filter(AbGretaClock *clock, gint64 time_us, gint64 offset_us) {
    if (time_us >= clock->window_start_us + WINDOW_US) {
        clock->window_start_us = time_us;
        clock->earlier_least_us = clock->least_us;
        clock->least_us = offset_us;
    }
    clock->least_us = MIN(clock->least_us, offset_us);
    return MIN(clock->least_us, clock->earlier_least_us);
}

AbClockChange ab_greta_clock_read(AbGretaClock *clock, gint64 time_us, AbGretaStream stream,
                                  gint64 greta_ms, gboolean cautious) {
    gint64 greta_us = CLAMP(greta_ms, -MAX_MS, MAX_MS) * G_TIME_SPAN_MILLISECOND;
    gboolean went_back = greta_ms < clock->last_ms[stream];
    clock->last_ms[stream] = greta_ms;
    clock->read_us = time_us;
    if (!clock->locked) {
        ab_greta_clock_set(clock, time_us, greta_us);
        return AB_CLOCK_STEADY;
    }
    gint64 offset_us = time_us - (greta_us + clock->shift_us);
    gint64 least_us = filter(clock, time_us, offset_us);
    gboolean late = offset_us > clock->offset_us + JUMP_US;
    if (ABS(least_us - clock->offset_us) > JUMP_US || (late && (went_back || !cautious))) {
        ab_greta_clock_set(clock, time_us, greta_us);
        return late && went_back ? AB_CLOCK_WENT_BACK : AB_CLOCK_JUMPED;
    }
    clock->offset_us = least_us;
    return AB_CLOCK_STEADY;
}
