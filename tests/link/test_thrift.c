#include <string.h>

#include "animblend/import/json.h"
#include "animblend/link/thrift.h"
#include "animblend/link/thrift_client.h"
#include "animblend/link/thrift_server.h"
#include "animblend/net/access.h"
#include "animblend/net/recording.h"
#include "support/data.h"

/* "send" with sequence id 1, up to the start of its Message. */
#define SEND "80010001 00000004 73656e64 00000001 0c0001 "
/* The end of that Message, and of the call. */
#define END " 00 00"

static GBytes *from_hex(const char *text) {
    GByteArray *bytes = g_byte_array_new();
    for (; *text; text++) {
        if (*text != ' ') {
            guint8 byte = g_ascii_xdigit_value(text[0]) * 16 + g_ascii_xdigit_value(text[1]);
            g_byte_array_append(bytes, &byte, 1);
            text++;
        }
    }
    return g_byte_array_free_to_bytes(bytes);
}

/* Decodes both ways, which must agree. */
static AbGretaMessage *decode(GBytes *bytes, AbGretaStream stream, GError **error) {
    AbGretaMessage *fixed = NULL;
    g_autoptr(AbGretaMessage) slow = NULL;
    gboolean decoded = ab_thrift_decode(bytes, stream, AB_THRIFT_FIXED_LAYOUT, &fixed, error);
    g_assert_cmpint(ab_thrift_decode(bytes, stream, AB_THRIFT_PROTOCOL_CALLS, &slow, NULL), ==,
                    decoded);
    g_assert_true(!fixed == !slow);
    if (fixed && slow) {
        g_assert_cmpmem(fixed->frames, fixed->frame_count * sizeof *fixed->frames, slow->frames,
                        slow->frame_count * sizeof *slow->frames);
    }
    return fixed;
}

static AbGretaMessage *decode_hex(const char *hex, GError **error) {
    g_autoptr(GBytes) bytes = from_hex(hex);
    return decode(bytes, AB_GRETA_BAP, error);
}

static void test_heartbeat_bytes(void) {
    g_autoptr(GBytes) expected = from_hex("80010001 00000009 697353746172746564 00000000 00");
    g_autoptr(GBytes) heartbeat = ab_thrift_encode_heartbeat();
    g_assert_true(g_bytes_equal(heartbeat, expected));
    g_assert_true(ab_thrift_is_call(heartbeat));
    g_assert_false(ab_thrift_is_exception(heartbeat));
    g_autoptr(GError) error = NULL;
    g_assert_null(decode(heartbeat, AB_GRETA_FAP, &error));
    g_assert_no_error(error);
}

/* Fields reversed, missing and unknown, between parameters that have the usual layout. */
static void test_unusual_layout(void) {
    g_autoptr(GError) error = NULL;
    g_autoptr(AbGretaMessage) message =
        decode_hex(SEND "0f0004 0c 00000001  080002 0000002a  0f0001 0c 00000006"
                        " 02000101 080002 00000001 00"
                        " 080002 fffffffe 02000101 00"
                        " 00"
                        " 02000101 080002 00000004 0b0009 00000001 78 00"
                        " 02000100 080002 00000005 00"
                        " 02000101 080002 00000006 00  00" END,
                   &error);
    g_assert_no_error(error);
    g_assert_cmpstr(message->id, ==, "");
    g_assert_cmpint(message->first_frame, ==, -1);
    g_assert_cmpint(message->frames[0].number, ==, 42);
    const gint32 values[] = {1, -2, 0, 4, 0, 6, 0};
    const guint8 mask[] = {1, 1, 0, 1, 0, 1, 0};
    g_assert_cmpmem(message->frames[0].baps.values, sizeof values, values, sizeof values);
    g_assert_cmpmem(message->frames[0].baps.mask, sizeof mask, mask, sizeof mask);
}

static void test_repeated_fields(void) {
    g_autoptr(AbGretaMessage) message =
        decode_hex(SEND "0b0006 00000001 01  0b0006 00000002 0203"
                        " 0b0002 00000001 61  0b0002 00000003 62ff00"
                        " 0f0004 0c 00000002 00 00  0f0004 0c 00000001 00" END,
                   NULL);
    g_assert_cmpuint(g_bytes_get_size(message->data), ==, 2);
    g_assert_cmpstr(message->id, ==, "b\uFFFD\uFFFD");
    g_assert_cmpint(message->frame_count, ==, 1);
}

static GBytes *encode_sample(void) {
    AbMpeg4Frame frames[2] = {{.number = 7}, {.number = 8}};
    frames[1].faps.mask[AB_FAP_COUNT - 1] = TRUE;
    frames[1].faps.values[AB_FAP_COUNT - 1] = -300;
    g_autoptr(GBytes) data = g_bytes_new_static("RIFF", 4);
    return ab_thrift_encode_message(
        &(AbGretaMessage){AB_GRETA_FAP, "FAPFrames", "été_1", 280, 2, frames, "été", data, 7, 8});
}

