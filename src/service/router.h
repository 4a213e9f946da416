/* Runs the commands of every route on the scene, passes on what that leaves to its host, and
 * answers. It also keeps the subscribers. For the engine's thread. */
#pragma once

#include "animblend/net/osc_inbox.h"
#include "service/port_group.h"

typedef struct {
    void (*before_packet)(gpointer data);
    /* As a port group's. */
    gboolean (*serve)(gpointer data, const AbHostCall *call, AbReply *reply);
    gpointer data;
} AbRouterHandler;

/* Borrows the host's scene, queue and recorder. */
AbRouter *ab_router_new(const AbHost *host, const AbRouterHandler *handler);

/* Lets go of every peer. Replies that are owed may still be sent until it is freed. */
void ab_router_stop(AbRouter *router);
void ab_router_free(AbRouter *router);

/* Where network threads put what they have read. */
AbOscInbox *ab_router_inbox(const AbRouter *router);

/* Runs one of the daemon's own messages, which must need nothing but the scene. */
gboolean ab_router_run_own(AbRouter *router, GBytes *message, gint64 time_us, GError **error);

/* Does the host's part of a command that has no sender. */
void ab_router_serve_own(AbRouter *router, const AbCommand *command, const AbOutcome *outcome,
                         gint64 time_us, AbReply *reply);

void ab_router_tell_subscribers(AbRouter *router, const AbEvent *event);

/* Adds members to the object that is open in `json`. */
void ab_router_describe(const AbRouter *router, JsonBuilder *json);
