/* The answer that a command is owed. For the engine's thread. */
#pragma once

#include "animblend/net/peer.h"

typedef struct AbReply AbReply;

typedef struct {
    guint64 answered, refused;
} AbReplyCounts;

/* `counts` must outlive it. */
AbReply *ab_reply_new(AbPeer *sender, const char *address, AbReplyCounts *counts);

/* Sends "/error address message" if `error` is set, else "/ok address [result]". Frees the reply.
 */
void ab_reply_send(AbReply *reply, const char *result, const GError *error);

/* Sends an answer of another form, and frees the reply. */
void ab_reply_send_message(AbReply *reply, GBytes *message);
