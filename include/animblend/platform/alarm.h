/* The timer that ticks are due by. */
#pragma once

#include <glib.h>

/* A source that is dispatched as near its deadline as the system allows, where GLib's own round up
 * to a millisecond. If that is a moment early, it is dispatched again until its callback sets or
 * clears the deadline. */
GSource *ab_alarm_new(GError **error);

/* `deadline_us` is on g_get_monotonic_time()'s clock; 0 clears it. */
void ab_alarm_set(GSource *alarm, gint64 deadline_us);
