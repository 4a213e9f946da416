#include "service/reply.h"

#include "animblend/net/osc.h"

struct AbReply {
    AbPeer *recipient;
    char *address;
    AbReplyLedger *ledger;
    GBytes *message;  /* once it is ready */
    AbReplyFunc done; /* instead of all those */
    gpointer data;
};

void ab_reply_ledger_init(AbReplyLedger *ledger, AbRecorder *recorder) {
    *ledger = (AbReplyLedger){.owed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                            (GDestroyNotify)g_queue_free),
                              .recorder = recorder};
}

void ab_reply_ledger_clear(AbReplyLedger *ledger) {
    g_assert(g_hash_table_size(ledger->owed) == 0);
    g_hash_table_unref(ledger->owed);
}

AbReply *ab_reply_new(AbPeer *recipient, const char *address, AbReplyLedger *ledger) {
    AbReply *reply = g_new(AbReply, 1);
    *reply = (AbReply){ab_peer_ref(recipient), g_strdup(address), .ledger = ledger};
    GQueue *owed = g_hash_table_lookup(ledger->owed, address);
    if (!owed) {
        owed = g_queue_new();
        g_hash_table_insert(ledger->owed, g_strdup(address), owed);
    }
    g_queue_push_tail(owed, reply);
    return reply;
}

AbReply *ab_reply_new_own(AbReplyFunc done, gpointer data) {
    return g_memdup2(&(AbReply){.done = done, .data = data}, sizeof(AbReply));
}

static void deliver(AbReply *reply) {
    ab_peer_send(reply->recipient, reply->message);
    ab_peer_unref(reply->recipient);
    g_bytes_unref(reply->message);
    g_free(reply->address);
    g_free(reply);
}

/* Delivers a recipient's replies, up to the first that is not ready. */
static void deliver_ready(GQueue *owed, const AbPeer *recipient) {
    for (GList *link = owed->head, *next; link; link = next) {
        AbReply *reply = link->data;
        next = link->next;
        if (!ab_peer_equal(reply->recipient, recipient)) {
            continue;
        }
        if (!reply->message) {
            return;
        }
        g_queue_delete_link(owed, link);
        deliver(reply);
    }
}

static void finish(AbReply *reply, GBytes *message, const char *result, const GError *error) {
    g_assert(!reply->message);
    AbReplyLedger *ledger = reply->ledger;
    ledger->answered++;
    ledger->refused += error != NULL;
    ab_recorder_add_answer(ledger->recorder, reply->address, result, error);
    reply->message = g_bytes_ref(message);

    gpointer address = NULL;
    gpointer owed = NULL;
    g_hash_table_lookup_extended(ledger->owed, reply->address, &address, &owed);
    g_autoptr(AbPeer) recipient = ab_peer_ref(reply->recipient);
    deliver_ready(owed, recipient);
    if (g_queue_is_empty(owed)) {
        g_hash_table_remove(ledger->owed, address);
    }
}

void ab_reply_send_message(AbReply *reply, GBytes *message) {
    if (reply->done) {
        ab_reply_send(reply, NULL, NULL);
    } else {
        finish(reply, message, NULL, NULL);
    }
}

void ab_reply_send(AbReply *reply, const char *result, const GError *error) {
    g_assert(!result || !error);
    if (reply->done) {
        reply->done(error, reply->data);
        g_free(reply);
        return;
    }
    if (error) {
        g_info("refused %.255s: %s", reply->address, error->message);
    }
    g_autoptr(GBytes) message =
        error ? ab_osc_error_message(reply->address, error->message)
              : ab_osc_message("/ok", result ? "ss" : "s", reply->address, result);
    finish(reply, message, result, error);
}
