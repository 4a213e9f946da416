/* Cuts a stream of bytes, arriving in any pieces, into whole messages. */
#pragma once

#include "animblend/wire/protocol.h"

typedef struct AbWireSplitter AbWireSplitter;

typedef struct {
    int type;           /* an AbWireType, or one to skip */
    const guint8 *body; /* what follows the header; NULL if no whole message has arrived */
    gsize size;
} AbWireMessage;

/* `max_bytes` is AB_WIRE_MAX_CLIENT_BYTES or AB_WIRE_MAX_DAEMON_BYTES. */
AbWireSplitter *ab_wire_splitter_new(gsize max_bytes);
void ab_wire_splitter_free(AbWireSplitter *splitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbWireSplitter, ab_wire_splitter_free)

/* Copies the bytes, and ends the life of the messages taken so far. */
void ab_wire_splitter_feed(AbWireSplitter *splitter, const void *data, gsize size);

/* Takes the next message, if it is whole. FALSE for an impossible size, which ends the stream. */
gboolean ab_wire_splitter_next(AbWireSplitter *splitter, AbWireMessage *message, GError **error);

/* How many bytes have been fed and not taken. */
gsize ab_wire_splitter_pending(const AbWireSplitter *splitter);
