#include "animblend/replay/playback.h"

#include "animblend/control/face_driver.h"
#include "animblend/control/greta_driver.h"
#include "animblend/import/json.h"
#include "animblend/link/thrift.h"
#include "animblend/net/osc.h"
#include "replay/playback_notices.h"

struct AbPlayback {
    AbScene *scene;
    AbInputs *inputs;
    AbPlaybackNotices *notices; /* NULL if the recording has its own */
    gboolean told_of_stranger;
};

AbPlayback *ab_playback_new(AbScene *scene, AbInputs *inputs) {
    const AbInputsSummary *summary = ab_inputs_summary(inputs);
    AbPlayback *playback = g_new(AbPlayback, 1);
    *playback = (AbPlayback){.scene = scene, .inputs = inputs};
    if (!summary->has_notices) {
        playback->notices = ab_playback_notices_new(scene, summary->has_commands);
    }
    return playback;
}

void ab_playback_free(AbPlayback *playback) {
    if (playback) {
        g_clear_pointer(&playback->notices, ab_playback_notices_free);
        g_free(playback);
    }
}

static const AbCharacterView *find_character(AbPlayback *playback, const AbRecord *record) {
    int count = ab_blueprint_character_count(ab_scene_blueprint(playback->scene));
    if (record->character < count) {
        return ab_scene_configured_character(playback->scene, record->character);
    }
    if (!playback->told_of_stranger) {
        playback->told_of_stranger = TRUE;
        ab_record_report(record,
                         "skipping character number %d, as the scene has only %d; give the "
                         "--config that was recorded with",
                         record->character + 1, count);
    }
    return NULL;
}

/* NULL for a heartbeat, and for what cannot be decoded. */
static AbGretaMessage *decode_message(const AbRecord *record) {
    AbGretaMessage *message = NULL;
    g_autoptr(GError) error = NULL;
    if (!ab_thrift_decode(record->bytes, record->channel, AB_THRIFT_FIXED_LAYOUT, &message,
                          &error)) {
        ab_record_report(record, "channel %d: %s", record->channel, error->message);
    }
    return message;
}

static AbOscPacket *decode_packet(const AbRecord *record) {
    g_autoptr(GError) error = NULL;
    AbOscPacket *packet = ab_osc_decode(record->bytes, &error);
    if (!packet) {
        ab_record_report(record, "channel %d: %s", record->channel, error->message);
    }
    return packet;
}

static void play_thrift(AbPlayback *playback, const AbRecord *record) {
    const AbCharacterView *character = find_character(playback, record);
    AbGretaMessage *message =
        character && ab_record_is_from_greta(record) ? decode_message(record) : NULL;
    if (character && playback->notices) {
        ab_playback_notices_see_traffic(playback->notices, character, record, message != NULL);
    }
    if (message) {
        ab_greta_driver_receive(
            ab_scene_controller(playback->scene, character, &AB_GRETA_CONTROLLER), record->time_us,
            message);
    }
}

static gboolean run_command(AbPlayback *playback, gint64 time_us, const AbCommand *command,
                            GError **error) {
    AbOutcome outcome = {0};
    if (!ab_scene_command(playback->scene, time_us, command, &outcome, error)) {
        return FALSE;
    }
    return outcome.action != AB_ACTION_FML || !playback->notices ||
           ab_playback_notices_see_fml(playback->notices, outcome.character, time_us, command,
                                       error);
}

static void play_commands(AbPlayback *playback, const AbRecord *record) {
    g_autoptr(AbOscPacket) packet = decode_packet(record);
    for (int i = 0; packet && i < packet->count; i++) {
        g_autoptr(GError) error = NULL;
        if (!run_command(playback, record->time_us, &packet->commands[i], &error)) {
            ab_record_report(record, "%s: %s", packet->commands[i].address, error->message);
        }
    }
}

static void play_face(AbPlayback *playback, const AbRecord *record) {
    const AbCharacterView *character = find_character(playback, record);
    g_autoptr(AbOscPacket) packet = character ? decode_packet(record) : NULL;
    for (int i = 0; packet && i < packet->count; i++) {
        ab_face_driver_receive(ab_scene_controller(playback->scene, character, &AB_FACE_CONTROLLER),
                               record->time_us, &packet->commands[i]);
    }
}

