/* Starts the host's recorder, and records events and reloads. The router and the other
 * groups add their own inputs. */
#include "animblend/base/json.h"
#include "service/port_group.h"

static gpointer create(AbHost *host) {
    return host;
}

static void commit(gpointer self, gint64 time_us) {
    const AbHost *host = self;
    ab_recorder_add_blueprint(host->recorder, time_us, ab_scene_blueprint(host->scene));
}

static gboolean start(gpointer self, GError **error) {
    const AbHost *host = self;
    const char *path = host->options->record;
    return !path || ab_recorder_start(host->recorder, path, ab_queue_now_us(host->queue), error);
}

static void on_event(const AbEvent *event, gpointer host) {
    ab_recorder_add_event(((AbHost *)host)->recorder, event);
}

/* Fades begin in the tick that is stepped, so a recording bakes to the same poses only if every
 * tick was. */
static AbTickNeed need_ticks(gconstpointer host) {
    return ab_recorder_is_on(((const AbHost *)host)->recorder) ? AB_TICKS_ALL : AB_TICKS_NONE;
}

static void describe(gpointer self, JsonBuilder *json) {
    const AbHost *host = self;
    ab_recorder_describe(host->recorder, json);
    ab_json_add_int(json, "recordings_damaged", ab_recorder_loss_count(host->recorder));
}

const AbPortGroupClass ab_recording_group = {
    .create = create,
    .commit = commit,
    .start = start,
    .listener.event = on_event,
    .need_ticks = need_ticks,
    .describe = describe,
};
