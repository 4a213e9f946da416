#include "animblend/net/websocket.h"
#include "support/data.h"

/* "Hello" in two fragments with a ping between them, masked with 1, 2, 3, 4; then an empty close.
 */
static const char CONVERSATION[] = "\x02\x83\1\2\3\4Igo"
                                   "\x89\x82\1\2\3\4ik"
                                   "\x80\xfe\0\2\1\2\3\4mm"
                                   "\x88\x80\1\2\3\4";

static gboolean transcribe(AbWebsocketOpcode opcode, const guint8 *bytes, gsize size, gpointer out,
                           G_GNUC_UNUSED GError **error) {
    if (opcode == AB_WEBSOCKET_BINARY) {
        g_string_append_len(out, (const char *)bytes, (gssize)size);
    } else {
        g_string_append_printf(out, "<%d %.*s>", opcode, (int)size, bytes);
    }
    return TRUE;
}

static void test_frames_survive_any_split(void) {
    const gsize size = sizeof CONVERSATION - 1;
    for (gsize cut = 0; cut < size; cut++) {
        g_autofree guint8 *bytes = g_memdup2(CONVERSATION, size);
        g_autoptr(GString) out = g_string_new(NULL);
        AbWebsocketReader reader = {0};
        g_assert_true(ab_websocket_read(&reader, bytes, cut, transcribe, out, NULL));
        g_assert_true(ab_websocket_read(&reader, bytes + cut, size - cut, transcribe, out, NULL));
        g_assert_cmpstr(out->str, ==, "Hel<9 hi>lo<8 >");
    }
}

static void assert_refused(const char *text, gsize size, const char *reason) {
    g_autofree guint8 *bytes = g_memdup2(text, size);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_assert_false(
        ab_websocket_read(&(AbWebsocketReader){0}, bytes, size, transcribe, out, &error));
    assert_error_says(error, reason);
}

#define ASSERT_REFUSED(text, reason) assert_refused(text, sizeof(text) - 1, reason)

static void test_bad_frames_are_refused(void) {
    ASSERT_REFUSED("\x82\x01", "masked");
    ASSERT_REFUSED("\xc2\x81", "uncompressed");
    ASSERT_REFUSED("\x81\x81", "binary");
    ASSERT_REFUSED("\x80\x81", "binary");
    ASSERT_REFUSED("\x02\x80\0\0\0\0\x82\x80", "binary");
    ASSERT_REFUSED("\x09\x80", "control");
    ASSERT_REFUSED("\x89\xfe", "control");
    ASSERT_REFUSED("\x8b\x80", "control");
}

static void test_fragments_count_towards_the_limit(void) {
    ASSERT_REFUSED("\x82\xff\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0", "limit of 2 MiB");
    ASSERT_REFUSED("\x02\x81\0\0\0\0x"
                   "\x80\xff\0\0\0\0\0\x20\0\0\0\0\0\0",
                   "limit of 2 MiB");
}

static void test_headers_use_the_shortest_length(void) {
    guint8 out[AB_WEBSOCKET_MAX_HEADER_BYTES];
    g_assert_cmpmem(out, ab_websocket_header(out, AB_WEBSOCKET_PONG, 125), "\x8a\x7d", 2);
    g_assert_cmpmem(out, ab_websocket_header(out, AB_WEBSOCKET_BINARY, 126), "\x82\x7e\0\x7e", 4);
    g_assert_cmpmem(out, ab_websocket_header(out, AB_WEBSOCKET_BINARY, 65536),
                    "\x82\x7f\0\0\0\0\0\1\0\0", 10);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/websocket/any-split", test_frames_survive_any_split);
    g_test_add_func("/websocket/bad-frames", test_bad_frames_are_refused);
    g_test_add_func("/websocket/limit", test_fragments_count_towards_the_limit);
    g_test_add_func("/websocket/headers", test_headers_use_the_shortest_length);
    return g_test_run();
}
