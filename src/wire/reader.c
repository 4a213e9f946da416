#include "wire/reader.h"

#include <math.h>
#include <string.h>

static const char *type_name(int type) {
    static const char *const NAMES[] = {
        [AB_WIRE_HELLO] = "HELLO",           [AB_WIRE_CHARACTER] = "CHARACTER",
        [AB_WIRE_REMOVED] = "REMOVED",       [AB_WIRE_FRAME] = "FRAME",
        [AB_WIRE_QUANTISED_FRAME] = "FRAME", [AB_WIRE_TICK] = "TICK",
        [AB_WIRE_AUDIO] = "AUDIO",           [AB_WIRE_AUDIO_CANCEL] = "AUDIO_CANCEL",
        [AB_WIRE_EVENT] = "EVENT",           [AB_WIRE_ANSWER] = "ANSWER",
    };
    if (type >= AB_WIRE_HELLO && type <= AB_WIRE_ANSWER) {
        return NAMES[type];
    }
    return type == AB_WIRE_SUBSCRIBE ? "SUBSCRIBE" : "COMMAND";
}

gboolean ab_wire_require(AbWireReader *reader, gboolean condition, const char *fault) {
    if (!condition && !reader->fault) {
        reader->fault = fault;
    }
    return !reader->fault;
}

gboolean ab_wire_check(const AbWireReader *reader, const AbWireMessage *message, GError **error) {
    return !reader->fault || ab_fail(error, AB_ERROR_INVALID, "the %s message %s",
                                     type_name(message->type), reader->fault);
}

const guint8 *ab_wire_take(AbWireReader *reader, gsize size) {
    if (!ab_wire_require(reader, size <= reader->left, "is too short for its fields")) {
        return NULL;
    }
    const guint8 *start = reader->next;
    reader->next += size;
    reader->left -= size;
    return start;
}

const guint8 *ab_wire_get_bytes(AbWireReader *reader, gsize *size) {
    gsize claimed = ab_wire_get_u32(reader);
    const guint8 *bytes = ab_wire_take(reader, claimed);
    *size = bytes ? claimed : 0;
    return bytes;
}

void ab_wire_get(AbWireReader *reader, void *value, gsize size) {
    const guint8 *bytes = ab_wire_take(reader, size);
    if (bytes) {
        memcpy(value, bytes, size);
    } else {
        memset(value, 0, size);
    }
}

void ab_wire_get_floats(AbWireReader *reader, void *values, gsize size) {
    ab_wire_get(reader, values, size);
    gboolean finite = TRUE;
    for (gsize i = 0; i < size / sizeof(float); i++) {
        finite &= isfinite(((const float *)values)[i]) != 0;
    }
    ab_wire_require(reader, finite, AB_WIRE_NOT_FINITE);
}

guint8 ab_wire_get_u8(AbWireReader *reader) {
    guint8 value;
    ab_wire_get(reader, &value, sizeof value);
    return value;
}

guint16 ab_wire_get_u16(AbWireReader *reader) {
    guint16 value;
    ab_wire_get(reader, &value, sizeof value);
    return value;
}

guint32 ab_wire_get_u32(AbWireReader *reader) {
    guint32 value;
    ab_wire_get(reader, &value, sizeof value);
    return value;
}

gint64 ab_wire_get_i64(AbWireReader *reader) {
    gint64 value;
    ab_wire_get(reader, &value, sizeof value);
    return value;
}

int ab_wire_get_count(AbWireReader *reader, int max, const char *fault) {
    guint32 count = ab_wire_get_u32(reader);
    return ab_wire_require(reader, count <= (guint32)max, fault) ? (int)count : 0;
}

const char *ab_wire_get_string(AbWireReader *reader, GPtrArray *strings) {
    gsize size;
    const guint8 *bytes = ab_wire_get_bytes(reader, &size);
    char *text = size > 0 ? g_utf8_make_valid((const char *)bytes, size) : g_strdup("");
    g_ptr_array_add(strings, text);
    return text;
}
