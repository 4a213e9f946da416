#include "service/router.h"

#include "animblend/base/error.h"
#include "animblend/base/json.h"
#include "animblend/net/subscribers.h"

/* Finding out what a mistake was meant to be is slow enough for a bundle of them to stall ticks. */
#define MAX_EXPLAINED_REFUSALS 64

struct AbRouter {
    AbScene *scene;
    AbRouterHandler handler;
    AbOscInbox *inbox;
    AbSubscribers subscribers;
    AbReplyCounts counts;
};

/* One packet being run. */
typedef struct {
    AbRouter *router;
    AbPeer *sender;
    gint64 time_us;
    int refusals;
} Batch;

static AbReply *new_reply(const Batch *batch, const AbCommand *command) {
    return ab_reply_new(batch->sender, command->address, &batch->router->counts);
}

static void finish_command(const Batch *batch, const AbCommand *command, const AbOutcome *outcome) {
    AbRouter *router = batch->router;
    AbReply *reply = new_reply(batch, command);
    const AbHostCall call = {command, outcome, batch->sender, batch->time_us};
    g_autoptr(GError) error = NULL;
    if (outcome->action == AB_ACTION_SUBSCRIBE) {
        ab_subscribers_add(&router->subscribers, batch->sender, &error);
    } else if (outcome->action == AB_ACTION_UNSUBSCRIBE) {
        ab_subscribers_remove(&router->subscribers, batch->sender);
    } else if (router->handler.serve(router->handler.data, &call, reply)) {
        return;
    }
    ab_reply_send(reply, NULL, error);
}

/* Refusing a peer's own /error would start an exchange without end. */
static gboolean is_never_answered(const char *address) {
    return ab_osc_is_face_address(address) || g_str_equal(address, "/error");
}

static void run_command(Batch *batch, const AbCommand *command) {
    AbOutcome outcome = {0};
    g_autoptr(GError) error = NULL;
    GError **reason = batch->refusals < MAX_EXPLAINED_REFUSALS ? &error : NULL;
    if (ab_scene_command(batch->router->scene, batch->time_us, command, &outcome, reason)) {
        if (outcome.action != AB_ACTION_SILENT) {
            finish_command(batch, command, &outcome);
        }
        return;
    }
    batch->refusals++;
    if (!reason) {
        ab_error_set(&error, AB_ERROR_INVALID,
                     "refused, like %d before it in this bundle; send it alone to hear why",
                     batch->refusals - 1);
    }
    if (!is_never_answered(command->address)) {
        ab_reply_send(new_reply(batch, command), NULL, error);
    }
}

static void run_packet(const AbOscPacket *packet, AbPeer *sender, gint64 time_us, gpointer data) {
    AbRouter *router = data;
    Batch batch = {.router = router, .sender = sender, .time_us = time_us};
    router->handler.before_packet(router->handler.data, packet, sender, time_us);
    for (int i = 0; i < packet->count; i++) {
        run_command(&batch, &packet->commands[i]);
    }
}

static void forget_sender(const AbPeer *sender, gpointer router) {
    ab_subscribers_remove(&((AbRouter *)router)->subscribers, sender);
}

AbRouter *ab_router_new(AbScene *scene, AbQueue *queue, const AbRouterHandler *handler) {
    AbRouter *router = g_new(AbRouter, 1);
    *router = (AbRouter){.scene = scene, .handler = *handler};
    router->inbox =
        ab_osc_inbox_new(queue, &(AbOscInboxHandler){run_packet, forget_sender, router});
    return router;
}

void ab_router_stop(AbRouter *router) {
    ab_subscribers_clear(&router->subscribers);
}

void ab_router_free(AbRouter *router) {
    g_assert(g_queue_is_empty(&router->subscribers.peers));
    ab_osc_inbox_free(router->inbox);
    g_free(router);
}

AbOscInbox *ab_router_inbox(const AbRouter *router) {
    return router->inbox;
}

gboolean ab_router_run_own(AbRouter *router, GBytes *message, gint64 time_us, GError **error) {
    g_autoptr(AbOscPacket) packet = ab_osc_decode(message, error);
    if (!packet) {
        return FALSE;
    }
    g_assert(packet->count == 1);
    router->handler.before_packet(router->handler.data, packet, NULL, time_us);
    return ab_scene_command(router->scene, time_us, packet->commands, &(AbOutcome){0}, error);
}

void ab_router_tell_subscribers(AbRouter *router, const AbEvent *event) {
    ab_subscribers_tell(&router->subscribers, event);
}

void ab_router_describe(const AbRouter *router, JsonBuilder *json) {
    ab_json_add_int(json, "commands", router->counts.answered);
    ab_json_add_int(json, "commands_refused", router->counts.refused);
    ab_osc_inbox_describe(router->inbox, json);
    ab_json_add_int(json, "subscribers", router->subscribers.peers.length);
    ab_json_add_int(json, "subscribers_dropped", router->subscribers.evictions);
}
