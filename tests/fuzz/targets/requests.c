/* What a client sends down the stream, as the daemon reads it. */
#include "animblend/net/osc.h"
#include "animblend/wire/request.h"
#include "animblend/wire/writer.h"
#include "fuzz/target.h"

static gboolean read_subscription(const AbWireMessage *message, GError **error) {
    g_auto(AbWireSubscription) subscription = {0};
    if (!ab_wire_read_subscribe(message, &subscription, error)) {
        return FALSE;
    }
    ab_wire_subscription_has(&subscription, "agent");
    ab_wire_subscription_is_due(&subscription, 60, 1000, 1001);
    return TRUE;
}

static gboolean read_command(const AbWireMessage *message, GError **error) {
    AbWireOsc osc;
    if (!ab_wire_read_osc(message, &osc, error)) {
        return FALSE;
    }
    g_autoptr(GBytes) bytes = g_bytes_new(osc.packet, osc.size);
    g_autoptr(AbOscPacket) packet = ab_osc_decode(bytes, error);
    return packet != NULL;
}

static gboolean run(GBytes *input, GError **error) {
    g_autoptr(AbWireSplitter) splitter = ab_wire_splitter_new(AB_WIRE_MAX_CLIENT_BYTES);
    ab_wire_splitter_feed(splitter, g_bytes_get_data(input, NULL), g_bytes_get_size(input));
    AbWireMessage message;
    while (ab_wire_splitter_next(splitter, &message, error)) {
        if (!message.body) {
            return TRUE;
        }
        if ((message.type == AB_WIRE_SUBSCRIBE && !read_subscription(&message, error)) ||
            (message.type == AB_WIRE_COMMAND && !read_command(&message, error))) {
            break;
        }
    }
    return FALSE;
}

static void make_seeds(GPtrArray *seeds) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(names, "agent");
    g_autoptr(GBytes) command = ab_osc_message("/character/agent/param/speed", "f", 1.3);
    GByteArray *out = g_byte_array_new();
    ab_wire_write_subscribe(out, &(AbWireSubscription){AB_WIRE_QUANTISED, 30, names});
    ab_wire_write_osc(out, AB_WIRE_COMMAND, 1, g_bytes_get_data(command, NULL),
                      g_bytes_get_size(command));
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(out));
}

const FuzzTarget fuzz_requests = {run, make_seeds, .is_text = FALSE};
