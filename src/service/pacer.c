#include "service/pacer.h"

#include <stdlib.h>

#include "animblend/base/json.h"
#include "animblend/base/warning.h"
#include "animblend/net/loop.h"
#include "animblend/platform/alarm.h"

#define JOBS_PER_TURN 64
#define RECENT_TICKS 1024
#define SKIPS_WORTH_A_WARNING 10

struct AbPacer {
    const AbScene *scene;
    AbQueue *queue;
    AbPacerHandler handler;
    GSource *alarm, *inputs;
    gboolean running;
    gint64 next_tick; /* every earlier one has been run or skipped */
    gint64 input_us;  /* the time of the last input */

    guint64 count, skipped;
    gint64 busy_us;
    gint64 duration_us[RECENT_TICKS], lateness_us[RECENT_TICKS];
    int overruns_in_a_row;
    AbWarningLimit warning;
};

typedef struct {
    GSource source;
    AbPacer *pacer;
} InputSource;

static gint64 tick_time_us(const AbPacer *pacer, gint64 tick) {
    return ab_scene_tick_time_us(pacer->scene, tick);
}

static gint64 first_tick_after(const AbPacer *pacer, gint64 time_us) {
    return ab_scene_next_tick(pacer->scene, time_us + 1);
}

static void set_running(AbPacer *pacer, gboolean running) {
    gint64 deadline_us = ab_queue_epoch_us(pacer->queue) + tick_time_us(pacer, pacer->next_tick);
    pacer->running = running;
    ab_alarm_set(pacer->alarm, running ? deadline_us : 0);
}

static gboolean needs_ticks(const AbPacer *pacer) {
    return pacer->handler.is_watched(pacer->handler.data) || !ab_scene_is_quiet(pacer->scene);
}

static void count_tick(AbPacer *pacer, gint64 tick, gint64 start_us, gint64 end_us) {
    gint64 skipped = first_tick_after(pacer, end_us) - pacer->next_tick - 1;
    pacer->duration_us[pacer->count % RECENT_TICKS] = end_us - start_us;
    pacer->lateness_us[pacer->count % RECENT_TICKS] = start_us - tick_time_us(pacer, tick);
    pacer->count++;
    pacer->skipped += skipped;
    pacer->busy_us += end_us - start_us;
    pacer->overruns_in_a_row = skipped > 0 ? pacer->overruns_in_a_row + 1 : 0;
    if (pacer->overruns_in_a_row >= SKIPS_WORTH_A_WARNING) {
        ab_warn_limited(&pacer->warning, end_us,
                        "ticks take %.1f ms, so some are skipped; lower the rate or the load",
                        (double)(end_us - start_us) / G_TIME_SPAN_MILLISECOND);
    }
}

/* Runs the newest tick that is due. Those that fall due meanwhile are skipped too, which leaves
 * time for inputs however long a tick takes. An idle scene is only brought up to date. */
static void catch_up(AbPacer *pacer) {
    gint64 start_us = ab_queue_now_us(pacer->queue);
    if (start_us < tick_time_us(pacer, pacer->next_tick)) {
        return;
    }
    gint64 tick = first_tick_after(pacer, start_us) - 1;
    g_assert(tick >= pacer->next_tick);
    pacer->handler.skip(pacer->next_tick, tick - pacer->next_tick, pacer->handler.data);
    pacer->handler.tick(tick, pacer->handler.data);
    gint64 end_us = ab_queue_now_us(pacer->queue);
    if (pacer->running) {
        count_tick(pacer, tick, start_us, end_us);
    }
    pacer->next_tick = first_tick_after(pacer, end_us);
    pacer->handler.skip(tick + 1, pacer->next_tick - tick - 1, pacer->handler.data);
    set_running(pacer, needs_ticks(pacer));
}

static gboolean on_alarm(gpointer pacer) {
    catch_up(pacer);
    return G_SOURCE_CONTINUE;
}

