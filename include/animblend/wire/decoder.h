/* Reads what the daemon sends on one connection. It keeps the rigs, and gives whole poses and whole
 * speeches, in the types that the client library shows its users. */
#pragma once

#include "animblend/client.h"
#include "animblend/wire/protocol.h"

typedef struct AbWireDecoder AbWireDecoder;

AbWireDecoder *ab_wire_decoder_new(void);
void ab_wire_decoder_free(AbWireDecoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbWireDecoder, ab_wire_decoder_free)

/* Copies the bytes, which may begin and end anywhere. */
void ab_wire_decoder_feed(AbWireDecoder *decoder, const void *data, gsize size);

/* Sets `message` to the next one, which holds until the decoder is next called, or to NULL if more
 * bytes are needed. FALSE for a broken stream, which cannot be read any further. */
gboolean ab_wire_decoder_next(AbWireDecoder *decoder, const AbClientMessage **message,
                              GError **error);

/* Call it when the connection has ended and every message is taken. FALSE if one was cut off. */
gboolean ab_wire_decoder_finish(const AbWireDecoder *decoder, GError **error);
