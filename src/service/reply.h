/* The answer that a command is owed. An answer names only its address, so those to one address
 * reach their recipient in the order of their commands, even if a later one is ready first. For the
 * engine's thread. */
#pragma once

#include "animblend/net/peer.h"
#include "animblend/net/recorder.h"

typedef struct AbReply AbReply;

/* Where answers are accounted for. It must outlive the replies. */
typedef struct {
    GHashTable *owed; /* a GQueue of replies by address, oldest first */
    AbRecorder *recorder;
    guint64 answered, refused;
} AbReplyLedger;

void ab_reply_ledger_init(AbReplyLedger *ledger, AbRecorder *recorder);

/* Every reply must have been sent. */
void ab_reply_ledger_clear(AbReplyLedger *ledger);

AbReply *ab_reply_new(AbPeer *recipient, const char *address, AbReplyLedger *ledger);

/* One for a command that has no sender. `done` is called instead, with the error if there is one.
 */
typedef void (*AbReplyFunc)(const GError *error, gpointer data);
AbReply *ab_reply_new_own(AbReplyFunc done, gpointer data);

/* Sends "/error address message" if `error` is set, else "/ok address [result]". Frees the reply.
 */
void ab_reply_send(AbReply *reply, const char *result, const GError *error);

/* Sends an answer of another form, and frees the reply. */
void ab_reply_send_message(AbReply *reply, GBytes *message);
