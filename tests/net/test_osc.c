#include "animblend/base/limits.h"
#include "animblend/net/osc.h"
#include "animblend/net/osc_framing.h"
#include "support/data.h"

#define LITERAL(text) g_bytes_new_static(text, sizeof(text) - 1)

/* Spelt out from the OSC specification. */
static const char EVERY_TYPE[] = "/a\0\0"
                                 ",ihfdTFsbN\0\0"
                                 "\xff\xff\xff\xfe"
                                 "\0\0\0\1\0\0\0\0"
                                 "\x3f\0\0\0"
                                 "\x40\x04\0\0\0\0\0\0"
                                 "wave\0\0\0\0"
                                 "\0\0\0\3\xc0\0\xdb\0";

static void assert_refused(GBytes *taken, const char *reason) {
    g_autoptr(GBytes) bytes = taken;
    g_autoptr(GError) error = NULL;
    g_assert_null(ab_osc_decode(bytes, &error));
    assert_error_says(error, reason);
}

static GBytes *nest(GBytes *taken, int depth) {
    g_autoptr(GBytes) element = taken;
    GByteArray *bundle = g_byte_array_new();
    ab_osc_bundle_begin(bundle);
    ab_osc_bundle_add(bundle, element);
    GBytes *bytes = g_byte_array_free_to_bytes(bundle);
    return depth > 1 ? nest(bytes, depth - 1) : bytes;
}

static void test_every_type_is_decoded(void) {
    static const double NUMBERS[] = {-2, 4294967296.0, 0.5, 2.5, 1, 0};
    g_autoptr(GBytes) bytes = LITERAL(EVERY_TYPE);
    g_autoptr(AbOscPacket) packet = ab_osc_decode(bytes, NULL);
    g_assert_cmpint(packet->count, ==, 1);
    g_assert_cmpstr(packet->commands->address, ==, "/a");
    g_assert_cmpint(packet->commands->argument_count, ==, 9);
    const AbArgument *arguments = packet->commands->arguments;
    for (gsize i = 0; i < G_N_ELEMENTS(NUMBERS); i++) {
        g_assert_cmpint(arguments[i].type, ==, i < 4 ? AB_ARGUMENT_NUMBER : AB_ARGUMENT_BOOLEAN);
        g_assert_cmpfloat(arguments[i].number, ==, NUMBERS[i]);
    }
    g_assert_cmpstr(ab_osc_text(packet->commands, 6), ==, "wave");
    g_assert_cmpmem(arguments[7].data, arguments[7].size, "\xc0\0\xdb", 3);
    g_assert_cmpint(arguments[8].type, ==, AB_ARGUMENT_OTHER);
}

static void test_encoding_matches_the_specification(void) {
    g_autoptr(GBytes) expected = LITERAL("/ok\0,ifs\0\0\0\0\0\0\0\7\x3f\0\0\0hi\0\0");
    g_autoptr(GBytes) typed = ab_osc_message("/ok", "ifs", 7, 0.5, "hi");
    const AbArgument arguments[] = {{.type = AB_ARGUMENT_NUMBER, .number = 7},
                                    {.type = AB_ARGUMENT_NUMBER, .number = 0.5},
                                    {.type = AB_ARGUMENT_STRING, .data = "hi", .size = 2}};
    g_autoptr(GBytes) inferred = ab_osc_encode(&(AbCommand){"/ok", 3, arguments});
    g_assert_true(g_bytes_equal(typed, expected));
    g_assert_true(g_bytes_equal(inferred, expected));
}

static void test_type_tags_may_be_left_out(void) {
    g_autoptr(GBytes) bytes = LITERAL("/status\0");
    g_autoptr(AbOscPacket) packet = ab_osc_decode(bytes, NULL);
    g_assert_cmpint(packet->commands->argument_count, ==, 0);
}

static void test_a_foreign_tag_marks_only_its_own_message(void) {
    g_autoptr(GBytes) bytes = LITERAL("#bundle\0\0\0\0\0\0\0\0\1"
                                      "\0\0\0\x0c/a\0\0,r\0\0rgba"
                                      "\0\0\0\x0c/b\0\0,i\0\0\0\0\0\7");
    g_autoptr(AbOscPacket) packet = ab_osc_decode(bytes, NULL);
    g_assert_cmpint(ab_osc_foreign_tag(&packet->commands[0]), ==, 'r');
    g_assert_cmpint(ab_osc_foreign_tag(&packet->commands[1]), ==, 0);
    g_assert_cmpfloat(packet->commands[1].arguments->number, ==, 7);
}

static void test_an_empty_blob_is_decoded(void) {
    g_autoptr(GBytes) bytes = LITERAL("/a\0\0,b\0\0\0\0\0\0");
    g_autoptr(AbOscPacket) packet = ab_osc_decode(bytes, NULL);
    g_assert_cmpint(packet->commands->arguments->type, ==, AB_ARGUMENT_BLOB);
    g_assert_cmpuint(packet->commands->arguments->size, ==, 0);
}

static void test_bundles_keep_their_order_and_time(void) {
    g_autoptr(GBytes) bytes = LITERAL("#bundle\0\x83\xaa\x7e\x82\x80\0\0\0"
                                      "\0\0\0\x18#bundle\0\0\0\0\0\0\0\0\1\0\0\0\4/a\0\0"
                                      "\0\0\0\4/b\0\0");
    g_autoptr(AbOscPacket) packet = ab_osc_decode(bytes, NULL);
    g_assert_cmpint(packet->count, ==, 2);
    g_assert_cmpstr(packet->commands[0].address, ==, "/a");
    g_assert_cmpstr(packet->commands[1].address, ==, "/b");
    g_assert_cmpint(packet->due_us, ==, 2500000);
}

