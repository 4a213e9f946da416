#include "animblend/net/address.h"

#include <string.h>

#include "animblend/platform/sockets.h"

#define MAPPED_PREFIX_BYTES 12

const char *ab_host_to_dial(const char *bound) {
    return g_str_equal(bound, "0.0.0.0") || g_str_equal(bound, "::") ? AB_LOOPBACK : bound;
}

GInetAddress *ab_address_host(GSocketAddress *address) {
    static const guint8 MAPPED[MAPPED_PREFIX_BYTES] = {[10] = 0xff, [11] = 0xff};
    GInetAddress *host = g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(address));
    const guint8 *bytes = g_inet_address_to_bytes(host);
    if (g_inet_address_get_family(host) == G_SOCKET_FAMILY_IPV6 &&
        memcmp(bytes, MAPPED, sizeof MAPPED) == 0) {
        return g_inet_address_new_from_bytes(bytes + sizeof MAPPED, G_SOCKET_FAMILY_IPV4);
    }
    return g_object_ref(host);
}

gboolean ab_address_is_local(GSocketAddress *address) {
    if (!G_IS_INET_SOCKET_ADDRESS(address)) {
        return g_socket_address_get_family(address) == G_SOCKET_FAMILY_UNIX;
    }
    g_autoptr(GInetAddress) host = ab_address_host(address);
    return g_inet_address_get_is_loopback(host);
}

char *ab_address_to_text(GSocketAddress *address) {
    return G_IS_INET_SOCKET_ADDRESS(address)
               ? g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(address))
               : g_strdup("local");
}

static guint16 port_of(GSocketAddress *address) {
    return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(address));
}

gboolean ab_address_equal(GSocketAddress *a, GSocketAddress *b) {
    return port_of(a) == port_of(b) &&
           g_inet_address_equal(g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(a)),
                                g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(b)));
}

int ab_socket_port(GSocket *socket) {
    g_autoptr(GSocketAddress) address = g_socket_get_local_address(socket, NULL);
    return port_of(address);
}

gint64 ab_address_find_owner(GSocketAddress *peer, GSocket *socket) {
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, NULL);
    if (!G_IS_INET_SOCKET_ADDRESS(bound)) {
        return AB_OWNER_UNKNOWN;
    }
    GSocketType type = g_socket_get_socket_type(socket);
    g_autoptr(GInetAddress) own_host = ab_address_host(bound);
    g_autoptr(GInetAddress) peer_host = ab_address_host(peer);
    /* A UDP socket is found by its port, which a program on another machine may have too. */
    if (type == G_SOCKET_TYPE_DATAGRAM && !g_inet_address_get_is_loopback(peer_host) &&
        !g_inet_address_equal(peer_host, own_host)) {
        return AB_OWNER_UNKNOWN;
    }
    g_autoptr(GSocketAddress) own = g_inet_socket_address_new(
        g_inet_address_get_is_any(own_host) ? peer_host : own_host, port_of(bound));
    g_autoptr(GSocketAddress) other = g_inet_socket_address_new(peer_host, port_of(peer));
    return ab_socket_find_owner(type, G_INET_SOCKET_ADDRESS(own), G_INET_SOCKET_ADDRESS(other));
}
