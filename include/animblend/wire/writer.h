/* Appends the stream's messages to a buffer. Those that describe a scene are written by
 * net/stream_encoder.h, from the fields below. */
#pragma once

#include "animblend/math/transform.h"
#include "animblend/wire/protocol.h"

/* `web_port` is 0 if HTTP is off. */
void ab_wire_write_hello(GByteArray *out, double rate, int web_port);

#define AB_WIRE_TICK_BYTES (AB_WIRE_HEADER_BYTES + 16)

/* Follows a tick's frames. Fills AB_WIRE_TICK_BYTES, so it can go at the end of their buffer. */
void ab_wire_encode_tick(guint8 *out, gint64 tick, gint64 time_us);

void ab_wire_write_subscribe(GByteArray *out, const AbWireSubscription *subscription);

/* An OSC packet as AB_WIRE_COMMAND or AB_WIRE_ANSWER. */
void ab_wire_write_osc(GByteArray *out, AbWireType type, guint32 token, const void *packet,
                       gsize size);

/* A message is its fields between these two; pass the first's result to the second. */
guint ab_wire_begin(GByteArray *out, AbWireType type);
void ab_wire_end(GByteArray *out, guint start);

void ab_wire_put_u8(GByteArray *out, guint8 value);
void ab_wire_put_u16(GByteArray *out, guint16 value);
void ab_wire_put_u32(GByteArray *out, guint32 value);
void ab_wire_put_i64(GByteArray *out, gint64 value);
void ab_wire_put_f32(GByteArray *out, float value);
void ab_wire_put_bytes(GByteArray *out, const void *data, gsize size);
void ab_wire_put_transform(GByteArray *out, AbTransform transform);

/* Bytes that are not UTF-8 are replaced, and NULL is written as the empty string. */
void ab_wire_put_string(GByteArray *out, const char *text);
