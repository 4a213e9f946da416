#include "animblend/base/limits.h"
#include "animblend/net/allowance.h"

#define JOBS 2000

typedef struct {
    AbQueue *queue;
    int runs, frees;
    gint64 last_us;
} Tally;

static void count_run(gpointer data, gint64 time_us) {
    Tally *tally = data;
    g_assert_cmpint(time_us, >=, tally->last_us);
    tally->last_us = time_us;
    tally->runs++;
}

static void count_free(gpointer data) {
    ((Tally *)data)->frees++;
}

static AbJob large_job(Tally *tally, AbTraffic traffic) {
    return (AbJob){count_run, tally, count_free, traffic, AB_MIB};
}

static void test_a_flood_costs_only_its_own_kind(void) {
    g_autoptr(AbQueue) queue = ab_queue_new(NULL);
    Tally tally = {0};
    AbJob face = large_job(&tally, AB_TRAFFIC_FACE);
    AbJob command = large_job(&tally, AB_TRAFFIC_COMMANDS);
    g_assert_true(ab_queue_post(queue, &face));
    g_assert_false(ab_queue_post(queue, &face));
    g_assert_true(ab_queue_post(queue, &command));
    g_assert_cmpuint(ab_queue_drops(queue, AB_TRAFFIC_FACE), ==, 1);
    g_assert_cmpint(tally.frees, ==, 1);

    g_assert_cmpint(ab_queue_run_next(queue, G_MAXINT64), ==, G_MAXINT64);
    g_assert_true(ab_queue_post(queue, &face));
    ab_queue_close(queue);
    g_assert_false(ab_queue_post_waiting(queue, &face));
    g_assert_cmpint(tally.runs, ==, 1);
    g_assert_cmpint(tally.frees, ==, 5);
}

static gpointer post_many(gpointer data) {
    Tally *tally = data;
    AbJob job = large_job(tally, AB_TRAFFIC_COMMANDS);
    for (int i = 1; i < JOBS; i++) {
        g_assert_true(ab_queue_post_waiting(tally->queue, &job));
    }
    ab_queue_call(tally->queue, count_run, tally);
    return GINT_TO_POINTER(tally->runs);
}

static void test_a_waiting_sender_loses_nothing(void) {
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(AbQueue) queue = ab_queue_new(context);
    Tally tally = {.queue = queue};
    GThread *sender = g_thread_new("sender", post_many, &tally);
    while (tally.runs < JOBS) {
        if (ab_queue_run_next(queue, 0) < 0) {
            g_main_context_iteration(context, TRUE);
        }
    }
    g_assert_cmpint(GPOINTER_TO_INT(g_thread_join(sender)), ==, JOBS);
}

static void test_an_allowance_gives_a_burst_and_then_a_rate(void) {
    AbAllowance allowance = {0};
    int granted = 0;
    for (gint64 now_us = 1000; now_us <= 1100; now_us++) {
        granted += ab_allowance_spend(&allowance, now_us, 10, 50);
    }
    g_assert_cmpint(granted, ==, 5 + 10);
}

static void test_face_tracking_past_its_allowance_is_counted(void) {
    g_autoptr(AbQueue) queue = ab_queue_new(NULL);
    g_autoptr(GBytes) packet = g_bytes_new_static("/ava", 4);
    AbAllowance fresh = {0};
    AbAllowance spent = {G_TIME_SPAN_HOUR};
    g_assert_true(ab_allowance_admits_face(&fresh, packet, queue));
    g_assert_cmpint(fresh.spent_until_us, >, 0);
    g_assert_false(ab_allowance_admits_face(&spent, packet, queue));
    g_assert_cmpuint(ab_queue_drops(queue, AB_TRAFFIC_FACE), ==, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/queue/flood", test_a_flood_costs_only_its_own_kind);
    g_test_add_func("/queue/waiting", test_a_waiting_sender_loses_nothing);
    g_test_add_func("/queue/allowance", test_an_allowance_gives_a_burst_and_then_a_rate);
    g_test_add_func("/queue/face", test_face_tracking_past_its_allowance_is_counted);
    return g_test_run();
}
