/* GRETA's Thrift messages, to and from bytes. Any thread. */
#pragma once

#include "animblend/greta/message.h"

/* A frame takes a kilobyte here however little it took on the wire. */
#define AB_THRIFT_MAX_FRAMES 20000

/* GRETA calls isStarted every 700 ms. A peer that has shown that habit and then falls silent has
 * frozen or vanished, which TCP alone would not tell us for hours. */
#define AB_THRIFT_HABIT_HEARTBEATS 3
#define AB_THRIFT_SILENCE_US (2 * G_TIME_SPAN_SECOND)

/* How frame lists are read. The results are the same. */
typedef enum {
    AB_THRIFT_FIXED_LAYOUT,   /* at the offsets that GRETA uses, wherever the tags confirm them */
    AB_THRIFT_PROTOCOL_CALLS, /* one call to Thrift's protocol for each value */
} AbThriftDecoding;

/* Decodes one whole call or reply. `*message` is what `send` was given or `update` returned, and
 * NULL for heartbeats, `empty` updates and everything else. */
gboolean ab_thrift_decode(GBytes *bytes, AbGretaStream stream, AbThriftDecoding decoding,
                          AbGretaMessage **message, GError **error);

/* By the message's header alone. */
gboolean ab_thrift_is_call(GBytes *bytes);
gboolean ab_thrift_is_exception(GBytes *bytes);

/* A call of `send`, as GRETA would push `message`. */
GBytes *ab_thrift_encode_message(const AbGretaMessage *message);

/* A call of `send` for GRETA's command port. `text` and `properties` (strings) may be NULL. */
GBytes *ab_thrift_encode_command(const char *type, const char *id, const char *text,
                                 GHashTable *properties);

/* A call of `isStarted`, and one of `update`. */
GBytes *ab_thrift_encode_heartbeat(void);
GBytes *ab_thrift_encode_update(const char *last_id);