static void test_limits_are_named(void) {
    g_autoptr(GBytes) deepest = nest(LITERAL("/a\0\0"), AB_MAX_DEPTH);
    g_autoptr(AbOscPacket) packet = ab_osc_decode(deepest, NULL);
    g_assert_cmpint(packet->due_us, ==, 0);
    assert_refused(nest(LITERAL("/a\0\0"), AB_MAX_DEPTH + 1), "limit of 16");
    assert_refused(g_bytes_new_take(g_malloc0(AB_MAX_OSC_BYTES + 4), AB_MAX_OSC_BYTES + 4),
                   "1 MiB");
}

static void test_malformed_packets_are_refused(void) {
    assert_refused(g_bytes_new(NULL, 0), "not OSC");
    assert_refused(LITERAL("GET / HTTP/1.1\r\n"), "not OSC");
    assert_refused(LITERAL("/a\0\0,b\0\0"), "/a: the arguments");
    assert_refused(LITERAL("/a\0\0,b\0\0\xff\xff\xff\xff"), "/a: the arguments");
    assert_refused(LITERAL("#bundle\0\0\0\0\0\0\0\0\1\x80\0\0\0/a\0\0"), "longer than its bundle");
}

static void test_every_truncation_is_refused(void) {
    g_autoptr(GBytes) whole = nest(LITERAL(EVERY_TYPE), 1);
    const gsize empty_bundle = 16;
    for (gsize size = 0; size < g_bytes_get_size(whole); size++) {
        g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(whole, NULL), size);
        g_autoptr(AbOscPacket) packet = ab_osc_decode(cut, NULL);
        g_assert_cmpint(packet != NULL, ==, size == empty_bundle);
    }
}

static gboolean is_face(GBytes *taken) {
    g_autoptr(GBytes) bytes = taken;
    return ab_osc_is_face_packet(bytes);
}

static void test_a_packet_with_any_command_is_not_face_tracking(void) {
    g_assert_true(is_face(nest(ab_osc_message("/avatar/parameters/JawX", "f", 0.5), 2)));
    g_assert_false(is_face(LITERAL("#bundle\0\0\0\0\0\0\0\0\1"
                                   "\0\0\0\x18/avatar/parameters/JawX\0"
                                   "\0\0\0\x08/status\0")));
    g_assert_false(is_face(LITERAL("/avatar/")));
    g_assert_false(is_face(g_bytes_new(NULL, 0)));
}

static void keep(GBytes *packet, gpointer packets) {
    g_ptr_array_add(packets, g_bytes_ref(packet));
}

static void test_framing_survives_any_split(gconstpointer framing) {
    g_autoptr(GBytes) packet = LITERAL(EVERY_TYPE);
    g_autoptr(GBytes) framed = ab_osc_frame(packet, GPOINTER_TO_INT(framing));
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(framed, &size);
    g_auto(AbOscDeframer) deframer = {0};
    g_autoptr(GPtrArray) packets = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (gsize cut = 0; cut < size; cut++) {
        g_assert_true(ab_osc_deframe(&deframer, bytes, cut, keep, packets, NULL));
        g_assert_true(ab_osc_deframe(&deframer, bytes + cut, size - cut, keep, packets, NULL));
        g_assert_cmpuint(packets->len, ==, cut + 1);
        g_assert_true(g_bytes_equal(packets->pdata[cut], packet));
    }
    g_assert_cmpint(deframer.framing, ==, GPOINTER_TO_INT(framing));
}

static void assert_stream_refused(const char *bytes, gsize size, const char *reason) {
    g_auto(AbOscDeframer) deframer = {0};
    g_autoptr(GError) error = NULL;
    g_assert_false(ab_osc_deframe(&deframer, (const guint8 *)bytes, size, keep, NULL, &error));
    assert_error_says(error, reason);
}

static void test_bad_framing_is_refused(void) {
    g_autofree char *endless = g_strnfill(AB_MAX_OSC_BYTES + 1, '/');
    assert_stream_refused("\0\0\0\0\x80\0\0\0", 8, "1 MiB");
    assert_stream_refused("\0\x10\0\1", 4, "1 MiB");
    assert_stream_refused(endless, AB_MAX_OSC_BYTES + 1, "1 MiB");
    assert_stream_refused("\xc0/\xdb/", 4, "not SLIP");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/osc/every-type-is-decoded", test_every_type_is_decoded);
    g_test_add_func("/osc/encoding", test_encoding_matches_the_specification);
    g_test_add_func("/osc/type-tags-may-be-left-out", test_type_tags_may_be_left_out);
    g_test_add_func("/osc/empty-blob", test_an_empty_blob_is_decoded);
    g_test_add_func("/osc/bundles", test_bundles_keep_their_order_and_time);
    g_test_add_func("/osc/limits-are-named", test_limits_are_named);
    g_test_add_func("/osc/malformed", test_malformed_packets_are_refused);
    g_test_add_func("/osc/truncation", test_every_truncation_is_refused);
    g_test_add_func("/osc/face", test_a_packet_with_any_command_is_not_face_tracking);
    g_test_add_data_func("/osc/framing/length", GINT_TO_POINTER(AB_OSC_FRAMING_LENGTH),
                         test_framing_survives_any_split);
    g_test_add_data_func("/osc/framing/slip", GINT_TO_POINTER(AB_OSC_FRAMING_SLIP),
                         test_framing_survives_any_split);
    g_test_add_func("/osc/framing/bad", test_bad_framing_is_refused);
    g_test_add_func("/osc/foreign-tag", test_a_foreign_tag_marks_only_its_own_message);
    return g_test_run();
}
