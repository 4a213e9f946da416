/* A Thrift message through the guard, after a byte that chooses the stream. The two ways of reading
 * frames must agree. */
#include "fuzz/target.h"
#include "link/thrift_codec.h"

enum {
    STREAMS = 3
};

static void assert_same_frames(const AbGretaMessage *a, const AbGretaMessage *b) {
    g_assert_cmpint(a->frame_count, ==, b->frame_count);
    for (int i = 0; i < a->frame_count; i++) {
        const AbMpeg4Frame *first = &a->frames[i];
        const AbMpeg4Frame *second = &b->frames[i];
        g_assert_cmpint(first->number, ==, second->number);
        g_assert_cmpmem(first->baps.values, sizeof first->baps.values, second->baps.values,
                        sizeof second->baps.values);
        g_assert_cmpmem(first->baps.mask, AB_BAP_COUNT, second->baps.mask, AB_BAP_COUNT);
    }
}

static gboolean run(GBytes *input, GError **error) {
    gsize size;
    const guint8 *data = g_bytes_get_data(input, &size);
    gsize skipped = MIN(size, 1);
    AbGretaStream stream = AB_GRETA_FAP + (skipped ? data[0] % STREAMS : 0);
    g_autoptr(GBytes) bytes = g_bytes_new_from_bytes(input, skipped, size - skipped);

    g_autoptr(AbGretaMessage) slow = NULL;
    gboolean slow_ok = ab_thrift_decode(bytes, stream, AB_THRIFT_PROTOCOL_CALLS, &slow, NULL);
    g_autoptr(ThriftProtocol) protocol = ab_thrift_guard_new_in_memory(bytes);
    g_auto(AbThriftEnvelope) call = {0};
    gboolean ok = ab_thrift_read(protocol, stream, AB_THRIFT_FIXED_LAYOUT, &call, error);
    g_assert_cmpint(ok, ==, slow_ok);
    if (ok && call.message) {
        assert_same_frames(call.message, slow);
        g_assert_true(g_utf8_validate(call.message->id, -1, NULL));
    }
    return ok && (call.type != T_CALL || ab_thrift_answer(protocol, &call, error));
}

static void add_seed(GPtrArray *seeds, AbGretaStream stream, GBytes *message) {
    GByteArray *seed = g_bytes_unref_to_array(message);
    g_byte_array_prepend(seed, &(guint8){stream - AB_GRETA_FAP}, 1);
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(seed));
}

static void make_seeds(GPtrArray *seeds) {
    AbMpeg4Frame frame = {.number = 7, .faps = {.values[3] = 200, .mask[3] = 1}};
    g_autoptr(GBytes) sound = g_bytes_new_static("RIFF", 4);
    for (AbGretaStream stream = AB_GRETA_FAP; stream <= AB_GRETA_AUDIO; stream++) {
        AbGretaMessage message = {.stream = stream,
                                  .type = "t",
                                  .id = "1",
                                  .time = 1000,
                                  .text = "hello",
                                  .frame_count = stream != AB_GRETA_AUDIO,
                                  .frames = &frame,
                                  .data = stream == AB_GRETA_AUDIO ? sound : NULL,
                                  .first_frame = 7,
                                  .last_frame = 7};
        add_seed(seeds, stream, ab_thrift_encode_message(&message));
    }
    g_autoptr(GHashTable) properties = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(properties, "key", "value");
    add_seed(seeds, AB_GRETA_FAP, ab_thrift_encode_command("animID", "1", "a/b", properties));
    add_seed(seeds, AB_GRETA_FAP, ab_thrift_encode_heartbeat());
    add_seed(seeds, AB_GRETA_BAP, ab_thrift_encode_update("1"));
}

const FuzzTarget fuzz_thrift = {run, make_seeds, .is_text = FALSE};