static gboolean has_input(GSource *source) {
    return !ab_queue_is_empty(((InputSource *)source)->pacer->queue);
}

static gboolean prepare_inputs(GSource *source, G_GNUC_UNUSED int *timeout_ms) {
    return has_input(source);
}

static gboolean dispatch_inputs(GSource *source, G_GNUC_UNUSED GSourceFunc callback,
                                G_GNUC_UNUSED gpointer data) {
    AbPacer *pacer = ((InputSource *)source)->pacer;
    /* A job is seen before the clock is read, so its own time cannot be past the next tick. */
    for (int i = 0; i < JOBS_PER_TURN && has_input(source); i++) {
        catch_up(pacer);
        gint64 earliest_us = MAX(pacer->input_us, tick_time_us(pacer, pacer->next_tick - 1) + 1);
        pacer->input_us = ab_queue_run_next(pacer->queue, earliest_us);
    }
    if (!pacer->running && needs_ticks(pacer)) {
        set_running(pacer, TRUE);
    }
    return G_SOURCE_CONTINUE;
}

AbPacer *ab_pacer_new(const AbScene *scene, AbQueue *queue, const AbPacerHandler *handler,
                      GError **error) {
    static GSourceFuncs functions = {
        .prepare = prepare_inputs, .check = has_input, .dispatch = dispatch_inputs};
    GSource *alarm = ab_alarm_new(error);
    if (!alarm) {
        return NULL;
    }
    AbPacer *pacer = g_new0(AbPacer, 1);
    pacer->scene = scene;
    pacer->queue = queue;
    pacer->handler = *handler;
    pacer->alarm = alarm;
    g_source_set_callback(alarm, on_alarm, pacer, NULL);
    g_source_attach(alarm, NULL);
    pacer->inputs = g_source_new(&functions, sizeof(InputSource));
    ((InputSource *)pacer->inputs)->pacer = pacer;
    g_source_attach(pacer->inputs, NULL);
    handler->tick(pacer->next_tick++, handler->data);
    /* Not yet running: the time that starting up takes is no overrun. */
    ab_alarm_set(alarm, ab_queue_epoch_us(queue) + tick_time_us(pacer, pacer->next_tick));
    return pacer;
}

void ab_pacer_free(AbPacer *pacer) {
    ab_source_free(pacer->alarm);
    ab_source_free(pacer->inputs);
    g_free(pacer);
}

static int compare_times(const void *a, const void *b) {
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

static void describe_times(JsonBuilder *json, const char *name, const gint64 *times_us,
                           guint64 ticks) {
    static const struct {
        const char *name;
        int percentile;
    } STATISTICS[] = {{"median", 50}, {"p99", 99}, {"max", 100}};
    gsize count = CLAMP(ticks, 1, RECENT_TICKS);
    g_autofree gint64 *sorted = g_memdup2(times_us, count * sizeof *times_us);
    qsort(sorted, count, sizeof *sorted, compare_times);
    ab_json_begin_object(json, name);
    for (gsize i = 0; i < G_N_ELEMENTS(STATISTICS); i++) {
        gint64 time_us = sorted[(count - 1) * STATISTICS[i].percentile / 100];
        ab_json_add_double(json, STATISTICS[i].name, (double)time_us / G_USEC_PER_SEC);
    }
    json_builder_end_object(json);
}

void ab_pacer_describe(const AbPacer *pacer, JsonBuilder *json) {
    ab_json_begin_object(json, "ticks");
    ab_json_add_boolean(json, "running", pacer->running);
    ab_json_add_int(json, "count", pacer->count);
    ab_json_add_int(json, "skipped", pacer->skipped);
    ab_json_add_double(json, "busy_seconds", (double)pacer->busy_us / G_USEC_PER_SEC);
    describe_times(json, "duration", pacer->duration_us, pacer->count);
    describe_times(json, "lateness", pacer->lateness_us, pacer->count);
    json_builder_end_object(json);
}
