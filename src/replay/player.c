#include "animblend/replay/player.h"

#include "animblend/control/face_driver.h"
#include "animblend/control/greta_driver.h"
#include "animblend/import/json.h"
#include "animblend/link/thrift.h"
#include "animblend/net/osc.h"
#include "replay/player_notices.h"

struct AbPlayer {
    AbScene *scene;
    AbInputs *inputs;
    AbPlayerNotices *notices; /* NULL if the recording has its own */
    gboolean told_of_stranger;
};

AbPlayer *ab_player_new(AbScene *scene, AbInputs *inputs) {
    const AbInputsSummary *summary = ab_inputs_summary(inputs);
    AbPlayer *player = g_new(AbPlayer, 1);
    *player = (AbPlayer){.scene = scene, .inputs = inputs};
    if (!summary->has_notices) {
        player->notices = ab_player_notices_new(scene, summary->has_commands);
    }
    return player;
}

void ab_player_free(AbPlayer *player) {
    if (player) {
        g_clear_pointer(&player->notices, ab_player_notices_free);
        g_free(player);
    }
}

static const AbCharacterView *find_character(AbPlayer *player, const AbRecord *record) {
    int count = ab_blueprint_character_count(ab_scene_blueprint(player->scene));
    if (record->character < count) {
        return ab_scene_configured_character(player->scene, record->character);
    }
    if (!player->told_of_stranger) {
        player->told_of_stranger = TRUE;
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

static void play_thrift(AbPlayer *player, const AbRecord *record) {
    const AbCharacterView *character = find_character(player, record);
    AbGretaMessage *message =
        character && ab_record_is_from_greta(record) ? decode_message(record) : NULL;
    if (character && player->notices) {
        ab_player_notices_see_traffic(player->notices, character, record, message != NULL);
    }
    if (message) {
        ab_greta_driver_receive(ab_scene_greta(player->scene, character), record->time_us, message);
    }
}

static gboolean run_command(AbPlayer *player, gint64 time_us, const AbCommand *command,
                            GError **error) {
    AbOutcome outcome = {0};
    if (!ab_scene_command(player->scene, time_us, command, &outcome, error)) {
        return FALSE;
    }
    return outcome.action != AB_ACTION_FML || !player->notices ||
           ab_player_notices_see_fml(player->notices, outcome.character, time_us, command, error);
}

static void play_commands(AbPlayer *player, const AbRecord *record) {
    g_autoptr(AbOscPacket) packet = decode_packet(record);
    for (int i = 0; packet && i < packet->count; i++) {
        g_autoptr(GError) error = NULL;
        if (!run_command(player, record->time_us, &packet->commands[i], &error)) {
            ab_record_report(record, "%s: %s", packet->commands[i].address, error->message);
        }
    }
}

static void play_face(AbPlayer *player, const AbRecord *record) {
    const AbCharacterView *character = find_character(player, record);
    g_autoptr(AbOscPacket) packet = character ? decode_packet(record) : NULL;
    for (int i = 0; packet && i < packet->count; i++) {
        ab_face_driver_receive(ab_scene_face(player->scene, character), record->time_us,
                               &packet->commands[i]);
    }
}

static gboolean reload(AbPlayer *player, gint64 time_us, const char *text, const char *folder,
                       GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autofree char *path = g_build_filename(folder, "(recorded configuration)", NULL);
    AbConfig *config = ab_config_parse(bytes, path, error);
    if (!config) {
        return FALSE;
    }
    const AbBlueprintOptions options = {.previous = ab_scene_blueprint(player->scene)};
    config->rate = ab_blueprint_config(options.previous)->rate;
    g_autoptr(AbBlueprint) blueprint = ab_blueprint_new(config, &options, error);
    if (blueprint) {
        ab_scene_reload(player->scene, time_us, blueprint);
    }
    return blueprint != NULL;
}

/* Objects of a kind that this version does not know are skipped. */
static void play_json(AbPlayer *player, const AbRecord *record) {
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) root = ab_json_parse(g_bytes_get_data(record->bytes, NULL),
                                             g_bytes_get_size(record->bytes), &error);
    const char *configuration = ab_json_text(ab_json_get(root, "reload"), NULL);
    AbGretaNotice notice;
    if (configuration) {
        reload(player, record->time_us, configuration,
               ab_json_text(ab_json_get(root, "folder"), "."), &error);
    } else if (root && JSON_NODE_HOLDS_OBJECT(root) &&
               ab_greta_notice_read(json_node_get_object(root), &notice)) {
        const AbCharacterView *character = find_character(player, record);
        if (character) {
            ab_greta_driver_notify(ab_scene_greta(player->scene, character), record->time_us,
                                   &notice, &error);
        }
    }
    if (error) {
        ab_record_report(record, "channel %d: %s", record->channel, error->message);
    }
}

static void play(AbPlayer *player, const AbRecord *record) {
    switch (record->channel) {
    case AB_RECORD_FAP:
    case AB_RECORD_BAP:
    case AB_RECORD_AUDIO:
    case AB_RECORD_COMMAND:
    case AB_RECORD_COMMAND | AB_RECORD_OURS:
        play_thrift(player, record);
        break;
    case AB_RECORD_OSC:
        play_commands(player, record);
        break;
    case AB_RECORD_FACE:
        play_face(player, record);
        break;
    case AB_RECORD_JSON:
        play_json(player, record);
        break;
    default:
        break;
    }
}

gboolean ab_player_feed(AbPlayer *player, gint64 time_us, GError **error) {
    const AbRecord *record = NULL;
    while ((record = ab_inputs_peek(player->inputs)) && record->time_us <= time_us) {
        play(player, record);
        if (!ab_inputs_advance(player->inputs, error)) {
            return FALSE;
        }
    }
    if (player->notices) {
        ab_player_notices_see_time(player->notices, time_us);
    }
    return TRUE;
}

gboolean ab_player_feed_exact(AbPlayer *player, gint64 *end_us, GError **error) {
    gint64 first = G_MAXINT32;
    gint64 last = G_MININT32;
    for (const AbRecord *record = NULL; (record = ab_inputs_peek(player->inputs));) {
        const AbCharacterView *character =
            ab_record_is_from_greta(record) ? find_character(player, record) : NULL;
        AbGretaMessage *message = character ? decode_message(record) : NULL;
        for (int i = 0; message && i < message->frame_count; i++) {
            first = MIN(first, message->frames[i].number);
            last = MAX(last, message->frames[i].number);
        }
        if (message) {
            ab_greta_driver_receive(ab_scene_greta(player->scene, character), 0, message);
        }
        if (!ab_inputs_advance(player->inputs, error)) {
            return FALSE;
        }
    }
    *end_us = MAX(last - first, 0) * AB_MPEG4_FRAME_US;
    return TRUE;
}
