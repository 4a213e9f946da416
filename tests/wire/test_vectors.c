#include <json-glib/json-glib.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/wire/json_lines.h"
#include "animblend/wire/request.h"
#include "animblend/wire/writer.h"
#include "support/data.h"

#define text_of json_object_get_string_member
#define int_of json_object_get_int_member
#define list_of json_object_get_array_member

static double tolerance;

static GByteArray *bytes_of(JsonObject *vector) {
    GByteArray *bytes = g_byte_array_new();
    for (const char *hex = text_of(vector, "hex"); *hex; hex += 2) {
        ab_wire_put_u8(bytes, g_ascii_xdigit_value(hex[0]) * 16 + g_ascii_xdigit_value(hex[1]));
    }
    return bytes;
}

/* Compares a number, or lists of them however nested. Returns what follows them in `values`. */
static const float *assert_numbers(const float *values, JsonNode *expected) {
    if (!JSON_NODE_HOLDS_ARRAY(expected)) {
        g_assert_cmpfloat_with_epsilon(*values, json_node_get_double(expected), tolerance);
        return values + 1;
    }
    JsonArray *list = json_node_get_array(expected);
    for (guint i = 0; i < json_array_get_length(list); i++) {
        values = assert_numbers(values, json_array_get_element(list, i));
    }
    return values;
}

static void assert_member(const float *values, JsonObject *expected, const char *name) {
    assert_numbers(values, json_object_get_member(expected, name));
}

static void check_hello(const AbClientMessage *message, JsonObject *expected) {
    g_assert_cmpfloat(message->hello->rate, ==, int_of(expected, "rate"));
    g_assert_cmpint(message->hello->web_port, ==, int_of(expected, "web_port"));
    g_assert_cmpstr(message->hello->software, ==, text_of(expected, "software"));
}

static void check_character(const AbClientMessage *message, JsonObject *expected) {
    const AbClientRig *rig = message->character->rig;
    g_assert_cmpint(message->character->id, ==, int_of(expected, "id"));
    g_assert_cmpstr(message->character->name, ==, text_of(expected, "name"));
    g_assert_cmpstr(message->character->avatar, ==, text_of(expected, "avatar"));
    g_assert_cmpint(rig->joint_count, ==, json_array_get_length(list_of(expected, "joints")));
    for (int i = 0; i < rig->joint_count; i++) {
        JsonObject *joint = json_array_get_object_element(list_of(expected, "joints"), i);
        g_assert_cmpstr(rig->joint_names[i], ==, text_of(joint, "name"));
        g_assert_cmpstr(rig->joint_roles[i], ==, text_of(joint, "role"));
        g_assert_cmpint(rig->joint_parents[i], ==, int_of(joint, "parent"));
        g_assert_cmpint(rig->joint_parts[i], ==, int_of(joint, "part"));
        assert_member(rig->rest->translations + 3 * i, joint, "t");
        assert_member(rig->rest->rotations + 4 * i, joint, "r");
        assert_member(rig->rest->scales + 3 * i, joint, "s");
    }
    g_assert_cmpint(rig->shape_count, ==, json_array_get_length(list_of(expected, "shapes")));
    for (int i = 0; i < rig->shape_count; i++) {
        JsonObject *shape = json_array_get_object_element(list_of(expected, "shapes"), i);
        g_assert_cmpstr(rig->shape_names[i], ==, text_of(shape, "name"));
        g_assert_cmpint(rig->shape_parts[i], ==, int_of(shape, "part"));
        assert_member(rig->rest->shapes + i, shape, "rest");
    }
}

static void check_frame(const AbClientMessage *message, JsonObject *expected) {
    const AbClientFrame *frame = message->frame;
    assert_member(frame->position, expected, "position");
    assert_member(frame->rotation, expected, "rotation");
    assert_member(frame->greta_weights, expected, "greta");
    assert_member(frame->pose->translations, expected, "t");
    assert_member(frame->pose->rotations, expected, "r");
    assert_member(frame->pose->scales, expected, "s");
    assert_member(frame->pose->shapes, expected, "shapes");
}

static void check_audio(const AbClientMessage *message, JsonObject *expected) {
    const AbClientAudio *audio = message->audio;
    JsonArray *samples = list_of(expected, "samples");
    g_assert_cmpint(audio->rate, ==, int_of(expected, "rate"));
    g_assert_cmpint(audio->channels, ==, int_of(expected, "channels"));
    g_assert_cmpuint(audio->sample_count * audio->channels, ==, json_array_get_length(samples));
    for (guint i = 0; i < json_array_get_length(samples); i++) {
        g_assert_cmpint(audio->samples[i], ==, json_array_get_int_element(samples, i));
    }
}

