/* One of the ports that GRETA pushes to. Each connection has a thread, which answers a call as soon
 * as it is decoded. */
#pragma once

#include <gio/gio.h>

#include "animblend/greta/message.h"

/* A further connection takes the place of the one that has gone longest without a call. */
#define AB_THRIFT_MAX_CONNECTIONS 16

typedef struct AbThriftServer AbThriftServer;

/* Called on the server's threads, several at once. None may block. */
typedef struct {
    gboolean (*admit)(GSocket *connection, gpointer data);
    /* A connection has begun to make calls (+1), or has ended or lost its heartbeat (-1). */
    void (*connections_changed)(int change, gpointer data);
    /* Takes `message`, which is NULL but for `send`. `bytes` is the call as on the wire. */
    void (*called)(AbGretaMessage *message, GBytes *bytes, gpointer data);
    /* A connection is closed for what it sent. */
    void (*refused)(const GError *error, gpointer data);
    gpointer data;
} AbThriftHandler;

/* References `listener`, a listening socket, and copies the handler. */
AbThriftServer *ab_thrift_server_new(GSocket *listener, AbGretaStream stream,
                                     const AbThriftHandler *handler);

/* Closes the port and its connections. The handler is not called afterwards. */
void ab_thrift_server_free(AbThriftServer *server);
