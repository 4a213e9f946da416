/* Receives UDP packets from allowed peers. */
#pragma once

#include "animblend/net/access.h"

typedef void (*AbDatagramFunc)(GBytes *packet, GSocketAddress *sender, gpointer data);

/* A source that is ready to attach. `destroy` frees `data` with it, and may be NULL. */
GSource *ab_datagram_source_new(GSocket *socket, AbAccess *access, AbDatagramFunc receive,
                                gpointer data, GDestroyNotify destroy);
