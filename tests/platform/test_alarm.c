#include "animblend/platform/alarm.h"

#define SOON_US 3000

typedef struct {
    GSource *source;
    gint64 deadline_us;
    int rings;
} Waiter;

static gboolean on_alarm(gpointer data) {
    Waiter *waiter = data;
    if (g_get_monotonic_time() >= waiter->deadline_us) {
        waiter->rings++;
        ab_alarm_set(waiter->source, 0);
    }
    return G_SOURCE_CONTINUE;
}

static void test_it_rings_once_for_each_deadline(void) {
    g_autoptr(GSource) source = ab_alarm_new(NULL);
    Waiter waiter = {source, 0, 0};
    g_source_set_callback(source, on_alarm, &waiter, NULL);
    g_source_attach(source, NULL);
    g_assert_false(g_main_context_pending(NULL));
    const gint64 waits_us[] = {SOON_US, -SOON_US, 0};
    for (int i = 0; i < (int)G_N_ELEMENTS(waits_us); i++) {
        waiter.deadline_us = g_get_monotonic_time() + waits_us[i];
        ab_alarm_set(source, waiter.deadline_us);
        while (waiter.rings == i) {
            g_main_context_iteration(NULL, TRUE);
        }
        g_assert_false(g_main_context_pending(NULL));
    }
    ab_alarm_set(source, g_get_monotonic_time() + G_TIME_SPAN_HOUR);
    g_usleep(SOON_US);
    g_assert_false(g_main_context_pending(NULL));
    g_source_destroy(source);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/alarm/once-for-each-deadline", test_it_rings_once_for_each_deadline);
    return g_test_run();
}