static void check_event(const AbClientMessage *message, JsonObject *expected) {
    g_assert_cmpstr(message->event->name, ==, text_of(expected, "name"));
    g_assert_cmpstr(message->event->state, ==, text_of(expected, "state"));
    g_assert_cmpstr(message->event->detail, ==, text_of(expected, "detail"));
}

static void check_answer(const AbClientMessage *message, JsonObject *expected) {
    const AbClientAnswer *answer = message->answer;
    JsonArray *arguments = list_of(expected, "arguments");
    g_assert_cmpint(answer->token, ==, int_of(expected, "token"));
    g_assert_cmpstr(answer->address, ==, text_of(expected, "address"));
    g_assert_cmpint(answer->argument_count, ==, json_array_get_length(arguments));
    for (int i = 0; i < answer->argument_count; i++) {
        g_assert_cmpstr(answer->arguments[i], ==, json_array_get_string_element(arguments, i));
    }
}

static void check_message(const AbClientMessage *message, JsonObject *expected) {
    static const struct {
        const char *type;
        void (*check)(const AbClientMessage *message, JsonObject *expected);
    } KINDS[] = {
        [AB_CLIENT_CONNECTED] = {"hello", check_hello},
        [AB_CLIENT_CHARACTER] = {"character", check_character},
        [AB_CLIENT_REMOVED] = {"removed", NULL},
        [AB_CLIENT_FRAME] = {"frame", check_frame},
        [AB_CLIENT_TICK] = {"tick", NULL},
        [AB_CLIENT_AUDIO] = {"audio", check_audio},
        [AB_CLIENT_AUDIO_CANCEL] = {"cancel", NULL},
        [AB_CLIENT_EVENT] = {"event", check_event},
        [AB_CLIENT_ANSWER] = {"answer", check_answer},
    };
    g_assert_cmpstr(KINDS[message->type].type, ==, text_of(expected, "type"));
    g_assert_cmpint(message->tick, ==,
                    json_object_get_int_member_with_default(expected, "tick", 0));
    g_assert_cmpint(message->time_us, ==,
                    json_object_get_int_member_with_default(expected, "time_us", 0));
    if (json_object_has_member(expected, "character")) {
        g_assert_cmpint(message->character->id, ==, int_of(expected, "character"));
        g_assert_cmpstr(message->id, ==,
                        json_object_has_member(expected, "id") ? text_of(expected, "id") : NULL);
    }
    if (KINDS[message->type].check) {
        KINDS[message->type].check(message, expected);
    }
}

static void check_error(const GError *error, const char *kind) {
    static const char *const WORDS[][2] = {
        {"version", "protocol version 2"}, {"foreign", "not an animblend stream"},
        {"size", "a message claims"},      {"cut", "in the middle of a message"},
        {"malformed", " message "},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        if (g_str_equal(kind, WORDS[i][0])) {
            assert_error_says(error, WORDS[i][1]);
            return;
        }
    }
    g_assert_no_error(error);
}

static void decode_in_pieces(JsonObject *vector, guint piece) {
    g_autoptr(GByteArray) bytes = bytes_of(vector);
    g_autoptr(AbWireDecoder) decoder = ab_wire_decoder_new();
    g_autoptr(GError) error = NULL;
    JsonArray *expected = list_of(vector, "messages");
    guint count = 0;
    for (guint start = 0; start < bytes->len && !error; start += piece) {
        ab_wire_decoder_feed(decoder, bytes->data + start, MIN(piece, bytes->len - start));
        const AbClientMessage *message;
        while (ab_wire_decoder_next(decoder, &message, &error) && message) {
            check_message(message, json_array_get_object_element(expected, count++));
        }
    }
    if (!error) {
        ab_wire_decoder_finish(decoder, &error);
    }
    g_assert_cmpuint(count, ==, json_array_get_length(expected));
    check_error(error, json_object_get_string_member_with_default(vector, "error", "none"));
}

static void test_vector(gconstpointer vector) {
    decode_in_pieces((JsonObject *)vector, 1);
    decode_in_pieces((JsonObject *)vector, 7);
    decode_in_pieces((JsonObject *)vector, G_MAXINT);
}

