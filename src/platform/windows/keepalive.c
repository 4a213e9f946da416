#include "animblend/platform/keepalive.h"

/* Of Windows 10's ws2ipdef.h, and not yet of MinGW's. */
enum {
    OPTION_KEEPIDLE = 3,
    OPTION_MAXRT = 5,
    OPTION_KEEPCNT = 16,
    OPTION_KEEPINTVL = 17,
};

void ab_socket_keep_alive(GSocket *socket, int seconds) {
    int interval = MAX(seconds / (AB_KEEPALIVE_PROBES + 1), 1);
    g_socket_set_keepalive(socket, TRUE);
    g_socket_set_option(socket, IPPROTO_TCP, OPTION_KEEPIDLE, interval, NULL);
    g_socket_set_option(socket, IPPROTO_TCP, OPTION_KEEPINTVL, interval, NULL);
    g_socket_set_option(socket, IPPROTO_TCP, OPTION_KEEPCNT, AB_KEEPALIVE_PROBES, NULL);
    /* Here that limit counts only what goes unacknowledged, and so spares a paused reader. */
    ab_socket_limit_sending(socket, seconds);
}

void ab_socket_limit_sending(GSocket *socket, int seconds) {
    g_socket_set_option(socket, IPPROTO_TCP, OPTION_MAXRT, seconds, NULL);
}

gboolean ab_socket_is_unheard(G_GNUC_UNUSED GSocket *socket, G_GNUC_UNUSED int seconds) {
    return FALSE;
}
