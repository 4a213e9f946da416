#include "animblend/wire/writer.h"

#include <string.h>

/* Numbers are copied as they are in memory, here and throughout the module. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
G_STATIC_ASSERT(sizeof(AbTransform) == 10 * sizeof(float));

static void put(GByteArray *out, const void *data, gsize size) {
    if (size > 0) {
        g_byte_array_append(out, data, size);
    }
}

void ab_wire_put_u8(GByteArray *out, guint8 value) {
    put(out, &value, sizeof value);
}

void ab_wire_put_u16(GByteArray *out, guint16 value) {
    put(out, &value, sizeof value);
}

void ab_wire_put_u32(GByteArray *out, guint32 value) {
    put(out, &value, sizeof value);
}

void ab_wire_put_i64(GByteArray *out, gint64 value) {
    put(out, &value, sizeof value);
}

void ab_wire_put_f32(GByteArray *out, float value) {
    put(out, &value, sizeof value);
}

void ab_wire_put_bytes(GByteArray *out, const void *data, gsize size) {
    ab_wire_put_u32(out, size);
    put(out, data, size);
}

void ab_wire_put_transform(GByteArray *out, AbTransform transform) {
    put(out, &transform, sizeof transform);
}

void ab_wire_put_string(GByteArray *out, const char *text) {
    g_autofree char *mended = NULL;
    if (!text) {
        text = "";
    } else if (!g_utf8_validate(text, -1, NULL)) {
        text = mended = g_utf8_make_valid(text, -1);
    }
    ab_wire_put_bytes(out, text, strlen(text));
}

guint ab_wire_begin(GByteArray *out, AbWireType type) {
    guint start = out->len;
    ab_wire_put_u32(out, 0);
    ab_wire_put_u16(out, type);
    ab_wire_put_u16(out, 0);
    return start;
}

void ab_wire_end(GByteArray *out, guint start) {
    guint32 size = out->len - start;
    memcpy(out->data + start, &size, sizeof size);
}

void ab_wire_write_hello(GByteArray *out, double rate, int web_port) {
    guint start = ab_wire_begin(out, AB_WIRE_HELLO);
    put(out, AB_WIRE_MAGIC, strlen(AB_WIRE_MAGIC));
    ab_wire_put_u16(out, AB_WIRE_VERSION);
    ab_wire_put_u16(out, web_port);
    put(out, &rate, sizeof rate);
    ab_wire_put_string(out, "animblend " AB_VERSION);
    ab_wire_end(out, start);
}

void ab_wire_encode_tick(guint8 *out, gint64 tick, gint64 time_us) {
    const struct {
        guint32 size;
        guint16 type, reserved;
        gint64 tick, time_us;
    } message = {AB_WIRE_TICK_BYTES, AB_WIRE_TICK, 0, tick, time_us};
    G_STATIC_ASSERT(sizeof message == AB_WIRE_TICK_BYTES);
    memcpy(out, &message, sizeof message);
}

void ab_wire_write_subscribe(GByteArray *out, const AbWireSubscription *subscription) {
    guint start = ab_wire_begin(out, AB_WIRE_SUBSCRIBE);
    ab_wire_put_u32(out, subscription->flags);
    ab_wire_put_f32(out, subscription->rate);
    g_autoptr(GList) names =
        subscription->names ? g_hash_table_get_keys(subscription->names) : NULL;
    names = g_list_sort(names, (GCompareFunc)strcmp);
    ab_wire_put_u32(out, g_list_length(names));
    for (const GList *name = names; name; name = name->next) {
        ab_wire_put_string(out, name->data);
    }
    ab_wire_end(out, start);
}

void ab_wire_write_osc(GByteArray *out, AbWireType type, guint32 token, const void *packet,
                       gsize size) {
    guint start = ab_wire_begin(out, type);
    ab_wire_put_u32(out, token);
    ab_wire_put_bytes(out, packet, size);
    ab_wire_end(out, start);
}
