/* Starts the host's recorder, and records events and reloads. The router and the other
 * groups add their own inputs. */
#include "animblend/base/json.h"
#include "animblend/control/body.h"
#include "animblend/control/greta_driver.h"
#include "animblend/link/speech_record.h"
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

/* It only takes note. */
static gboolean serve(gpointer self, const AbHostCall *call, G_GNUC_UNUSED AbReply *reply) {
    ab_recorder_see_command(((AbHost *)self)->recorder, call->command, call->outcome);
    return FALSE;
}

static gboolean is_on_the_move(const AbCharacterView *character) {
    gconstpointer body = ab_character_controller(character, &AB_BODY_CONTROLLER);
    return body && !AB_BODY_CONTROLLER.is_quiet(body);
}

static gboolean speaks_by_greta(const AbCharacterView *character) {
    const AbGretaDriver *driver = ab_character_controller(character, &AB_GRETA_CONTROLLER);
    return driver && ab_greta_session_speaks_before(ab_greta_driver_session(driver), G_MAXUINT64);
}

/* What is under way goes into the new recording if it can, and is else named there as lost. */
static void record_state(gpointer self, gint64 time_us) {
    const AbHost *host = self;
    ab_speech_record_add_open(host->recorder, host->scene, time_us);
    for (int i = 0; i < ab_scene_character_count(host->scene); i++) {
        const AbCharacterView *character = ab_scene_character(host->scene, i);
        if (is_on_the_move(character)) {
            ab_recorder_add_lack(host->recorder, time_us, character->name,
                                 "walking, turning, sitting down or getting up");
        }
        if (speaks_by_greta(character)) {
            ab_recorder_add_lack(host->recorder, time_us, character->name, "speaking by GRETA");
        }
    }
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
    .serve = serve,
    .record_state = record_state,
    .listener.event = on_event,
    .need_ticks = need_ticks,
    .describe = describe,
};
