#include "animblend/platform/signals.h"

#include <glib-unix.h>

static volatile sig_atomic_t stop_asked;

void ab_signal_watch(AbSignal signal, GSourceFunc handle, gpointer data) {
    if (signal == AB_SIGNAL_RELOAD) {
        g_unix_signal_add(SIGHUP, handle, data);
    } else {
        g_unix_signal_add(SIGTERM, handle, data);
        g_unix_signal_add(SIGINT, handle, data);
    }
}

static void note_stop(G_GNUC_UNUSED int number) {
    stop_asked = 1;
}

const volatile sig_atomic_t *ab_signal_catch_stop(void) {
    signal(SIGINT, note_stop);
    signal(SIGTERM, note_stop);
    return &stop_asked;
}
