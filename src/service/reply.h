/* The answer that a command is owed. For the engine's thread. */
#pragma once

#include "animblend/net/peer.h"
#include "animblend/net/recorder.h"

typedef struct AbReply AbReply;

/* Where answers are accounted for. It must outlive the replies. */
typedef struct {
    AbRecorder *recorder;
    guint64 answered, refused;
} AbReplyLedger;

AbReply *ab_reply_new(AbPeer *recipient, const char *address, AbReplyLedger *ledger);

/* Sends "/error address message" if `error` is set, else "/ok address [result]". Frees the reply.
 */
void ab_reply_send(AbReply *reply, const char *result, const GError *error);

/* Sends an answer of another form, and frees the reply. */
void ab_reply_send_message(AbReply *reply, GBytes *message);