static void test_round_trip(void) {
    g_autoptr(GBytes) bytes = encode_sample();
    g_autoptr(AbGretaMessage) message = decode(bytes, AB_GRETA_FAP, NULL);
    g_assert_cmpstr(message->type, ==, "FAPFrames");
    g_assert_cmpstr(message->id, ==, "été_1");
    g_assert_cmpstr(message->text, ==, "été");
    g_assert_cmpint(message->time, ==, 280);
    g_assert_cmpint(message->first_frame, ==, 7);
    g_assert_cmpint(message->last_frame, ==, 8);
    g_autoptr(GBytes) data = g_bytes_new_static("RIFF", 4);
    g_assert_true(g_bytes_equal(message->data, data));
    g_assert_cmpint(message->frames[1].number, ==, 8);
    g_assert_cmpint(message->frames[1].faps.values[AB_FAP_COUNT - 1], ==, -300);
}

static void test_refusals(void) {
    static const char *const CASES[][2] = {
        {"", "closed"},
        {"47455420 2f204854", "binary protocol"},
        {"00000015 80010001", "unframed"},
        {"80010001 7fffffff", "limit of 64 MiB"},
        {SEND "0b0006 ffffffff", "limit of 64 MiB"},
        {SEND "0b0063 0000", "cut short"},
        {SEND "0b0002 00010001", "limit of 65536 bytes"},
        {SEND "0f0004 0c 7fffffff", "limit of 64 MiB"},
        {SEND "0f0004 0c 00004e21", "limit of 20000"},
        {SEND "0f0004 0c 00000001 00  0f0004 0c 00004e20", "20001 frames"},
        {SEND "0f0004 08 00000001", "list of structs"},
        {SEND "0d0007 0b0b 80000000", "limit of 64 MiB"},
        {SEND "0f0063 00 00ffffff", "type"},
        {SEND "7f0063", "type"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(decode_hex(CASES[i][0], &error));
        assert_error_says(error, CASES[i][1]);
    }
}

static void test_nesting(void) {
    static const char *const LEVELS[] = {"0c0063", "0f0063 0c 00000001", "0d0063 0c0c 00000001"};
    for (gsize i = 0; i < G_N_ELEMENTS(LEVELS); i++) {
        g_autoptr(GString) hex = g_string_new(SEND);
        for (int depth = 0; depth < 1000; depth++) {
            g_string_append(hex, LEVELS[i]);
        }
        g_autoptr(GError) error = NULL;
        g_assert_null(decode_hex(hex->str, &error));
        assert_error_says(error, "nested deeper");
    }
}

static void test_damage(void) {
    g_autoptr(GBytes) whole = encode_sample();
    gsize size = g_bytes_get_size(whole);
    for (gsize at = 0; at < size; at++) {
        g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(whole, NULL), at);
        g_autoptr(GError) error = NULL;
        g_assert_null(decode(cut, AB_GRETA_FAP, &error));
        g_assert_nonnull(error);
        guint8 *copy = g_memdup2(g_bytes_get_data(whole, NULL), size);
        copy[at] ^= 1 << (at % 7);
        g_autoptr(GBytes) changed = g_bytes_new_take(copy, size);
        ab_greta_message_free(decode(changed, AB_GRETA_FAP, NULL));
    }
}

/* --- Real traffic, against what Apache Thrift's Python library made of it --- */

typedef struct {
    gint64 messages, frames, sum;
} Totals;

static void add_message(Totals *totals, const AbGretaMessage *message) {
    totals->messages++;
    totals->frames += message->frame_count;
    for (int i = 0; i < message->frame_count; i++) {
        const AbMpeg4Frame *frame = &message->frames[i];
        gboolean face = message->stream == AB_GRETA_FAP;
        for (int k = 0; k < (face ? AB_FAP_COUNT : AB_BAP_COUNT); k++) {
            totals->sum += face ? frame->faps.values[k] : frame->baps.values[k];
        }
    }
}

static void check_audio(const AbGretaMessage *message, JsonNode *expected) {
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, message->data);
    g_assert_cmpstr(hash, ==, ab_json_text(ab_json_get(expected, "sha256"), ""));
    g_assert_cmpstr(message->text, ==, ab_json_text(ab_json_get(expected, "string_content"), ""));
    g_assert_cmpint(message->last_frame, ==,
                    ab_json_number(ab_json_get(expected, "lastFrameNumber"), -2));
}

static void check_totals(const Totals *totals, JsonNode *expected) {
    g_assert_cmpint(totals->frames, ==, ab_json_number(ab_json_get(expected, "frames"), 0));
    g_assert_cmpint(totals->sum, ==,
                    ab_json_number(ab_json_get(expected, "sum_of_masked_values"), 0));
}

/* One stream's way through a server, and what came out. */
typedef struct {
    AbThriftServer *server;
    AbThriftClient *client;
    JsonNode *audio;
    Totals totals;
} Port;

static gboolean admit(GSocket *connection G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) {
    return TRUE;
}

static void ignore_connections(int change G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) {
}

static void fail_on_refusal(const GError *error, gpointer data G_GNUC_UNUSED) {
    g_assert_no_error((GError *)error);
}

