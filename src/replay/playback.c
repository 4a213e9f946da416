#include "animblend/base/error.h"
#include "animblend/control/greta_driver.h"
#include "animblend/import/json.h"
#include "animblend/link/speech_record.h"
#include "animblend/link/thrift.h"
#include "replay/playback_state.h"

/* A recording that opens with GRETA's traffic had that GRETA from the start, as a daemon's
 * character has its <greta>. The hands take care from then on. */
static void bind_first_greta(AbScene *scene, const AbRecord *first) {
    if (first && (first->channel & ~AB_RECORD_OURS) <= AB_RECORD_COMMAND) {
        const AbCharacterView *character = ab_scene_configured_character(scene, first->character);
        if (character) {
            ab_scene_controller(scene, character, &AB_GRETA_CONTROLLER);
        }
    }
}

AbPlayback *ab_playback_new(AbScene *scene, AbInputs *inputs) {
    const AbInputsSummary *summary = ab_inputs_summary(inputs);
    AbPlayback *playback = g_new(AbPlayback, 1);
    *playback = (AbPlayback){
        .scene = scene,
        .inputs = inputs,
        .by_daemon = summary->has_notices,
        .notices = ab_playback_notices_new(scene, summary->has_commands && !summary->has_notices),
        .speech = ab_speech_link_new(scene, NULL, NULL),
        .cues = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    bind_first_greta(scene, ab_inputs_peek(inputs));
    return playback;
}

void ab_playback_set_options(AbPlayback *playback, const AbPlaybackOptions *options) {
    playback->options = *options;
}

void ab_playback_free(AbPlayback *playback) {
    if (playback) {
        ab_playback_notices_free(playback->notices);
        ab_speech_link_free(playback->speech);
        g_hash_table_unref(playback->cues);
        g_free(playback->sender);
        g_free(playback);
    }
}

void ab_playback_lose(AbPlayback *playback, const AbRecord *record, const GError *cause) {
    playback->losses++;
    if (!playback->options.follows) {
        ab_inputs_report(record->time_us, "channel %d: %s", record->channel, cause->message);
    }
}

/* A refusal is a loss only if the daemon accepted the command, which older ones did not record. */
guint ab_playback_loss_count(const AbPlayback *playback) {
    gboolean has_answers = ab_inputs_summary(playback->inputs)->scenes->len > 0;
    return playback->losses + (has_answers && playback->refusals > playback->recorded_refusals
                                   ? playback->refusals - playback->recorded_refusals
                                   : 0);
}

const AbCharacterView *ab_playback_character(AbPlayback *playback, const AbRecord *record,
                                             int index) {
    const char *name = ab_inputs_character_name(playback->inputs, index);
    if (name) {
        return ab_scene_find_character(playback->scene, name);
    }
    int count = ab_blueprint_character_count(ab_scene_blueprint(playback->scene));
    if (index >= count && !playback->told_of_stranger) {
        playback->told_of_stranger = TRUE;
        g_autoptr(GError) error = NULL;
        ab_error_set(&error, AB_ERROR_UNKNOWN,
                     "skipping character number %d, as the scene has only %d; give the --config "
                     "that was recorded with",
                     index + 1, count);
        ab_playback_lose(playback, record, error);
    }
    return ab_scene_configured_character(playback->scene, index);
}

static const AbCharacterView *character_of(AbPlayback *playback, const AbRecord *record) {
    return ab_playback_character(playback, record, record->character);
}

static AbGretaDriver *greta_of(const AbPlayback *playback, const AbCharacterView *character) {
    return ab_scene_controller(playback->scene, character, &AB_GRETA_CONTROLLER);
}

/* NULL for a heartbeat, and for what cannot be decoded. */
static AbGretaMessage *decode_message(AbPlayback *playback, const AbRecord *record) {
    AbGretaMessage *message = NULL;
    g_autoptr(GError) error = NULL;
    if (!ab_thrift_decode(record->bytes, record->channel, AB_THRIFT_FIXED_LAYOUT, &message,
                          &error)) {
        ab_playback_lose(playback, record, error);
    }
    return message;
}

static void play_thrift(AbPlayback *playback, const AbRecord *record) {
    const AbCharacterView *character = character_of(playback, record);
    AbGretaMessage *message =
        character && ab_record_is_from_greta(record) ? decode_message(playback, record) : NULL;
    if (character && !playback->by_daemon) {
        ab_playback_notices_see_traffic(playback->notices, character, record, message != NULL);
    }
    if (message) {
        ab_greta_driver_receive(greta_of(playback, character), record->time_us, message);
    }
}

static void play_speech(AbPlayback *playback, const AbRecord *record) {
    g_autoptr(GError) error = NULL;
    if (!ab_speech_record_play(playback->scene, character_of(playback, record), record, &error)) {
        ab_playback_lose(playback, record, error);
    }
}

static void reload(AbPlayback *playback, gint64 time_us, const AbRecordedScene *recorded,
                   GError **error) {
    const AbSceneChoice *choice = playback->options.choice;
    AbConfig *config =
        ab_scene_choice_reload(choice ? choice : &(AbSceneChoice){0}, recorded, error);
    const AbBlueprintOptions options = {.previous = ab_scene_blueprint(playback->scene)};
    if (config) {
        config->rate = ab_blueprint_config(options.previous)->rate;
    }
    g_autoptr(AbBlueprint) blueprint = config ? ab_blueprint_new(config, &options, error) : NULL;
    if (blueprint) {
        ab_scene_reload(playback->scene, time_us, blueprint);
    } else {
        g_prefix_error(error, "a reload is lost, and the scene stays as it was: ");
    }
}

static void notify(AbPlayback *playback, const AbRecord *record, const AbGretaNotice *notice) {
    const AbCharacterView *character = character_of(playback, record);
    if (character) { /* one that the engine refuses, it also refused when it was recorded */
        ab_greta_driver_notify(greta_of(playback, character), record->time_us, notice, NULL);
    }
}

/* Objects of a kind that this version does not know are skipped. */
static void play_json(AbPlayback *playback, const AbRecord *record) {
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) root = ab_record_json(record, &error);
    const char *cue = ab_json_text(ab_json_get(root, "cue"), NULL);
    AbGretaNotice notice;
    if (ab_json_text(ab_json_get(root, AB_RECORDED_RELOAD), NULL)) {
        g_autoptr(AbRecordedScene) recorded = ab_recorded_scene_read(record, AB_RECORDED_RELOAD);
        reload(playback, record->time_us, recorded, &error);
    } else if (cue) {
        ab_scene_fail_cue(playback->scene, record->time_us, cue,
                          ab_json_text(ab_json_get(root, "failed"), ""));
    } else if (!ab_record_tells_of_lack(root, &error) && root && JSON_NODE_HOLDS_OBJECT(root) &&
               ab_greta_notice_read(json_node_get_object(root), &notice)) {
        notify(playback, record, &notice);
    }
    if (error) {
        ab_playback_lose(playback, record, error);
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
    case AB_RECORD_FACE:
    case AB_RECORD_SENDER:
    case AB_RECORD_SETTING:
    case AB_RECORD_ANSWER:
    case AB_RECORD_CUED:
        ab_playback_play_osc(playback, record);
        break;
    case AB_RECORD_SPEECH:
        play_speech(playback, record);
        break;
    case AB_RECORD_JSON:
        play_json(playback, record);
        break;
    default:
        break;
    }
}

