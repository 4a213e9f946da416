#include "animblend/replay/replayer.h"

#include "animblend/base/error.h"
#include "animblend/base/xml.h"
#include "animblend/import/json.h"
#include "animblend/link/pause.h"
#include "animblend/link/thrift.h"
#include "animblend/link/thrift_client.h"
#include "animblend/net/recorder.h"
#include "replay/script_sender.h"

#define REPLY_TIMEOUT_US (10 * G_TIME_SPAN_SECOND)
/* After the last record. The daemon plays a little behind, and would take closed connections for a
 * lost GRETA. */
#define LINGER_US G_TIME_SPAN_SECOND

typedef struct {
    AbThriftClient *streams[AB_GRETA_AUDIO + 1];
    GSocketConnection *face;
} Connections;

typedef struct {
    AbInputs *inputs;
    const AbReplayOptions *options;
    Connections *characters;
    AbOscClient *osc;
    JsonNode *status; /* the daemon's, if a `say` has needed it */
    guint refusals, recorded_refusals;
    gint64 shift_frames; /* of GRETA's clock, in this pass of a loop */
    gboolean is_hushed;  /* in this pass */
    gboolean told_of_skipping;
    gboolean speech_has_cause; /* a command has come, or speech without one was reported */
    guint losses;
} Replayer;

