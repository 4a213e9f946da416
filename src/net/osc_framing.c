#include "animblend/net/osc_framing.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/net/osc.h"

enum {
    SLIP_END = 0xc0,
    SLIP_ESCAPE = 0xdb,
    SLIP_ESCAPED_END = 0xdc,
    SLIP_ESCAPED_ESCAPE = 0xdd
};

#define LENGTH_BYTES 4

static void append_byte(GByteArray *array, guint8 byte) {
    g_byte_array_append(array, &byte, 1);
}

static gboolean fail_too_large(GError **error) {
    return ab_fail(error, AB_ERROR_LIMIT, "the OSC packet is larger than the limit of 1 MiB");
}

/* Empty packets are padding: SLIP senders put END both before and after. */
static void deliver(GByteArray *partial, guint head, AbPacketFunc receive, gpointer data) {
    if (partial->len > head) {
        g_autoptr(GBytes) packet = g_bytes_new(partial->data + head, partial->len - head);
        receive(packet, data);
    }
    g_byte_array_set_size(partial, 0);
}

static gboolean read_slip(AbOscDeframer *deframer, const guint8 *bytes, gsize size,
                          AbPacketFunc receive, gpointer data, GError **error) {
    for (gsize i = 0; i < size; i++) {
        guint8 byte = bytes[i];
        gboolean escaped = deframer->escaped;
        deframer->escaped = byte == SLIP_ESCAPE;
        if (escaped && byte != SLIP_ESCAPED_END && byte != SLIP_ESCAPED_ESCAPE) {
            return ab_fail(error, AB_ERROR_INVALID, "not SLIP: 0x%02x follows an escape", byte);
        }
        if (byte == SLIP_END) {
            deliver(deframer->partial, 0, receive, data);
        } else if (deframer->partial->len == AB_MAX_OSC_BYTES) {
            return fail_too_large(error);
        } else if (escaped) {
            append_byte(deframer->partial, byte == SLIP_ESCAPED_END ? SLIP_END : SLIP_ESCAPE);
        } else if (byte != SLIP_ESCAPE) {
            append_byte(deframer->partial, byte);
        }
    }
    return TRUE;
}

/* The size of the packet with its prefix, as far as is known. */
static guint64 framed_size(const GByteArray *partial) {
    guint32 length = 0;
    if (partial->len >= LENGTH_BYTES) {
        memcpy(&length, partial->data, LENGTH_BYTES);
    }
    return LENGTH_BYTES + (guint64)GUINT32_FROM_BE(length);
}

static gboolean read_prefixed(GByteArray *partial, const guint8 *bytes, gsize size,
                              AbPacketFunc receive, gpointer data, GError **error) {
    while (size > 0) {
        gsize taken = MIN(size, framed_size(partial) - partial->len);
        g_byte_array_append(partial, bytes, taken);
        bytes += taken;
        size -= taken;
        if (framed_size(partial) > LENGTH_BYTES + AB_MAX_OSC_BYTES) {
            return fail_too_large(error);
        }
        if (partial->len == framed_size(partial)) {
            deliver(partial, LENGTH_BYTES, receive, data);
        }
    }
    return TRUE;
}

gboolean ab_osc_deframe(AbOscDeframer *deframer, const guint8 *bytes, gsize size,
                        AbPacketFunc receive, gpointer data, GError **error) {
    if (size == 0) {
        return TRUE;
    }
    if (deframer->framing == AB_OSC_FRAMING_UNKNOWN) {
        gboolean slip = bytes[0] == SLIP_END || bytes[0] == '/' || bytes[0] == '#';
        deframer->framing = slip ? AB_OSC_FRAMING_SLIP : AB_OSC_FRAMING_LENGTH;
        deframer->partial = g_byte_array_new();
    }
    return deframer->framing == AB_OSC_FRAMING_SLIP
               ? read_slip(deframer, bytes, size, receive, data, error)
               : read_prefixed(deframer->partial, bytes, size, receive, data, error);
}

void ab_osc_deframer_clear(AbOscDeframer *deframer) {
    g_clear_pointer(&deframer->partial, g_byte_array_unref);
}

static void append_slip(GByteArray *out, GBytes *packet) {
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(packet, &size);
    append_byte(out, SLIP_END);
    for (gsize i = 0; i < size; i++) {
        if (bytes[i] == SLIP_END || bytes[i] == SLIP_ESCAPE) {
            append_byte(out, SLIP_ESCAPE);
            append_byte(out, bytes[i] == SLIP_END ? SLIP_ESCAPED_END : SLIP_ESCAPED_ESCAPE);
        } else {
            append_byte(out, bytes[i]);
        }
    }
    append_byte(out, SLIP_END);
}

GBytes *ab_osc_frame(GBytes *packet, AbOscFraming framing) {
    GByteArray *out = g_byte_array_new();
    if (framing == AB_OSC_FRAMING_SLIP) {
        append_slip(out, packet);
    } else {
        ab_osc_bundle_add(out, packet); /* a bundle's elements are framed the same way */
    }
    return g_byte_array_free_to_bytes(out);
}
