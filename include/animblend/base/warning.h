/* Warnings that bad input can repeat without end. */
#pragma once

#include <glib.h>

/* Zero it to begin. One per kind of warning; not shared between threads. */
typedef struct {
    gint64 next_us;
    guint64 held_back;
} AbWarningLimit;

/* Logs at most one warning every ten seconds of `time_us`, with the count of those held back. */
void ab_warn_limited(AbWarningLimit *limit, gint64 time_us, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
