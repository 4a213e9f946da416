/* Reads what clients send. */
#pragma once

#include "animblend/wire/splitter.h"

/* Replaces `subscription`, or leaves it alone on failure. */
gboolean ab_wire_read_subscribe(const AbWireMessage *message, AbWireSubscription *subscription,
                                GError **error);

void ab_wire_subscription_clear(AbWireSubscription *subscription);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbWireSubscription, ab_wire_subscription_clear)

gboolean ab_wire_subscription_has(const AbWireSubscription *subscription, const char *name);

/* Whether `tick` is to be sent, given the last that was (-1 at first) and the daemon's rate.
 * Clients that ask for the same rate get the same ticks. */
gboolean ab_wire_subscription_is_due(const AbWireSubscription *subscription, double daemon_rate,
                                     gint64 last_tick, gint64 tick);

typedef struct {
    guint32 token;
    const guint8 *packet; /* borrowed from the message */
    gsize size;
} AbWireOsc;

/* Reads AB_WIRE_COMMAND or AB_WIRE_ANSWER. */
gboolean ab_wire_read_osc(const AbWireMessage *message, AbWireOsc *osc, GError **error);
