/* Takes the fields of one message. After the first fault every field reads as zero or empty, so a
 * caller reads them all and checks once. */
#pragma once

#include "animblend/base/error.h"
#include "animblend/wire/splitter.h"

#define AB_WIRE_NOT_FINITE "has a number that is not finite"

typedef struct {
    const guint8 *next;
    gsize left;
    const char *fault; /* completes "the message ..." */
} AbWireReader;

static inline AbWireReader ab_wire_reader(const AbWireMessage *message) {
    return (AbWireReader){.next = message->body, .left = message->size};
}

/* Notes `fault`, a literal, unless the condition holds. Returns whether all is well so far. */
gboolean ab_wire_require(AbWireReader *reader, gboolean condition, const char *fault);

/* Turns a fault into an error. */
gboolean ab_wire_check(const AbWireReader *reader, const AbWireMessage *message, GError **error);

/* Borrows the next bytes; NULL after a fault. */
const guint8 *ab_wire_take(AbWireReader *reader, gsize size);
const guint8 *ab_wire_get_bytes(AbWireReader *reader, gsize *size);

void ab_wire_get(AbWireReader *reader, void *value, gsize size);

/* Fills `size` bytes with floats, which must be finite. */
void ab_wire_get_floats(AbWireReader *reader, void *values, gsize size);

guint8 ab_wire_get_u8(AbWireReader *reader);
guint16 ab_wire_get_u16(AbWireReader *reader);
guint32 ab_wire_get_u32(AbWireReader *reader);
gint64 ab_wire_get_i64(AbWireReader *reader);

/* A u32 of at most `max`. */
int ab_wire_get_count(AbWireReader *reader, int max, const char *fault);

/* A copy that is valid UTF-8, never NULL. `strings` keeps it, and frees with g_free(). */
const char *ab_wire_get_string(AbWireReader *reader, GPtrArray *strings);
