/* The server's side of WebSocket framing (RFC 6455), read as one stream of bytes.
 *
 * libsoup does the handshake but not this: it joins fragments without limit, queues without limit
 * and allocates for each message. Here nothing is joined, so nothing can grow. */
#pragma once

#include "animblend/base/limits.h"

#define AB_WEBSOCKET_MAX_HEADER_BYTES 14
#define AB_WEBSOCKET_MAX_CONTROL_BYTES 125
#define AB_WEBSOCKET_MAX_MESSAGE_BYTES (2 * AB_MIB) /* from a client, all fragments together */

typedef enum {
    AB_WEBSOCKET_CONTINUATION = 0,
    AB_WEBSOCKET_BINARY = 2,
    AB_WEBSOCKET_CLOSE = 8,
    AB_WEBSOCKET_PING = 9,
    AB_WEBSOCKET_PONG = 10,
} AbWebsocketOpcode;

typedef enum {
    AB_WEBSOCKET_NORMAL = 1000,
    AB_WEBSOCKET_GOING_AWAY = 1001,
    AB_WEBSOCKET_PROTOCOL_ERROR = 1002,
    AB_WEBSOCKET_POLICY = 1008,
    AB_WEBSOCKET_TOO_BIG = 1009,
} AbWebsocketStatus;

/* Zero it to begin. */
typedef struct {
    guint8 header[AB_WEBSOCKET_MAX_HEADER_BYTES];
    gsize header_size;
    gsize payload_size, payload_read;
    gsize message_size;
    gboolean fragmented; /* a message has begun and not ended */
    guint8 control[AB_WEBSOCKET_MAX_CONTROL_BYTES];
} AbWebsocketReader;

/* Gets each piece of a binary message as AB_WEBSOCKET_BINARY, and each control frame whole. */
typedef gboolean (*AbWebsocketFunc)(AbWebsocketOpcode opcode, const guint8 *bytes, gsize size,
                                    gpointer data, GError **error);

/* Unmasks `bytes` in place. FALSE if they break the protocol or `receive` fails. */
gboolean ab_websocket_read(AbWebsocketReader *reader, guint8 *bytes, gsize size,
                           AbWebsocketFunc receive, gpointer data, GError **error);

/* Writes the header of a whole message, and gives its size. */
gsize ab_websocket_header(guint8 *out, AbWebsocketOpcode opcode, gsize payload_size);
