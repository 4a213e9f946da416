/* Receives OSC over UDP from allowed peers. */
#pragma once

#include "animblend/net/access.h"

/* `socket` is the one to answer on. */
typedef void (*AbDatagramFunc)(GBytes *packet, GSocket *socket, GSocketAddress *sender,
                               gpointer data);

/* How many datagrams the socket and its twin have lost, unread, to a full buffer. */
guint64 ab_datagram_count_drops(GSocket *socket);

/* A source that is ready to attach, for the socket and its twin. `destroy` frees `data` with it,
 * and may be NULL. */
GSource *ab_datagram_source_new(GSocket *socket, AbAccess *access, AbDatagramFunc receive,
                                gpointer data, GDestroyNotify destroy);
