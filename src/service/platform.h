/* All that the service needs of Linux and systemd. A port to another system replaces platform.c. */
#pragma once

#include <glib.h>

/* A source that is dispatched within microseconds of its deadline, where GLib's own round up to a
 * millisecond. Its callback must set or clear the deadline. */
GSource *ab_alarm_new(GError **error);

/* `deadline_us` is on g_get_monotonic_time()'s clock; 0 clears it. */
void ab_alarm_set(GSource *alarm, gint64 deadline_us);

/* Tells the service manager, if there is one, of a state such as "READY=1". */
void ab_platform_notify(const char *state);

/* How often the service manager wants "WATCHDOG=1", with a margin; 0 for never. */
guint ab_platform_watchdog_ms(void);

/* Sets the allocator and the limit on open files for a long run with many clients. */
void ab_platform_tune_process(void);

typedef enum {
    AB_SIGNAL_STOP,   /* SIGTERM and SIGINT */
    AB_SIGNAL_RELOAD, /* SIGHUP */
} AbSignal;

/* Calls `handle` from the default GMainContext, for the rest of the process's life. */
void ab_platform_watch_signal(AbSignal signal, GSourceFunc handle, gpointer data);
