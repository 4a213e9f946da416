#include "animblend/platform/alarm.h"

#include <errno.h>
#include <gio/gio.h>
#include <sys/timerfd.h>
#include <unistd.h>

#define NS_PER_US 1000

typedef struct {
    GSource source;
    int timer;
} Alarm;

static gboolean dispatch_alarm(G_GNUC_UNUSED GSource *source, GSourceFunc callback, gpointer data) {
    return callback(data);
}

static void finalize_alarm(GSource *source) {
    close(((Alarm *)source)->timer);
}

GSource *ab_alarm_new(GError **error) {
    static GSourceFuncs functions = {.dispatch = dispatch_alarm, .finalize = finalize_alarm};
    int timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (timer < 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot make a timer: %s",
                    g_strerror(errno));
        return NULL;
    }
    GSource *source = g_source_new(&functions, sizeof(Alarm));
    ((Alarm *)source)->timer = timer;
    g_source_add_unix_fd(source, timer, G_IO_IN);
    /* It never does; but GLib would unlist it around each call, at four system calls a tick. */
    g_source_set_can_recurse(source, TRUE);
    return source;
}

/* Setting the timer also makes it unreadable again, so it is never read. */
void ab_alarm_set(GSource *alarm, gint64 deadline_us) {
    struct itimerspec when = {.it_value.tv_sec = deadline_us / G_USEC_PER_SEC,
                              .it_value.tv_nsec = deadline_us % G_USEC_PER_SEC * NS_PER_US};
    timerfd_settime(((Alarm *)alarm)->timer, TFD_TIMER_ABSTIME, &when, NULL);
}
