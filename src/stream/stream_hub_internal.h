/* How renderers enter the hub. For the engine's thread. */
#pragma once

#include "animblend/net/connection.h"
#include "animblend/stream/stream_hub.h"
#include "animblend/wire/protocol.h"

/* Greets it, and sends it the stream until the connection closes. */
void ab_stream_hub_join(AbStreamHub *hub, AbConnection *connection, gint64 time_us);

/* Takes the subscription's contents. */
void ab_stream_hub_subscribe(AbStreamHub *hub, const AbConnection *connection,
                             AbWireSubscription *subscription, gint64 time_us);

/* Any thread, once the web port has been set. */
void ab_stream_hub_write_hello(const AbStreamHub *hub, GByteArray *out);
