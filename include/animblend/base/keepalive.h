/* Noticing that the other end of a TCP connection has vanished without closing it. */
#pragma once

#include <gio/gio.h>
#include <gio/gnetworking.h>

/* Makes an idle connection fail after about that much silence. */
static inline void ab_socket_keep_alive(GSocket *socket, int seconds) {
    enum {
        PROBES = 4
    };
    int interval = MAX(seconds / (PROBES + 1), 1);
    g_socket_set_keepalive(socket, TRUE);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, interval, NULL);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, interval, NULL);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_KEEPCNT, PROBES, NULL);
}

/* Likewise one that has data under way, which keepalive leaves to 15 minutes of retries. It also
 * fails if the other end is there but takes nothing for that long. */
static inline void ab_socket_limit_sending(GSocket *socket, int seconds) {
    enum {
        MS_PER_SECOND = 1000
    };
    g_socket_set_option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, seconds * MS_PER_SECOND, NULL);
}

/* For a client's connection to the daemon. */
static inline void ab_socket_tune_client(GSocket *socket) {
    enum {
        PATIENCE_SECONDS = 30
    };
    g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
    ab_socket_keep_alive(socket, PATIENCE_SECONDS);
    ab_socket_limit_sending(socket, PATIENCE_SECONDS);
}
