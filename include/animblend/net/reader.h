/* The reading side of an accepted connection, on a network thread. */
#pragma once

#include "animblend/net/connection.h"
#include "animblend/net/server.h"

typedef struct {
    /* Gets the bytes as they arrive, without any WebSocket framing. */
    gboolean (*receive)(const guint8 *bytes, gsize size, gpointer data, GError **error);
    /* Hears of bad input, just before the connection is closed because of it. */
    void (*refuse)(const GError *error, gpointer data);
    gpointer data;
    GDestroyNotify destroy;
} AbReader;

/* Reads on the calling thread's default context until the input ends, or the peer vanishes or is no
 * longer allowed. What needs writing, such as a pong or the closing, goes through the host's queue.
 * A peer that closes only its sending half is still written to, for as long as anything references
 * the connection. */
void ab_reader_start(const AbReader *reader, AbConnection *connection, const AbServerHost *host);
