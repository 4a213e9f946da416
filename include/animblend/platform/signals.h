/* Being asked to stop or to reload. A process uses one of the two ways, for the rest of its life.
 */
#pragma once

#include <glib.h>
#include <signal.h>

typedef enum {
    AB_SIGNAL_STOP,   /* SIGTERM and SIGINT; on Windows Ctrl-C, closing the console, logging off */
    AB_SIGNAL_RELOAD, /* SIGHUP; nothing on Windows */
} AbSignal;

/* Calls `handle` from the default GMainContext. */
void ab_signal_watch(AbSignal signal, GSourceFunc handle, gpointer data);

/* From now on a request to stop only sets this, for work that runs no loop. */
const volatile sig_atomic_t *ab_signal_catch_stop(void);
