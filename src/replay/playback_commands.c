/* Commands and face tracking, and the part of a command that the daemon does outside the engine. */
#include <string.h>

#include "animblend/control/face_driver.h"
#include "replay/playback_state.h"

#define CUE_ADDRESS "/cue/"
#define CUE_SENDER "cue "

/* Notes the cue that a command starts, if it does. */
static void note_cue(AbPlayback *playback, const AbCommand *command, gboolean served) {
    if (!g_str_has_prefix(command->address, CUE_ADDRESS) ||
        (command->argument_count > 0 && command->arguments[0].number == 0)) {
        return;
    }
    const char *encoded = command->address + strlen(CUE_ADDRESS);
    char *name = g_uri_unescape_string(encoded, NULL);
    g_hash_table_insert(playback->cues, name ? name : g_strdup(encoded), GINT_TO_POINTER(served));
}

static gboolean needs_serving(const AbPlayback *playback, const char *cue) {
    return !playback->by_daemon || g_hash_table_lookup(playback->cues, cue);
}

static gboolean serve(AbPlayback *playback, gint64 time_us, const AbCommand *command,
                      const AbOutcome *outcome, GError **error) {
    if (ab_speech_takes(outcome)) {
        return ab_speech_link_serve_now(playback->speech, time_us, command, outcome, error);
    }
    return outcome->action != AB_ACTION_FML ||
           ab_playback_notices_see_fml(playback->notices, outcome->character, time_us, command,
                                       error);
}

static gboolean run(AbPlayback *playback, gint64 time_us, const AbCommand *command, gboolean served,
                    GError **error) {
    note_cue(playback, command, served);
    if (playback->options.follows && g_str_has_prefix(command->address, CUE_ADDRESS)) {
        return TRUE;
    }
    AbOutcome outcome = {0};
    return ab_scene_command(playback->scene, time_us, command, &outcome, error) &&
           (!served || serve(playback, time_us, command, &outcome, error));
}

gboolean ab_playback_run(AbPlayback *playback, gint64 time_us, const AbCommand *command,
                         const char *cue, GError **error) {
    gboolean served = !cue || needs_serving(playback, cue);
    return run(playback, time_us, command, served, error) &&
           (served || ab_playback_feed_line(playback, time_us, error));
}

gboolean ab_playback_serve_cue(AbPlayback *playback, const AbCued *cued, GError **error) {
    gboolean served = needs_serving(playback, cued->cue);
    note_cue(playback, cued->command, served);
    return served ? serve(playback, cued->time_us, cued->command, cued->outcome, error)
                  : ab_playback_feed_line(playback, cued->time_us, error);
}

static void track_face(AbPlayback *playback, const AbRecord *record, int index,
                       const AbCommand *message) {
    const AbCharacterView *character = ab_playback_character(playback, record, index);
    if (character) {
        ab_face_driver_receive(ab_scene_controller(playback->scene, character, &AB_FACE_CONTROLLER),
                               record->time_us, message);
    }
}

static void play_command(AbPlayback *playback, const AbRecord *record, const AbCommand *command) {
    g_autoptr(GError) error = NULL;
    if (!run(playback, record->time_us, command, !playback->by_daemon, &error) &&
        !playback->options.follows) {
        playback->refusals += !g_str_equal(command->address, "/error"); /* which has no answer */
        ab_inputs_report(record->time_us, "%s: %s", command->address, error->message);
    }
    if (playback->options.on_command) {
        playback->options.on_command(record->time_us, command, error, playback->options.data);
    }
}

/* A cue that began before the recording did is played from its records instead. */
gboolean ab_playback_is_own_line(const AbPlayback *playback, const AbRecord *record) {
    const char *sender = playback->sender ? playback->sender : "";
    return record->channel == AB_RECORD_CUED && g_str_has_prefix(sender, CUE_SENDER) &&
           g_hash_table_contains(playback->cues, sender + strlen(CUE_SENDER));
}

static void play_message(AbPlayback *playback, const AbRecord *record, const AbCommand *message) {
    if (record->channel == AB_RECORD_FACE) {
        track_face(playback, record, record->character, message);
    } else if (record->channel == AB_RECORD_SETTING) {
        run(playback, record->time_us, message, FALSE, NULL); /* what it names may have gone */
    } else if (record->channel == AB_RECORD_ANSWER) {
        playback->recorded_refusals += g_str_equal(message->address, "/error");
    } else if (ab_playback_is_own_line(playback, record)) {
        note_cue(playback, message, FALSE);
    } else if (ab_osc_is_face_address(message->address)) {
        track_face(playback, record, 0, message);
    } else {
        play_command(playback, record, message);
    }
}

void ab_playback_play_osc(AbPlayback *playback, const AbRecord *record) {
    if (record->channel == AB_RECORD_SENDER) {
        g_free(playback->sender);
        playback->sender = ab_record_text(record);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(AbOscPacket) packet = ab_osc_decode(record->bytes, &error);
    if (!packet) {
        ab_playback_lose(playback, record, error);
    }
    for (int i = 0; packet && i < packet->count; i++) {
        play_message(playback, record, &packet->commands[i]);
    }
}
