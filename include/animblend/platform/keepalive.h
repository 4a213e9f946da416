/* Noticing that the other end of a TCP connection has vanished without closing it. */
#pragma once

#include <gio/gio.h>
#include <gio/gnetworking.h>

#define AB_KEEPALIVE_PROBES 4

/* Makes an idle connection fail after about that much silence. */
void ab_socket_keep_alive(GSocket *socket, int seconds);

/* Likewise one that has data under way, which keepalive leaves to the system's retries. It may
 * also fail if the other end is there but takes nothing for that long. */
void ab_socket_limit_sending(GSocket *socket, int seconds);

/* Whether the other end has left what was sent to it unacknowledged for that long. One that has
 * only stopped reading, as in a debugger, still acknowledges. Never on Windows, which fails such a
 * connection itself. */
gboolean ab_socket_is_unheard(GSocket *socket, int seconds);

/* For a client's connection to the daemon. */
static inline void ab_socket_tune_client(GSocket *socket) {
    enum {
        PATIENCE_SECONDS = 30
    };
    g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
    ab_socket_keep_alive(socket, PATIENCE_SECONDS);
    ab_socket_limit_sending(socket, PATIENCE_SECONDS);
}
