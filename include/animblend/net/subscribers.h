/* The OSC peers that have asked for events. For the engine's thread. */
#pragma once

#include "animblend/control/listener.h"
#include "animblend/net/peer.h"

/* Zero it to begin. */
typedef struct {
    GQueue peers; /* AbPeer, the longest since subscribing first */
    guint64 evictions;
} AbSubscribers;

void ab_subscribers_clear(AbSubscribers *subscribers);

/* A UDP peer cannot be seen to leave, so at AB_MAX_CLIENTS the oldest such makes room. */
gboolean ab_subscribers_add(AbSubscribers *subscribers, AbPeer *peer, GError **error);
void ab_subscribers_remove(AbSubscribers *subscribers, const AbPeer *peer);

void ab_subscribers_tell(AbSubscribers *subscribers, const AbEvent *event);
