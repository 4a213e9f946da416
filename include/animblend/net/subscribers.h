/* The OSC peers that have asked for events. For the engine's thread. */
#pragma once

#include "animblend/base/warning.h"
#include "animblend/control/listener.h"
#include "animblend/net/peer.h"

/* Zero it to begin. */
typedef struct {
    GQueue entries; /* the longest since subscribing first */
    guint64 evictions;
    AbWarningLimit warning;
} AbSubscribers;

typedef struct {
    int port;            /* of the sender's host, for UDP; 0 for the sender itself */
    gboolean float_time; /* for receivers that know only OSC 1.0's required types */
} AbSubscription;

void ab_subscribers_clear(AbSubscribers *subscribers);

/* Replaces whatever went to the same place. A UDP peer does not say when it leaves, so at
 * AB_MAX_CLIENTS one such makes room, and is told: the oldest that seems gone, else the oldest. */
gboolean ab_subscribers_add(AbSubscribers *subscribers, AbPeer *sender, AbSubscription subscription,
                            GError **error);

/* Ends what goes to that port of the sender's host; with 0, to where its answers go. */
void ab_subscribers_remove(AbSubscribers *subscribers, AbPeer *sender, int port);

/* Where a sender's answers go: the port that it subscribed over UDP, or else itself. Borrowed. */
AbPeer *ab_subscribers_redirect(const AbSubscribers *subscribers, AbPeer *sender);

void ab_subscribers_tell(AbSubscribers *subscribers, const AbEvent *event);