static void count_message(AbGretaMessage *message, GBytes *bytes G_GNUC_UNUSED, gpointer data) {
    Port *port = data;
    if (message && message->stream == AB_GRETA_AUDIO) {
        check_audio(message, ab_json_at(port->audio, (int)port->totals.messages));
    }
    if (message) {
        add_message(&port->totals, message);
    }
    ab_greta_message_free(message);
}

static void open_port(Port *port, AbGretaStream stream) {
    g_autoptr(AbAccess) access = ab_access_new(NULL, NULL);
    g_autoptr(GSocket) listener = ab_access_listen(access, G_SOCKET_TYPE_STREAM, 0, "a test", NULL);
    const AbThriftHandler handler = {admit, ignore_connections, count_message, fail_on_refusal,
                                     port};
    port->server = ab_thrift_server_new(listener, stream, &handler);
    port->client = ab_thrift_client_connect("127.0.0.1", ab_socket_port(listener), NULL, NULL);
}

/* A call goes through the socket, and must get the very reply that was recorded next. */
static void play(Port *ports, const AbRecord *record, GBytes **last_replies) {
    AbGretaStream stream = record->channel & ~AB_RECORD_OURS;
    if (!ab_record_is_from_greta(record)) {
        if (stream <= AB_GRETA_AUDIO && !ab_thrift_is_call(record->bytes)) {
            g_assert_true(g_bytes_equal(record->bytes, last_replies[stream]));
        }
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(AbGretaMessage) message = decode(record->bytes, stream, &error);
    g_auto(AbThriftReply) reply = {0};
    if (ab_thrift_is_call(record->bytes)) {
        ab_thrift_client_call(ports[stream].client,
                              &(AbThriftCall){record->bytes, G_TIME_SPAN_MINUTE, stream}, &reply,
                              &error);
        g_clear_pointer(&last_replies[stream], g_bytes_unref);
        last_replies[stream] = g_steal_pointer(&reply.bytes);
    } else {
        count_message(g_steal_pointer(&message), NULL, &ports[stream]);
    }
    g_assert_no_error(error);
}

static void test_recording(gconstpointer name) {
    g_autofree char *folder = test_data_path("recordings");
    if (!folder) {
        return;
    }
    g_autofree char *path = g_strdup_printf("%s/%s.abrec", folder, (const char *)name);
    g_autofree char *summary_path = g_strdup_printf("%s/%s.json", folder, (const char *)name);
    g_autoptr(JsonParser) parser = json_parser_new();
    g_assert_true(json_parser_load_from_file(parser, summary_path, NULL));
    JsonNode *summary = json_parser_get_root(parser);
    Port ports[AB_GRETA_AUDIO + 1] = {[AB_GRETA_AUDIO].audio = ab_json_get(summary, "audio")};
    GBytes *last_replies[AB_GRETA_AUDIO + 1] = {NULL};
    for (AbGretaStream stream = AB_GRETA_FAP; stream <= AB_GRETA_AUDIO; stream++) {
        open_port(&ports[stream], stream);
    }
    g_autoptr(AbRecording) recording = ab_recording_open(path, NULL);
    for (const AbRecord *record = NULL; (record = ab_recording_next(recording, NULL));) {
        play(ports, record, last_replies);
    }
    for (AbGretaStream stream = AB_GRETA_FAP; stream <= AB_GRETA_AUDIO; stream++) {
        ab_thrift_client_free(ports[stream].client);
        ab_thrift_server_free(ports[stream].server);
        g_clear_pointer(&last_replies[stream], g_bytes_unref);
    }
    check_totals(&ports[AB_GRETA_FAP].totals, ab_json_get(summary, "fap"));
    check_totals(&ports[AB_GRETA_BAP].totals, ab_json_get(summary, "bap"));
    g_assert_cmpint(ports[AB_GRETA_AUDIO].totals.messages, ==,
                    ab_json_length(ab_json_get(summary, "audio")));
}

int main(int argc, char **argv) {
    static const char *const RECORDINGS[] = {
        "pull-seeyou",   "push-append",          "push-bml",
        "push-demo",     "push-gaze-head-torso", "push-idle-then-welcome",
        "push-emotions", "push-long-speech",     "push-replace",
    };
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/thrift/heartbeat-bytes", test_heartbeat_bytes);
    g_test_add_func("/thrift/unusual-layout", test_unusual_layout);
    g_test_add_func("/thrift/repeated-fields", test_repeated_fields);
    g_test_add_func("/thrift/round-trip", test_round_trip);
    g_test_add_func("/thrift/refusals", test_refusals);
    g_test_add_func("/thrift/nesting", test_nesting);
    g_test_add_func("/thrift/damage", test_damage);
    for (gsize i = 0; i < G_N_ELEMENTS(RECORDINGS); i++) {
        g_autofree char *name = g_strconcat("/thrift/recording/", RECORDINGS[i], NULL);
        g_test_add_data_func(name, RECORDINGS[i], test_recording);
    }
    return g_test_run();
}