/* A changed stream gives lines or an error; the sanitizers watch for anything else. */
static void test_changed_bytes(gconstpointer vector) {
    g_autoptr(GByteArray) bytes = bytes_of((JsonObject *)vector);
    guint refused = 0;
    for (guint i = 0; i < bytes->len; i++) {
        g_autoptr(AbWireDecoder) decoder = ab_wire_decoder_new();
        g_autoptr(GString) lines = g_string_new(NULL);
        g_autoptr(GError) error = NULL;
        bytes->data[i] ^= 0xFF;
        gboolean read = ab_json_lines_convert(lines, decoder, bytes, &error);
        bytes->data[i] ^= 0xFF;
        g_assert_cmpint(read, ==, error == NULL);
        g_assert_true(g_utf8_validate(lines->str, -1, NULL));
        refused += !read;
    }
    g_assert_cmpuint(refused, >, 0);
}

static void check_subscribe(const AbWireMessage *message, JsonObject *expected, GByteArray *again) {
    g_auto(AbWireSubscription) subscription = {0};
    g_assert_true(ab_wire_read_subscribe(message, &subscription, NULL));
    g_assert_cmpint(subscription.flags, ==, int_of(expected, "flags"));
    g_assert_cmpfloat(subscription.rate, ==, int_of(expected, "rate"));
    JsonArray *names = list_of(expected, "names");
    for (guint i = 0; i < json_array_get_length(names); i++) {
        g_assert_true(
            ab_wire_subscription_has(&subscription, json_array_get_string_element(names, i)));
    }
    g_assert_cmpint(ab_wire_subscription_has(&subscription, "other"), ==,
                    json_array_get_length(names) == 0);
    ab_wire_write_subscribe(again, &subscription);

    for (AbWireMessage cut = *message; cut.size-- > 0;) {
        g_autoptr(GError) error = NULL;
        g_assert_false(ab_wire_read_subscribe(&cut, &subscription, &error));
        assert_error_says(error, "the SUBSCRIBE message is too short");
        g_assert_cmpint(subscription.flags, ==, int_of(expected, "flags"));
    }
}

static void check_command(const AbWireMessage *message, JsonObject *expected, GByteArray *again) {
    AbWireOsc osc;
    g_assert_true(ab_wire_read_osc(message, &osc, NULL));
    g_assert_cmpint(osc.token, ==, int_of(expected, "token"));
    g_assert_cmpstr((const char *)osc.packet, ==, text_of(expected, "address"));
    ab_wire_write_osc(again, AB_WIRE_COMMAND, osc.token, osc.packet, osc.size);
}

static void test_request(gconstpointer data) {
    JsonObject *request = (JsonObject *)data;
    g_autoptr(GByteArray) bytes = bytes_of(request);
    g_autoptr(AbWireSplitter) splitter = ab_wire_splitter_new(AB_WIRE_MAX_CLIENT_BYTES);
    ab_wire_splitter_feed(splitter, bytes->data, bytes->len);
    AbWireMessage message;
    g_assert_true(ab_wire_splitter_next(splitter, &message, NULL));

    g_autoptr(GByteArray) again = g_byte_array_new();
    (message.type == AB_WIRE_SUBSCRIBE ? check_subscribe : check_command)(&message, request, again);
    g_assert_cmpmem(again->data, again->len, bytes->data, bytes->len);
}

static void add_tests(JsonObject *root, const char *group, GTestDataFunc test) {
    JsonArray *cases = list_of(root, group);
    for (guint i = 0; i < json_array_get_length(cases); i++) {
        JsonObject *each = json_array_get_object_element(cases, i);
        g_autofree char *path = g_strdup_printf("/%s/%s", group, text_of(each, "name"));
        g_test_add_data_func(g_strdelimit(path, " ", '-'), each, test);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autofree char *path = test_source_path("tests/wire/vectors.json");
    g_autoptr(JsonParser) parser = json_parser_new();
    g_assert_true(json_parser_load_from_file(parser, path, NULL));
    JsonObject *root = json_node_get_object(json_parser_get_root(parser));
    tolerance = json_object_get_double_member(root, "tolerance");
    add_tests(root, "vectors", test_vector);
    add_tests(root, "requests", test_request);
    g_test_add_data_func("/changed-bytes",
                         json_array_get_object_element(list_of(root, "vectors"), 0),
                         test_changed_bytes);
    return g_test_run();
}
