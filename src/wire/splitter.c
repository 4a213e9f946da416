#include "animblend/wire/splitter.h"

#include "wire/reader.h"

struct AbWireSplitter {
    GByteArray *bytes;
    gsize taken;
    gsize max_bytes;
};

AbWireSplitter *ab_wire_splitter_new(gsize max_bytes) {
    AbWireSplitter *splitter = g_new0(AbWireSplitter, 1);
    splitter->bytes = g_byte_array_new();
    splitter->max_bytes = max_bytes;
    return splitter;
}

void ab_wire_splitter_free(AbWireSplitter *splitter) {
    g_byte_array_unref(splitter->bytes);
    g_free(splitter);
}

void ab_wire_splitter_feed(AbWireSplitter *splitter, const void *data, gsize size) {
    if (splitter->taken > 0) {
        g_byte_array_remove_range(splitter->bytes, 0, splitter->taken);
        splitter->taken = 0;
    }
    if (size > 0) {
        g_byte_array_append(splitter->bytes, data, size);
    }
}

gsize ab_wire_splitter_pending(const AbWireSplitter *splitter) {
    return splitter->bytes->len - splitter->taken;
}

gboolean ab_wire_splitter_next(AbWireSplitter *splitter, AbWireMessage *message, GError **error) {
    *message = (AbWireMessage){0};
    gsize pending = ab_wire_splitter_pending(splitter);
    if (pending < AB_WIRE_HEADER_BYTES) {
        return TRUE;
    }
    const guint8 *start = splitter->bytes->data + splitter->taken;
    AbWireReader header = {.next = start, .left = pending};
    gsize size = ab_wire_get_u32(&header);
    if (size < AB_WIRE_HEADER_BYTES || size > splitter->max_bytes) {
        return ab_fail(error, AB_ERROR_LIMIT, "a message claims %zu bytes; expected %d to %zu",
                       size, AB_WIRE_HEADER_BYTES, splitter->max_bytes);
    }
    if (size <= pending) {
        *message = (AbWireMessage){ab_wire_get_u16(&header), start + AB_WIRE_HEADER_BYTES,
                                   size - AB_WIRE_HEADER_BYTES};
        splitter->taken += size;
    }
    return TRUE;
}
