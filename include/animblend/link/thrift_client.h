/* A blocking connection to a Thrift port. One thread at a time. */
#pragma once

#include <gio/gio.h>

#include "animblend/greta/message.h"

typedef struct AbThriftClient AbThriftClient;

/* `cancellable`, which may be NULL, interrupts this and every call. Errors name host and port. */
AbThriftClient *ab_thrift_client_connect(const char *host, int port, GCancellable *cancellable,
                                         GError **error);
void ab_thrift_client_free(AbThriftClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbThriftClient, ab_thrift_client_free)

/* FALSE if the peer has closed the connection since the last call. Never waits. */
gboolean ab_thrift_client_is_open(AbThriftClient *client);

typedef struct {
    GBytes *bytes;           /* as on the wire */
    AbGretaMessage *message; /* what `update` returned, unless that was `empty` */
    char *exception;         /* its text, if the peer answered with one */
} AbThriftReply;

void ab_thrift_reply_clear(AbThriftReply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbThriftReply, ab_thrift_reply_clear)

typedef struct {
    GBytes *bytes;        /* from net/thrift.h or a recording */
    gint64 timeout_us;    /* the longest that the peer may stay silent */
    AbGretaStream stream; /* how to read the frames of a reply, if it can have any */
} AbThriftCall;

/* Fills `reply`, which starts zeroed. After a failure the client can only be freed. */
gboolean ab_thrift_client_call(AbThriftClient *client, const AbThriftCall *call,
                               AbThriftReply *reply, GError **error);