static gboolean reload(AbPlayback *playback, gint64 time_us, const char *text, const char *folder,
                       GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autofree char *path = g_build_filename(folder, "(recorded configuration)", NULL);
    AbConfig *config = ab_config_parse(bytes, path, error);
    if (!config) {
        return FALSE;
    }
    const AbBlueprintOptions options = {.previous = ab_scene_blueprint(playback->scene)};
    config->rate = ab_blueprint_config(options.previous)->rate;
    g_autoptr(AbBlueprint) blueprint = ab_blueprint_new(config, &options, error);
    if (blueprint) {
        ab_scene_reload(playback->scene, time_us, blueprint);
    }
    return blueprint != NULL;
}

/* Objects of a kind that this version does not know are skipped. */
static void play_json(AbPlayback *playback, const AbRecord *record) {
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) root = ab_json_parse(g_bytes_get_data(record->bytes, NULL),
                                             g_bytes_get_size(record->bytes), &error);
    const char *configuration = ab_json_text(ab_json_get(root, "reload"), NULL);
    AbGretaNotice notice;
    if (configuration) {
        reload(playback, record->time_us, configuration,
               ab_json_text(ab_json_get(root, "folder"), "."), &error);
    } else if (root && JSON_NODE_HOLDS_OBJECT(root) &&
               ab_greta_notice_read(json_node_get_object(root), &notice)) {
        const AbCharacterView *character = find_character(playback, record);
        if (character) {
            ab_greta_driver_notify(
                ab_scene_controller(playback->scene, character, &AB_GRETA_CONTROLLER),
                record->time_us, &notice, &error);
        }
    }
    if (error) {
        ab_record_report(record, "channel %d: %s", record->channel, error->message);
    }
}

static void play(AbPlayback *playback, const AbRecord *record) {
    switch (record->channel) {
    case AB_RECORD_FAP:
    case AB_RECORD_BAP:
    case AB_RECORD_AUDIO:
    case AB_RECORD_COMMAND:
    case AB_RECORD_COMMAND | AB_RECORD_OURS:
        play_thrift(playback, record);
        break;
    case AB_RECORD_OSC:
        play_commands(playback, record);
        break;
    case AB_RECORD_FACE:
        play_face(playback, record);
        break;
    case AB_RECORD_JSON:
        play_json(playback, record);
        break;
    default:
        break;
    }
}

gboolean ab_playback_feed(AbPlayback *playback, gint64 time_us, GError **error) {
    const AbRecord *record = NULL;
    while ((record = ab_inputs_peek(playback->inputs)) && record->time_us <= time_us) {
        play(playback, record);
        if (!ab_inputs_advance(playback->inputs, error)) {
            return FALSE;
        }
    }
    if (playback->notices) {
        ab_playback_notices_see_time(playback->notices, time_us);
    }
    return TRUE;
}

gboolean ab_playback_feed_exact(AbPlayback *playback, gint64 *end_us, GError **error) {
    gint64 first = G_MAXINT32;
    gint64 last = G_MININT32;
    for (const AbRecord *record = NULL; (record = ab_inputs_peek(playback->inputs));) {
        const AbCharacterView *character =
            ab_record_is_from_greta(record) ? find_character(playback, record) : NULL;
        AbGretaMessage *message = character ? decode_message(record) : NULL;
        for (int i = 0; message && i < message->frame_count; i++) {
            first = MIN(first, message->frames[i].number);
            last = MAX(last, message->frames[i].number);
        }
        if (message) {
            ab_greta_driver_receive(
                ab_scene_controller(playback->scene, character, &AB_GRETA_CONTROLLER), 0, message);
        }
        if (!ab_inputs_advance(playback->inputs, error)) {
            return FALSE;
        }
    }
    *end_us = MAX(last - first, 0) * AB_MPEG4_FRAME_US;
    return TRUE;
}
