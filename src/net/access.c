#include "animblend/net/access.h"

#include <gio/gnetworking.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/base/warning.h"

#define LOOPBACK "127.0.0.1"
#define DATAGRAM_BUFFER_BYTES (4 * AB_MIB)
#define MAPPED_PREFIX_BYTES 12

struct AbAccess {
    GInetAddress *address;
    char *host;
    GMutex lock;      /* guards the rest */
    GPtrArray *peers; /* GInetAddressMask; never changed, only replaced */
    guint64 refusals;
    AbWarningLimit warning;
};

static gboolean read_peers(AbAccess *access, const xmlNode *root, GError **error) {
    AB_XML_FOR_EACH (child, root) {
        const char *peer = ab_xml_text(child, "peer", NULL);
        if (!ab_xml_is(child, "allow") || !peer) {
            continue;
        }
        GInetAddressMask *mask = g_inet_address_mask_new_from_string(peer, NULL);
        if (!mask) {
            return ab_xml_fail(error, child,
                               "peer \"%s\": expected an address such as 192.168.1.20 or a "
                               "network such as 192.168.1.0/24",
                               peer);
        }
        g_ptr_array_add(access->peers, mask);
    }
    return TRUE;
}

static gboolean read_bind(AbAccess *access, const xmlNode *root, GError **error) {
    const char *bind = ab_xml_text(root, "bind", LOOPBACK);
    access->address =
        g_inet_address_new_from_string(g_str_equal(bind, "localhost") ? LOOPBACK : bind);
    if (!access->address) {
        return ab_xml_fail(error, root, "bind \"%s\": expected an IP address", bind);
    }
    access->host = g_inet_address_to_string(access->address);
    if (!g_inet_address_get_is_loopback(access->address) && access->peers->len == 0) {
        return ab_xml_fail(error, root,
                           "bind \"%s\" opens every port to other machines: list the allowed "
                           "peers, as in <allow peer=\"192.168.1.20\"/>",
                           bind);
    }
    return TRUE;
}

AbAccess *ab_access_new(const xmlNode *root, GError **error) {
    g_autoptr(AbAccess) access = g_new0(AbAccess, 1);
    g_mutex_init(&access->lock);
    access->peers = g_ptr_array_new_with_free_func(g_object_unref);
    if (!read_peers(access, root, error) || !read_bind(access, root, error)) {
        return NULL;
    }
    return g_steal_pointer(&access);
}

void ab_access_free(AbAccess *access) {
    g_clear_object(&access->address);
    g_free(access->host);
    g_ptr_array_unref(access->peers);
    g_mutex_clear(&access->lock);
    g_free(access);
}

void ab_access_update(AbAccess *access, const AbAccess *source) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&access->lock);
    g_ptr_array_unref(access->peers);
    access->peers = g_ptr_array_ref(source->peers);
}

const char *ab_access_host(const AbAccess *access) {
    return access->host;
}

const char *ab_host_to_dial(const char *bound) {
    return g_str_equal(bound, "0.0.0.0") || g_str_equal(bound, "::") ? LOOPBACK : bound;
}

static GSocket *open_socket(GInetAddress *host, GSocketType type, int port, GError **error) {
    g_autoptr(GSocket) socket =
        g_socket_new(g_inet_address_get_family(host), type, G_SOCKET_PROTOCOL_DEFAULT, error);
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new(host, port);
    gboolean is_stream = type == G_SOCKET_TYPE_STREAM;
    /* With reuse, a second daemon would share a UDP port without an error. */
    if (!socket || !g_socket_bind(socket, address, is_stream, error)) {
        return NULL;
    }
    g_socket_set_blocking(socket, FALSE);
    if (!is_stream) {
        g_socket_set_option(socket, SOL_SOCKET, SO_RCVBUF, DATAGRAM_BUFFER_BYTES, NULL);
        return g_steal_pointer(&socket);
    }
    g_socket_set_listen_backlog(socket, 2 * AB_MAX_CLIENTS);
    return g_socket_listen(socket, error) ? g_steal_pointer(&socket) : NULL;
}

GSocket *ab_access_listen(const AbAccess *access, GSocketType type, int port, const char *purpose,
                          GError **error) {
    g_autoptr(GError) cause = NULL;
    GSocket *socket = open_socket(access->address, type, port, &cause);
    const char *protocol = type == G_SOCKET_TYPE_STREAM ? "TCP" : "UDP";
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE)) {
        ab_error_set(error, AB_ERROR_IO,
                     "%s port %d (%s) is already in use on %s; is another animblend running?",
                     protocol, port, purpose, access->host);
    } else if (cause) {
        ab_error_set(error, AB_ERROR_IO, "%s port %d (%s): %s", protocol, port, purpose,
                     cause->message);
    }
    return socket;
}

/* A socket bound to "::" sees an IPv4 peer as ::ffff:a.b.c.d. */
static GInetAddress *host_of(GSocketAddress *address) {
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
    g_autoptr(GInetAddress) host = host_of(address);
    return g_inet_address_get_is_loopback(host);
}

gboolean ab_access_admits(AbAccess *access, GSocketAddress *peer) {
    if (ab_address_is_local(peer)) {
        return TRUE;
    }
    g_autoptr(GInetAddress) host = host_of(peer);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&access->lock);
    for (guint i = 0; i < access->peers->len; i++) {
        if (g_inet_address_mask_matches(access->peers->pdata[i], host)) {
            return TRUE;
        }
    }
    access->refusals++;
    g_autofree char *name = g_inet_address_to_string(host);
    ab_warn_limited(&access->warning, g_get_monotonic_time(),
                    "refused %s, which no <allow peer=\"...\"/> covers", name);
    return FALSE;
}

guint64 ab_access_refusals(AbAccess *access) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&access->lock);
    return access->refusals;
}

int ab_socket_port(GSocket *socket) {
    g_autoptr(GSocketAddress) address = g_socket_get_local_address(socket, NULL);
    return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(address));
}
