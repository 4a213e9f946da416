/* Follows GRETA's clock from the times that its messages bear. Messages are never early, so the
 * quickest of late gives the offset, free of jitter. A zeroed clock is ready for use. */
#pragma once

#include "animblend/greta/message.h"

typedef struct {
    gboolean locked;
    gint64 shift_us;  /* line time less GRETA's: whole frames, changed only by a jump */
    gint64 offset_us; /* local time less line time */
    gint64 jump_us;   /* how far GRETA's clock moved at the last jump */
    gint64 read_us;   /* when the last reading came */

    gint64 window_start_us;
    gint64 least_us, earlier_least_us; /* offsets seen in this window and the one before */
    gint64 last_ms[AB_GRETA_AUDIO + 1];
} AbGretaClock;

typedef enum {
    AB_CLOCK_STEADY,
    AB_CLOCK_JUMPED,
    AB_CLOCK_WENT_BACK, /* a jump to before an earlier reading */
} AbClockChange;

/* A reading that is far too late may be a delayed message or a jump. While `cautious`, it is a
 * jump only once all readings have agreed for a second or two. */
AbClockChange ab_greta_clock_read(AbGretaClock *clock, gint64 time_us, AbGretaStream stream,
                                  gint64 greta_ms, gboolean cautious);

/* Takes GRETA's clock to be at `greta_us` now, and keeps the line continuous. */
void ab_greta_clock_set(AbGretaClock *clock, gint64 time_us, gint64 greta_us);

static inline gint64 ab_greta_clock_frame_at(const AbGretaClock *clock, gint64 number) {
    return number * AB_MPEG4_FRAME_US + clock->shift_us;
}
