/* The writing side of an accepted connection. It never blocks: what the socket will not take waits
 * in a bounded backlog. Only the engine's thread writes, so nothing is locked; reader.h is the
 * other side. */
#pragma once

#include <gio/gio.h>

#include "animblend/net/websocket.h"

typedef struct AbConnection AbConnection;

/* --- Any thread. --- */

/* References the socket. `upgraded` is the HTTP stream that has become a WebSocket, or NULL. */
AbConnection *ab_connection_new(GSocket *socket, GIOStream *upgraded);
AbConnection *ab_connection_ref(AbConnection *connection);
void ab_connection_unref(AbConnection *connection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbConnection, ab_connection_unref)

GSocket *ab_connection_socket(const AbConnection *connection);
gboolean ab_connection_is_websocket(const AbConnection *connection);

/* The peer's, or NULL if it had already gone. */
GSocketAddress *ab_connection_address(const AbConnection *connection);

/* "tcp", "unix" or "websocket"; and the peer's address, for people. */
const char *ab_connection_transport(const AbConnection *connection);
const char *ab_connection_peer(const AbConnection *connection);

/* --- The engine's thread, which runs the default GMainContext. --- */

/* Append whole messages here; the next flush sends them. */
GByteArray *ab_connection_outbox(AbConnection *connection);

/* Sends the outbox and then `size` more bytes, in one write. If what waits behind an unfinished
 * write passes AB_MAX_CLIENT_BACKLOG_BYTES, the connection is closed. */
void ab_connection_flush(AbConnection *connection, const guint8 *more, gsize size);

void ab_connection_send_pong(AbConnection *connection, GBytes *payload);

/* Bytes that the socket has not yet taken. */
gsize ab_connection_backlog(const AbConnection *connection);

/* Has the kernel hold only about one write of this size, so that a stalled peer has few stale
 * frames to read. */
void ab_connection_expect_writes(AbConnection *connection, gsize size);

/* Tells a WebSocket why, unless that is behind, and drops the backlog. Later writes do nothing. */
void ab_connection_close(AbConnection *connection, AbWebsocketStatus status);
gboolean ab_connection_is_closed(const AbConnection *connection);
