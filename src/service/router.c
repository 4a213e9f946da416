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
    AbReplyLedger ledger;
};

/* One packet being run. */
typedef struct {
    AbRouter *router;
    AbPeer *sender;
    gint64 time_us;
    int refusals;
} Batch;

static AbReply *new_reply(const Batch *batch, const AbCommand *command) {
    AbRouter *router = batch->router;
    return ab_reply_new(ab_subscribers_redirect(&router->subscribers, batch->sender),
                        command->address, &router->ledger);
}

/* A button sends 1, which is no port. */
static int port_in(const AbCommand *command) {
    int number = command->argument_count > 0 ? (int)command->arguments->number : 0;
    return number > 1 ? number : 0;
}

/* The answer goes where events now do, or until now did. */
static void serve_subscription(const Batch *batch, const AbCommand *command, AbAction action) {
    AbSubscribers *subscribers = &batch->router->subscribers;
    AbSubscription subscription = {port_in(command), g_str_has_suffix(command->address, "/float")};
    g_autoptr(GError) error = NULL;
    if (action == AB_ACTION_SUBSCRIBE) {
        ab_subscribers_add(subscribers, batch->sender, subscription, &error);
    }
    ab_reply_send(new_reply(batch, command), NULL, error);
    if (action == AB_ACTION_UNSUBSCRIBE) {
        ab_subscribers_remove(subscribers, batch->sender, subscription.port);
    }
}

static void serve(const AbRouter *router, const AbHostCall *call, AbReply *reply) {
    if (!router->handler.serve(router->handler.data, call, reply)) {
        ab_reply_send(reply, NULL, NULL);
    }
}

static void finish_command(const Batch *batch, const AbCommand *command, const AbOutcome *outcome) {
    if (outcome->action == AB_ACTION_SUBSCRIBE || outcome->action == AB_ACTION_UNSUBSCRIBE) {
        serve_subscription(batch, command, outcome->action);
        return;
    }
    serve(batch->router, &(AbHostCall){command, outcome, batch->sender, batch->time_us},
          new_reply(batch, command));
}

static gboolean check_tags(const AbCommand *command, GError **error) {
    char tag = ab_osc_foreign_tag(command);
    return !tag ||
           ab_fail(error, AB_ERROR_UNSUPPORTED,
                   "no command takes the type tag \"%c\"; send numbers, strings or a blob", tag);
}

static void run_command(Batch *batch, const AbCommand *command) {
    AbOutcome outcome = {0};
    g_autoptr(GError) error = NULL;
    GError **reason = batch->refusals < MAX_EXPLAINED_REFUSALS ? &error : NULL;
    if (check_tags(command, reason) &&
        ab_scene_command(batch->router->scene, batch->time_us, command, &outcome, reason)) {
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
    if (!ab_osc_is_never_answered(command->address)) {
        ab_reply_send(new_reply(batch, command), NULL, error);
    }
}

static void run_packet(const AbOscPacket *packet, AbPeer *sender, gint64 time_us, gpointer data) {
    AbRouter *router = data;
    Batch batch = {.router = router, .sender = sender, .time_us = time_us};
    if (ab_recorder_is_on(router->ledger.recorder)) {
        g_autofree char *name = ab_peer_name(sender);
        ab_recorder_add_commands(router->ledger.recorder, time_us, packet->bytes, name);
    }
    router->handler.before_packet(router->handler.data);
    for (int i = 0; i < packet->count; i++) {
        run_command(&batch, &packet->commands[i]);
    }
}

static void forget_sender(AbPeer *sender, gpointer router) {
    ab_subscribers_remove(&((AbRouter *)router)->subscribers, sender, 0);
}

AbRouter *ab_router_new(const AbHost *host, const AbRouterHandler *handler) {
    AbRouter *router = g_new(AbRouter, 1);
    *router = (AbRouter){.scene = host->scene, .handler = *handler};
    ab_reply_ledger_init(&router->ledger, host->recorder);
    router->inbox =
        ab_osc_inbox_new(host->queue, &(AbOscInboxHandler){run_packet, forget_sender, router});
    return router;
}

void ab_router_stop(AbRouter *router) {
    ab_subscribers_clear(&router->subscribers);
}

void ab_router_free(AbRouter *router) {
    g_assert(g_queue_is_empty(&router->subscribers.entries));
    ab_reply_ledger_clear(&router->ledger);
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
    ab_recorder_add_commands(router->ledger.recorder, time_us, message, "daemon");
    return ab_scene_command(router->scene, time_us, packet->commands, &(AbOutcome){0}, error);
}

void ab_router_serve_own(AbRouter *router, const AbCommand *command, const AbOutcome *outcome,
                         gint64 time_us, AbReply *reply) {
    g_autoptr(AbPeer) daemon = ab_peer_new_own();
    serve(router, &(AbHostCall){command, outcome, daemon, time_us}, reply);
}

void ab_router_tell_subscribers(AbRouter *router, const AbEvent *event) {
    ab_subscribers_tell(&router->subscribers, event);
}

void ab_router_describe(const AbRouter *router, JsonBuilder *json) {
    ab_json_add_int(json, "commands", router->ledger.answered);
    ab_json_add_int(json, "commands_refused", router->ledger.refused);
    ab_osc_inbox_describe(router->inbox, json);
    ab_json_add_int(json, "subscribers", router->subscribers.entries.length);
    ab_json_add_int(json, "subscribers_dropped", router->subscribers.evictions);
}
