#include "animblend/link/pause.h"

#define LONGEST_POLL_MS 60000

gboolean ab_pause_until(GCancellable *cancellable, gint64 deadline_us) {
    GPollFD cancelled = {0};
    gboolean watching = g_cancellable_make_pollfd(cancellable, &cancelled);
    gint64 left_us = deadline_us - g_get_monotonic_time();
    while (left_us > 0 && !g_cancellable_is_cancelled(cancellable)) {
        gint64 left_ms = (left_us + G_TIME_SPAN_MILLISECOND - 1) / G_TIME_SPAN_MILLISECOND;
        g_poll(&cancelled, watching ? 1 : 0, (int)MIN(left_ms, LONGEST_POLL_MS));
        left_us = deadline_us - g_get_monotonic_time();
    }
    if (watching) {
        g_cancellable_release_fd(cancellable);
    }
    return !g_cancellable_is_cancelled(cancellable);
}