static void replayer_clear(Replayer *replayer) {
    for (int i = 0; i < replayer->options->character_count; i++) {
        for (int stream = AB_GRETA_FAP; stream <= AB_GRETA_AUDIO; stream++) {
            ab_thrift_client_free(replayer->characters[i].streams[stream]);
        }
        g_clear_object(&replayer->characters[i].face);
    }
    g_free(replayer->characters);
    g_clear_pointer(&replayer->osc, ab_osc_client_free);
    g_clear_pointer(&replayer->status, json_node_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replayer, replayer_clear)

/* Gives TRUE, since playing goes on. */
static gboolean lose(Replayer *replayer, const AbRecord *record, const GError *cause) {
    ab_inputs_report(record->time_us, "channel %d: %s", record->channel, cause->message);
    replayer->losses++;
    return TRUE;
}

/* Of the options' characters, the one that an index in the present recording stands for; or -1. */
static int find_character(const Replayer *replayer, int index) {
    const AbReplayOptions *options = replayer->options;
    const char *name = ab_inputs_character_name(replayer->inputs, index);
    if (!name || !options->characters[0].name) {
        return index < options->character_count ? index : -1;
    }
    int found = options->character_count - 1;
    while (found >= 0 && !g_str_equal(options->characters[found].name, name)) {
        found--;
    }
    return found;
}

/* --- GRETA's part --- */

/* Ids end in a counter or in the clock, so a request that is played again needs another. */
static void shift_id(char **id, gint64 shift_ms) {
    g_autofree char *old = *id;
    gsize stem = strlen(old);
    while (stem > 0 && g_ascii_isdigit(old[stem - 1])) {
        stem--;
    }
    guint64 number = g_ascii_strtoull(old + stem, NULL, 10) + shift_ms;
    *id = old[stem] ? g_strdup_printf("%.*s%" G_GUINT64_FORMAT, (int)stem, old, number)
                    : g_strdup(old);
}

/* Unsigned, because a recording can hold any number. */
static gint64 add_wrapping(gint64 a, gint64 b) {
    return (gint64)((guint64)a + (guint64)b);
}

static void shift_message(AbGretaMessage *message, gint64 frames) {
    gint64 shift_ms = frames * AB_MPEG4_FRAME_US / G_TIME_SPAN_MILLISECOND;
    shift_id(&message->id, shift_ms);
    message->time =
        add_wrapping(message->time, message->stream == AB_GRETA_AUDIO ? frames : shift_ms);
    for (int i = 0; i < message->frame_count; i++) {
        message->frames[i].number = (gint32)(message->frames[i].number + frames);
    }
    if (message->first_frame >= 0 && message->last_frame >= 0) {
        message->first_frame = add_wrapping(message->first_frame, frames);
        message->last_frame = add_wrapping(message->last_frame, frames);
    }
}

/* What GRETA would push: the recorded bytes, unless they were pulled or the clock has moved on. */
static GBytes *make_call(const Replayer *replayer, const AbRecord *record, GError **error) {
    if (replayer->is_hushed) {
        return ab_thrift_encode_heartbeat();
    }
    g_autoptr(AbGretaMessage) message = NULL;
    if (!ab_thrift_decode(record->bytes, record->channel, AB_THRIFT_FIXED_LAYOUT, &message,
                          error)) {
        return NULL;
    }
    if (replayer->shift_frames == 0 && ab_thrift_is_call(record->bytes)) {
        return g_bytes_ref(record->bytes);
    }
    if (message && replayer->shift_frames != 0) {
        shift_message(message, replayer->shift_frames);
    }
    return message ? ab_thrift_encode_message(message) : ab_thrift_encode_heartbeat();
}

static gboolean push(Replayer *replayer, const AbRecord *record, int character, int port,
                     GError **error) {
    g_autoptr(GError) fault = NULL;
    replayer->is_hushed |= replayer->options->hush && g_atomic_int_get(replayer->options->hush);
    g_autoptr(GBytes) call = make_call(replayer, record, &fault);
    if (!call) {
        return lose(replayer, record, fault);
    }
    AbThriftClient **client = &replayer->characters[character].streams[record->channel];
    if (!*client) {
        *client = ab_thrift_client_connect(replayer->options->host, port,
                                           replayer->options->cancellable, error);
    }
    g_auto(AbThriftReply) reply = {0};
    return *client &&
           ab_thrift_client_call(*client, &(AbThriftCall){call, REPLY_TIMEOUT_US, record->channel},
                                 &reply, error);
}

/* --- OSC --- */

static void report_refusals(Replayer *replayer) {
    for (AbOscPacket *answer = NULL;
         replayer->osc && (answer = ab_osc_client_receive(replayer->osc, 0, NULL));
         ab_osc_packet_free(answer)) {
        if (g_str_equal(answer->commands->address, "/error")) {
            replayer->refusals++;
            g_printerr("animblend: %s: %s\n", ab_osc_text(answer->commands, 0),
                       ab_osc_text(answer->commands, 1));
        }
    }
}

/* A refusal is a loss only if the daemon once accepted the command, which older ones did not say.
 */
static gboolean has_lost_commands(const Replayer *replayer) {
    return ab_inputs_summary(replayer->inputs)->scenes->len > 0 &&
           replayer->refusals > replayer->recorded_refusals;
}

static gboolean has_voice(Replayer *replayer, const char *address) {
    if (!replayer->status) {
        const AbReplayOptions *options = replayer->options;
        g_autoptr(AbOscClient) client = ab_osc_client_new(options->host, options->osc_port, NULL);
        replayer->status = client ? ab_replay_fetch_status(client, NULL) : NULL;
    }
    g_auto(GStrv) steps = g_strsplit(address, "/", -1);
    g_autofree char *name = g_uri_unescape_string(steps[2], NULL);
    JsonNode *voices = ab_json_get(replayer->status, "voices");
    for (int i = 0; i < ab_json_length(voices); i++) {
        if (g_str_equal(ab_json_text(ab_json_get(ab_json_at(voices, i), "character"), ""),
                        name ? name : steps[2])) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean asks_greta(Replayer *replayer, const AbCommandRow *row, const char *address) {
    return row->action == AB_ACTION_FML ||
           (g_str_equal(row->info.address, "/character/C/say") && !has_voice(replayer, address));
}

/* Where GRETA's answer to a request is in the recording, asking GRETA again would play it twice.
 * And /record would move the very recordings of the study aside. */
static gboolean is_left_out(Replayer *replayer, const AbCommand *command) {
    const AbCommandRow *row = ab_command_row(command->address);
    return row && (g_str_equal(row->info.address, "/record") ||
                   (ab_inputs_summary(replayer->inputs)->has_frames &&
                    asks_greta(replayer, row, command->address)));
}

static GBytes *select_commands(Replayer *replayer, const AbOscPacket *packet) {
    g_autoptr(GByteArray) bundle = g_byte_array_new();
    ab_osc_bundle_begin(bundle);
    gboolean changed = FALSE;
    for (int i = 0; i < packet->count; i++) {
        if (is_left_out(replayer, &packet->commands[i])) {
            changed = TRUE;
        } else {
            g_autoptr(GBytes) message = ab_osc_encode(&packet->commands[i]);
            ab_osc_bundle_add(bundle, message);
        }
    }
    return changed ? g_byte_array_free_to_bytes(g_steal_pointer(&bundle))
                   : g_bytes_ref(packet->bytes);
}

static gboolean send_commands(Replayer *replayer, const AbRecord *record, GError **error) {
    g_autoptr(GError) fault = NULL;
    g_autoptr(AbOscPacket) packet = ab_osc_decode(record->bytes, &fault);
    if (!packet) {
        return lose(replayer, record, fault);
    }
    if (!replayer->osc) {
        replayer->osc =
            ab_osc_client_new(replayer->options->host, replayer->options->osc_port, error);
    }
    g_autoptr(GBytes) bytes = select_commands(replayer, packet);
    return replayer->osc && ab_osc_client_send(replayer->osc, bytes, error);
}

static gboolean send_face(Replayer *replayer, const AbRecord *record, int character, int port,
                          GError **error) {
    GSocketConnection **connection = &replayer->characters[character].face;
    if (!*connection) {
        g_autoptr(GSocketClient) connector = g_object_new(
            G_TYPE_SOCKET_CLIENT, "type", G_SOCKET_TYPE_DATAGRAM, "enable-proxy", FALSE, NULL);
        g_autoptr(GSocketConnectable) address =
            g_network_address_new(replayer->options->host, port);
        *connection = g_socket_client_connect(connector, address, NULL, error);
    }
    gsize size = 0;
    const char *data = g_bytes_get_data(record->bytes, &size);
    if (!*connection ||
        g_socket_send(g_socket_connection_get_socket(*connection), data, size, NULL, error) < 0) {
        g_prefix_error(error, "face port %d: ", port);
        return FALSE;
    }
    return TRUE;
}

/* --- Timing --- */

static gboolean skip(Replayer *replayer, const AbRecord *record) {
    if (replayer->told_of_skipping) {
        return TRUE;
    }
    replayer->told_of_skipping = TRUE;
    const char *name = ab_inputs_character_name(replayer->inputs, record->character);
    g_autofree char *number = g_strdup_printf("number %d", record->character + 1);
    g_autoptr(GError) cause = NULL;
    ab_error_set(&cause, AB_ERROR_UNKNOWN, "skipping character %s, which has no port for it",
                 name ? name : number);
    return lose(replayer, record, cause);
}

static gboolean is_refusal(const AbRecord *record) {
    g_autoptr(AbOscPacket) answer =
        record->channel == AB_RECORD_ANSWER ? ab_osc_decode(record->bytes, NULL) : NULL;
    return answer && answer->count > 0 && g_str_equal(answer->commands->address, "/error");
}

/* What was under way as a recording began has no command in it, by which to ask for it again. */
static void report_unfinished(Replayer *replayer, const AbRecord *record) {
    g_autoptr(GError) cause = NULL;
    if (record->channel == AB_RECORD_JSON) {
        g_autoptr(JsonNode) root = ab_record_json(record, NULL);
        ab_record_tells_of_lack(root, &cause);
    } else if (record->channel == AB_RECORD_SPEECH && !replayer->speech_has_cause) {
        ab_error_set(&cause, AB_ERROR_UNSUPPORTED,
                     "the recording began during speech, the rest of which only `bake` can play");
    }
    replayer->speech_has_cause |= record->channel == AB_RECORD_SPEECH ||
                                  record->channel == AB_RECORD_OSC ||
                                  record->channel == AB_RECORD_CUED;
    if (cause) {
        lose(replayer, record, cause);
    }
}

static gboolean play(Replayer *replayer, const AbRecord *record, GError **error) {
    replayer->recorded_refusals += is_refusal(record);
    report_unfinished(replayer, record);
    gboolean is_commands = record->channel == AB_RECORD_OSC || record->channel == AB_RECORD_SETTING;
    gboolean is_face =
        is_commands ? ab_osc_is_face_packet(record->bytes) : record->channel == AB_RECORD_FACE;
    if (!is_face && !ab_record_is_from_greta(record)) {
        return !is_commands || send_commands(replayer, record, error);
    }
    int character = find_character(replayer, record->character);
    if (character < 0) {
        return skip(replayer, record);
    }
    const AbReplayPorts *ports = &replayer->options->characters[character];
    int port = is_face ? ports->face : ports->streams[record->channel];
    if (is_face && character == 0 && (is_commands || port <= 0)) {
        return send_commands(replayer, record, error); /* the OSC port takes its tracking too */
    }
    if (port > 0) {
        return (is_face ? send_face : push)(replayer, record, character, port, error);
    }
    return port == 0 ? ab_fail(error, AB_ERROR_INVALID,
                               "the daemon picks its ports: give --fap, --bap, --audio and --face "
                               "from its ready line")
                     : skip(replayer, record);
}

/* FALSE with no error if it was cancelled. */
static gboolean play_records(Replayer *replayer, gint64 start_us, GError **error) {
    GCancellable *cancellable = replayer->options->cancellable;
    for (const AbRecord *record = NULL; (record = ab_inputs_peek(replayer->inputs));) {
        if (!ab_pause_until(cancellable, start_us + record->time_us) ||
            !play(replayer, record, error) || !ab_inputs_advance(replayer->inputs, error)) {
            return FALSE;
        }
        report_refusals(replayer);
    }
    return TRUE;
}

typedef struct {
    const GPtrArray *scripts;
    AbReplayOptions options;
    gint64 start_us;
    guint losses;
    GError *error;
} Scripts;

static gpointer play_scripts(gpointer data) {
    Scripts *job = data;
    ab_send_scripts(job->scripts, &job->options, job->start_us, &job->losses, &job->error);
    return NULL;
}

/* Scripts wait for answers and events, so they have a thread of their own. */
static gboolean play_pass(Replayer *replayer, gint64 start_us, GError **error) {
    Scripts job = {ab_inputs_summary(replayer->inputs)->scripts, *replayer->options,
                   .start_us = start_us};
    if (job.scripts->len == 0) {
        return play_records(replayer, start_us, error);
    }
    g_autoptr(GCancellable) stopping = job.options.cancellable = g_cancellable_new();
    GThread *thread = g_thread_new("scripts", play_scripts, &job);
    gboolean played = play_records(replayer, start_us, error);
    if (!played) {
        g_cancellable_cancel(stopping);
    }
    g_thread_join(thread);
    replayer->losses += job.losses;
    if (job.error) {
        g_propagate_error(played ? error : NULL, job.error);
    }
    return played && !job.error;
}

gboolean ab_replay(AbInputs *inputs, const AbReplayOptions *options, GError **error) {
    g_assert(options->character_count > 0);
    const AbInputsSummary *summary = ab_inputs_summary(inputs);
    g_auto(Replayer) replayer = {.inputs = inputs,
                                 .options = options,
                                 .characters = g_new0(Connections, options->character_count),
                                 .losses = ab_inputs_report_cuts(inputs)};
    gint64 linger_us = summary->has_records || options->loop ? LINGER_US : 0;
    gint64 start_us = g_get_monotonic_time();
    do {
        if (!play_pass(&replayer, start_us, error)) {
            return FALSE;
        }
        gint64 length_us =
            summary->scripts->len > 0 ? g_get_monotonic_time() - start_us : summary->end_us;
        gint64 pass_frames = (MAX(length_us, summary->end_us) + linger_us) / AB_MPEG4_FRAME_US;
        start_us += pass_frames * AB_MPEG4_FRAME_US;
        replayer.shift_frames += pass_frames;
        replayer.is_hushed = FALSE;
        if (!ab_pause_until(options->cancellable, start_us)) {
            return FALSE;
        }
        report_refusals(&replayer);
    } while (options->loop && ab_inputs_rewind(inputs, error));
    return !options->loop && ((replayer.losses == 0 && !has_lost_commands(&replayer)) ||
                              ab_fail(error, AB_ERROR_INVALID, "played all but the above"));
}

JsonNode *ab_replay_fetch_status(AbOscClient *client, GError **error) {
    g_autoptr(GBytes) question = ab_osc_message("/status", "");
    g_autoptr(AbOscPacket) answer = ab_osc_client_call(client, question, error);
    const char *text = answer ? ab_osc_text(answer->commands, 0) : NULL;
    return text ? ab_json_parse(text, strlen(text), error) : NULL;
}
