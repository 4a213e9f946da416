/* A TCP stream of OSC packets in either framing, arriving in small pieces. */
#include "animblend/net/osc.h"
#include "animblend/net/osc_framing.h"
#include "fuzz/target.h"

enum {
    PIECE_BYTES = 13
};

static void receive(GBytes *bytes, gpointer first_error) {
    GError **error = first_error;
    g_autoptr(GBytes) exact = g_bytes_new(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autoptr(AbOscPacket) packet = ab_osc_decode(exact, *error ? NULL : error);
    for (int i = 0; packet && i < packet->count; i++) {
        /* Encoding reads every argument. */
        g_autoptr(GBytes) encoded = ab_osc_encode(&packet->commands[i]);
        g_autoptr(AbOscPacket) again = ab_osc_decode(encoded, NULL);
        g_assert_nonnull(again);
        g_assert_cmpstr(again->commands[0].address, ==, packet->commands[i].address);
        g_assert_cmpint(again->commands[0].argument_count, ==, packet->commands[i].argument_count);
    }
}

static gboolean run(GBytes *input, GError **error) {
    gsize size;
    const guint8 *data = g_bytes_get_data(input, &size);
    g_auto(AbOscDeframer) deframer = {0};
    g_autoptr(GError) refusal = NULL;
    for (gsize at = 0; at < size; at += PIECE_BYTES) {
        gsize piece = MIN(PIECE_BYTES, size - at);
        if (!ab_osc_deframe(&deframer, data + at, piece, receive, &refusal, error)) {
            return FALSE;
        }
    }
    if (refusal) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return FALSE;
    }
    return TRUE;
}

static GBytes *bundle_of(GBytes *first, GBytes *second) {
    GByteArray *bundle = g_byte_array_new();
    ab_osc_bundle_begin(bundle);
    ab_osc_bundle_add(bundle, first);
    ab_osc_bundle_add(bundle, second);
    return g_byte_array_free_to_bytes(bundle);
}

static void make_seeds(GPtrArray *seeds) {
    g_autoptr(GBytes) blob = g_bytes_new_static("\xC0\xDB<bml/>", 8);
    g_autoptr(GBytes) bare = ab_osc_message("/status", "");
    g_autoptr(GBytes) message = ab_osc_message("/character/a/fml", "bsifd", blob, "id", 1, .5, .25);
    g_autoptr(GBytes) inner = bundle_of(bare, message);
    g_autoptr(GBytes) outer = bundle_of(inner, bare);
    GBytes *const packets[] = {bare, message, outer};
    for (gsize i = 0; i < G_N_ELEMENTS(packets); i++) {
        g_ptr_array_add(seeds, ab_osc_frame(packets[i], AB_OSC_FRAMING_LENGTH));
        g_ptr_array_add(seeds, ab_osc_frame(packets[i], AB_OSC_FRAMING_SLIP));
    }
}

const FuzzTarget fuzz_osc = {run, make_seeds, .is_text = FALSE};