/* It passes only that many of the cues' lines of this very tick: what follows one came of it, and
 * waits until the engine has run it. */
static gboolean feed(AbPlayback *playback, gint64 time_us, int lines, GError **error) {
    const AbRecord *record = NULL;
    while ((record = ab_inputs_peek(playback->inputs)) && record->time_us <= time_us) {
        if (record->time_us == time_us && ab_playback_is_own_line(playback, record) &&
            lines-- == 0) {
            break;
        }
        play(playback, record);
        if (!ab_inputs_advance(playback->inputs, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ab_playback_feed_line(AbPlayback *playback, gint64 time_us, GError **error) {
    return feed(playback, time_us, 1, error);
}

gboolean ab_playback_feed(AbPlayback *playback, gint64 time_us, GError **error) {
    if (!feed(playback, time_us, 0, error)) {
        return FALSE;
    }
    ab_speech_link_sweep(playback->speech);
    if (!playback->by_daemon) {
        ab_playback_notices_see_time(playback->notices, time_us);
    }
    return TRUE;
}

gboolean ab_playback_feed_exact(AbPlayback *playback, gint64 *end_us, GError **error) {
    *end_us = 0;
    for (const AbRecord *record = NULL; (record = ab_inputs_peek(playback->inputs));) {
        const AbCharacterView *character =
            ab_record_is_from_greta(record) ? character_of(playback, record) : NULL;
        AbGretaMessage *message = character ? decode_message(playback, record) : NULL;
        if (message) {
            AbGretaDriver *driver = greta_of(playback, character);
            ab_greta_driver_receive(driver, 0, message);
            *end_us = MAX(*end_us, ab_greta_driver_exact_length_us(driver));
        }
        if (!ab_inputs_advance(playback->inputs, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
