#include "service/platform.h"

#include <glib-unix.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <systemd/sd-daemon.h>

#include "animblend/base/error.h"

#define NS_PER_US 1000
#define US_PER_MS 1000
#define MAX_OPEN_FILES 65536
#define MAX_MALLOC_ARENAS 2
#define LARGE_BLOCK_BYTES (128 * 1024)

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
        ab_error_set(error, AB_ERROR_IO, "cannot make a timer: %s", g_strerror(errno));
        return NULL;
    }
    GSource *source = g_source_new(&functions, sizeof(Alarm));
    ((Alarm *)source)->timer = timer;
    g_source_add_unix_fd(source, timer, G_IO_IN);
    /* It never does; but otherwise GLib unlists it around each call, at four system calls a tick.
     */
    g_source_set_can_recurse(source, TRUE);
    return source;
}

/* Setting the timer also makes it unreadable again, so it is never read. */
void ab_alarm_set(GSource *alarm, gint64 deadline_us) {
    struct itimerspec when = {.it_value.tv_sec = deadline_us / G_USEC_PER_SEC,
                              .it_value.tv_nsec = deadline_us % G_USEC_PER_SEC * NS_PER_US};
    timerfd_settime(((Alarm *)alarm)->timer, TFD_TIMER_ABSTIME, &when, NULL);
}

void ab_platform_notify(const char *state) {
    sd_notify(FALSE, state);
}

guint ab_platform_watchdog_ms(void) {
    uint64_t limit_us = 0;
    if (sd_watchdog_enabled(FALSE, &limit_us) <= 0) {
        return 0;
    }
    return CLAMP(limit_us / US_PER_MS / 3, 1, G_MAXINT);
}

void ab_platform_tune_process(void) {
#ifdef M_ARENA_MAX
    /* glibc reserves 64 MiB for each thread's arena, which soon uses up a capped address space. */
    mallopt(M_ARENA_MAX, MAX_MALLOC_ARENAS);
    /* Left to adapt, this rises until large blocks fragment the heap and are never given back. */
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
#endif
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < MAX_OPEN_FILES) {
        limit.rlim_cur = MIN(limit.rlim_max, MAX_OPEN_FILES);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

void ab_platform_watch_signal(AbSignal signal, GSourceFunc handle, gpointer data) {
    if (signal == AB_SIGNAL_RELOAD) {
        g_unix_signal_add(SIGHUP, handle, data);
    } else {
        g_unix_signal_add(SIGTERM, handle, data);
        g_unix_signal_add(SIGINT, handle, data);
    }
}
