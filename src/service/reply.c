#include "service/reply.h"

#include "animblend/net/osc.h"

struct AbReply {
    AbPeer *recipient;
    char *address;
    AbReplyLedger *ledger;
};

AbReply *ab_reply_new(AbPeer *recipient, const char *address, AbReplyLedger *ledger) {
    AbReply *reply = g_new(AbReply, 1);
    *reply = (AbReply){ab_peer_ref(recipient), g_strdup(address), ledger};
    return reply;
}

static void finish(AbReply *reply, GBytes *message, const char *result, const GError *error) {
    ab_recorder_add_answer(reply->ledger->recorder, reply->address, result, error);
    ab_peer_send(reply->recipient, message);
    reply->ledger->refused += error != NULL;
    reply->ledger->answered++;
    ab_peer_unref(reply->recipient);
    g_free(reply->address);
    g_free(reply);
}

void ab_reply_send_message(AbReply *reply, GBytes *message) {
    finish(reply, message, NULL, NULL);
}

void ab_reply_send(AbReply *reply, const char *result, const GError *error) {
    g_assert(!result || !error);
    if (error) {
        g_info("refused %.255s: %s", reply->address, error->message);
    }
    g_autoptr(GBytes) message =
        error ? ab_osc_error_message(reply->address, error->message)
              : ab_osc_message("/ok", result ? "ss" : "s", reply->address, result);
    finish(reply, message, result, error);
}
