#include "service/reply.h"

#include "animblend/net/osc.h"

struct AbReply {
    AbPeer *sender;
    char *address;
    AbReplyCounts *counts;
};

AbReply *ab_reply_new(AbPeer *sender, const char *address, AbReplyCounts *counts) {
    AbReply *reply = g_new(AbReply, 1);
    *reply = (AbReply){ab_peer_ref(sender), g_strdup(address), counts};
    return reply;
}

static void finish(AbReply *reply) {
    reply->counts->answered++;
    ab_peer_unref(reply->sender);
    g_free(reply->address);
    g_free(reply);
}

void ab_reply_send_message(AbReply *reply, GBytes *message) {
    ab_peer_send(reply->sender, message);
    finish(reply);
}

void ab_reply_send(AbReply *reply, const char *result, const GError *error) {
    g_assert(!result || !error);
    if (!error) {
        g_autoptr(GBytes) ok = ab_osc_message("/ok", result ? "ss" : "s", reply->address, result);
        ab_reply_send_message(reply, ok);
        return;
    }
    reply->counts->refused++;
    g_info("refused %.255s: %s", reply->address, error->message);
    ab_peer_send_error(reply->sender, reply->address, error->message);
    finish(reply);
}
