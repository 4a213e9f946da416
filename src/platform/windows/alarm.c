#include "animblend/platform/alarm.h"

#include "platform/windows/win32.h"

#define HIGH_RESOLUTION 0x2 /* CREATE_WAITABLE_TIMER_HIGH_RESOLUTION; others step by 15.6 ms */
#define UNITS_PER_US 10
#define NEVER_US (3650 * G_TIME_SPAN_DAY)

typedef struct {
    GSource source;
    HANDLE timer;
    GPollFD poll;
} Alarm;

static gboolean check_alarm(GSource *source) {
    return ((Alarm *)source)->poll.revents != 0;
}

static gboolean dispatch_alarm(G_GNUC_UNUSED GSource *source, GSourceFunc callback, gpointer data) {
    return callback(data);
}

static void finalize_alarm(GSource *source) {
    CloseHandle(((Alarm *)source)->timer);
}

GSource *ab_alarm_new(GError **error) {
    static GSourceFuncs functions = {
        .check = check_alarm, .dispatch = dispatch_alarm, .finalize = finalize_alarm};
    HANDLE timer = CreateWaitableTimerExW(
        NULL, NULL, CREATE_WAITABLE_TIMER_MANUAL_RESET | HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (!timer) {
        ab_win32_fail(error, "cannot make a high-resolution timer");
        return NULL;
    }
    Alarm *alarm = (Alarm *)g_source_new(&functions, sizeof(Alarm));
    alarm->timer = timer;
    alarm->poll = (GPollFD){.fd = (gintptr)timer, .events = G_IO_IN};
    g_source_add_poll(&alarm->source, &alarm->poll);
    /* It never does; but GLib would unlist it around each call. */
    g_source_set_can_recurse(&alarm->source, TRUE);
    return &alarm->source;
}

/* Cancelling the timer would leave it signalled, which only setting it undoes. A time below zero
 * counts from now; absolute ones would follow the wall clock. */
void ab_alarm_set(GSource *alarm, gint64 deadline_us) {
    gint64 wait_us = deadline_us ? deadline_us - g_get_monotonic_time() : NEVER_US;
    LARGE_INTEGER due = {.QuadPart = -MAX(wait_us * UNITS_PER_US, 1)};
    SetWaitableTimer(((Alarm *)alarm)->timer, &due, 0, NULL, NULL, FALSE);
}
