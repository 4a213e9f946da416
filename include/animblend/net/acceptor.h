/* Takes connections from a listening socket, and counts those that are open. */
#pragma once

#include <stdatomic.h>

#include "animblend/base/limits.h"
#include "animblend/net/access.h"

/* Zero it to begin. It must outlive every socket that it has admitted. Any thread. */
typedef struct {
    atomic_int taken;
    atomic_ullong refusals;
    GQueue silent; /* the slots that can be taken back, oldest first */
} AbSlots;

/* Gives the socket one of AB_MAX_CLIENTS slots until it is finalised or takes another. A peer that
 * `must_speak` can be disconnected to make room until ab_slot_confirm(), so that half-open
 * connections cannot lock anybody out. */
gboolean ab_slots_take(AbSlots *slots, GSocket *socket, gboolean must_speak);
void ab_slot_confirm(GSocket *socket);

/* The socket is non-blocking, and borrowed. */
typedef struct {
    void (*accept)(GSocket *socket, gpointer data);
    /* Puts a reason for turning a peer away in the port's own protocol. */
    GBytes *(*word_refusal)(const char *reason, gpointer data);
    gpointer data;
} AbAcceptHandler;

/* Calls the handler on the context's thread for each peer of the listener, and of its twin, for as
 * long as the context lasts. */
void ab_acceptor_attach(GSocket *listener, AbAccess *access, GMainContext *context,
                        const AbAcceptHandler *handler);

/* Sends a peer its last message, and gives it a moment to read that. For a network thread. */
void ab_socket_send_farewell(GSocket *socket, GBytes *message);

#define AB_TOO_MANY_CLIENTS "too many clients: the limit is " G_STRINGIFY(AB_MAX_CLIENTS)
