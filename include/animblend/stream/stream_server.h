/* The reading side of the stream: accepts renderers and decodes what they ask for. */
#pragma once

#include "animblend/net/server.h"
#include "animblend/stream/stream_hub.h"

#define AB_STREAM_DEFAULT_PORT 9401

typedef struct AbStreamServer AbStreamServer;

/* The hub is borrowed, and used only through the queue. */
AbStreamServer *ab_stream_server_new(const AbServerHost *host, AbStreamHub *hub);

/* Free the hub first. */
void ab_stream_server_free(AbStreamServer *server);

/* Accepts renderers from a listening socket, TCP or Unix. */
void ab_stream_server_listen(AbStreamServer *server, GSocket *listener);

/* Counts a socket among the clients; FALSE if there are too many. Any thread. */
gboolean ab_stream_server_admit(AbStreamServer *server, GSocket *socket);

/* Starts serving an admitted socket, reading on the calling network thread. `upgraded` is its HTTP
 * stream if it has become a WebSocket, or NULL. */
void ab_stream_server_serve(AbStreamServer *server, GSocket *socket, GIOStream *upgraded);

/* Adds members to the object that is open in `json`. */
void ab_stream_server_describe(AbStreamServer *server, JsonBuilder *json);
