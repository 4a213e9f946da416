#include "animblend/platform/keepalive.h"

#define MS_PER_SECOND 1000

void ab_socket_keep_alive(GSocket *socket, int seconds) {
    int interval = MAX(seconds / (AB_KEEPALIVE_PROBES + 1), 1);
    g_socket_set_keepalive(socket, TRUE);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, interval, NULL);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, interval, NULL);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_KEEPCNT, AB_KEEPALIVE_PROBES, NULL);
}

void ab_socket_limit_sending(GSocket *socket, int seconds) {
    g_socket_set_option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, seconds * MS_PER_SECOND, NULL);
}

gboolean ab_socket_is_unheard(GSocket *socket, int seconds) {
    struct tcp_info info;
    socklen_t size = sizeof info;
    if (getsockopt(g_socket_get_fd(socket), IPPROTO_TCP, TCP_INFO, &info, &size) != 0) {
        return FALSE;
    }
    /* One probe of a full window may simply be on its way. */
    gboolean is_retrying = info.tcpi_retransmits > 0 || info.tcpi_probes > 1;
    return is_retrying && info.tcpi_last_ack_recv >= (guint32)seconds * MS_PER_SECOND;
}
