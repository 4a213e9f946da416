#include "animblend/base/error.h"
#include "animblend/net/osc.h"
#include "animblend/net/peer_internal.h"
#include "animblend/wire/writer.h"

typedef enum {
    ROUTE_DATAGRAM,
    ROUTE_FRAMED,
    ROUTE_STREAM,
    ROUTE_ONE_OFF,
    ROUTE_OWN,
} Route;

struct AbPeer {
    Route route;
    AbAccess *access;
    GSocket *socket;
    GSocketAddress *address;  /* NULL if it had gone before it could be asked */
    AbConnection *connection; /* for ROUTE_FRAMED and ROUTE_STREAM */
    AbOscFraming framing;
    guint32 token;
    GTask *task; /* until ROUTE_ONE_OFF has been answered */
};

/* References whatever the fields point to. */
static AbPeer *new_peer(AbPeer fields, GSocket *socket, GSocketAddress *address) {
    fields.socket = g_object_ref(socket);
    fields.address = address ? g_object_ref(address) : NULL;
    fields.connection = fields.connection ? ab_connection_ref(fields.connection) : NULL;
    fields.task = fields.task ? g_object_ref(fields.task) : NULL;
    return g_atomic_rc_box_dup(sizeof fields, &fields);
}

AbPeer *ab_peer_new_datagram(AbAccess *access, GSocket *socket, GSocketAddress *address) {
    return new_peer((AbPeer){ROUTE_DATAGRAM, .access = access}, socket, address);
}

AbPeer *ab_peer_new_framed(AbAccess *access, AbConnection *connection, AbOscFraming framing) {
    return new_peer((AbPeer){ROUTE_FRAMED, access, .connection = connection, .framing = framing},
                    ab_connection_socket(connection), ab_connection_address(connection));
}

AbPeer *ab_peer_new_renderer(AbAccess *access, AbConnection *connection, guint32 token) {
    return new_peer((AbPeer){ROUTE_STREAM, access, .connection = connection, .token = token},
                    ab_connection_socket(connection), ab_connection_address(connection));
}

AbPeer *ab_peer_new_one_off(AbAccess *access, GSocket *socket, GTask *task) {
    g_autoptr(GSocketAddress) address = g_socket_get_remote_address(socket, NULL);
    return new_peer((AbPeer){ROUTE_ONE_OFF, access, .task = task}, socket, address);
}

AbPeer *ab_peer_new_own(void) {
    return g_atomic_rc_box_dup(sizeof(AbPeer), &(AbPeer){.route = ROUTE_OWN});
}

static GSocketAddress *with_port(GSocketAddress *address, int port) {
    GInetSocketAddress *inet = G_INET_SOCKET_ADDRESS(address);
    gboolean is_ipv6 = g_socket_address_get_family(address) == G_SOCKET_FAMILY_IPV6;
    return g_object_new(G_TYPE_INET_SOCKET_ADDRESS, "address",
                        g_inet_socket_address_get_address(inet), "port", port, "scope-id",
                        is_ipv6 ? g_inet_socket_address_get_scope_id(inet) : 0, NULL);
}

/* A UDP socket on the address that a connection has come to. */
static GSocket *open_beside(GSocket *connection, GError **error) {
    g_autoptr(GSocketAddress) own = g_socket_get_local_address(connection, error);
    if (!own) {
        return NULL;
    }
    g_autoptr(GSocketAddress) any_port = with_port(own, 0);
    g_autoptr(GSocket) socket = g_socket_new(
        g_socket_get_family(connection), G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_DEFAULT, error);
    if (!socket || !g_socket_bind(socket, any_port, FALSE, error)) {
        return NULL;
    }
    g_socket_set_blocking(socket, FALSE);
    return g_steal_pointer(&socket);
}

AbPeer *ab_peer_new_on_port(const AbPeer *peer, int port, GError **error) {
    g_assert(port > 0 && port <= G_MAXUINT16);
    if (!G_IS_INET_SOCKET_ADDRESS(peer->address)) {
        ab_error_set(error, AB_ERROR_INVALID,
                     "this sender has no host to send a port's packets to");
        return NULL;
    }
    g_autoptr(GSocket) socket =
        ab_peer_is_datagram(peer) ? g_object_ref(peer->socket) : open_beside(peer->socket, error);
    g_autoptr(GSocketAddress) address = with_port(peer->address, port);
    return socket ? ab_peer_new_datagram(peer->access, socket, address) : NULL;
}

AbPeer *ab_peer_ref(AbPeer *peer) {
    return g_atomic_rc_box_acquire(peer);
}

static void answer_once(AbPeer *peer, GBytes *message) {
    g_autoptr(GTask) task = g_steal_pointer(&peer->task);
    if (task) {
        g_task_return_pointer(task, message ? g_bytes_ref(message) : NULL,
                              (GDestroyNotify)g_bytes_unref);
    }
}

static void clear(gpointer data) {
    AbPeer *peer = data;
    answer_once(peer, NULL);
    g_clear_object(&peer->socket);
    g_clear_object(&peer->address);
    g_clear_pointer(&peer->connection, ab_connection_unref);
}

void ab_peer_unref(AbPeer *peer) {
    g_atomic_rc_box_release_full(peer, clear);
}

char *ab_peer_name(const AbPeer *peer) {
    g_autofree char *address = ab_address_to_text(peer->address);
    const char *route = peer->connection            ? ab_connection_transport(peer->connection)
                        : ab_peer_is_datagram(peer) ? "udp"
                                                    : "http";
    return g_strconcat(route, " ", address, NULL);
}

gboolean ab_peer_is_local(const AbPeer *peer) {
    return peer->route == ROUTE_OWN || (peer->address && ab_address_is_local(peer->address));
}

gboolean ab_peer_is_renderer(const AbPeer *peer) {
    return peer->route == ROUTE_STREAM;
}

gboolean ab_peer_is_datagram(const AbPeer *peer) {
    return peer->route == ROUTE_DATAGRAM;
}

gboolean ab_peer_is_one_off(const AbPeer *peer) {
    return peer->route == ROUTE_ONE_OFF;
}

gboolean ab_peer_seems_gone(const AbPeer *peer) {
    return ab_peer_is_datagram(peer) && ab_peer_is_local(peer) &&
           ab_address_find_owner(peer->address, peer->socket) < 0;
}

gboolean ab_peer_equal(const AbPeer *a, const AbPeer *b) {
    if (ab_peer_is_datagram(a) && ab_peer_is_datagram(b)) {
        return ab_address_equal(a->address, b->address);
    }
    return a->socket == b->socket;
}

static void send_on_connection(AbPeer *peer, GBytes *message) {
    GByteArray *outbox = ab_connection_outbox(peer->connection);
    if (peer->route == ROUTE_STREAM) {
        ab_wire_write_osc(outbox, AB_WIRE_ANSWER, peer->token, g_bytes_get_data(message, NULL),
                          g_bytes_get_size(message));
    } else {
        g_autoptr(GBytes) framed = ab_osc_frame(message, peer->framing);
        g_byte_array_append(outbox, g_bytes_get_data(framed, NULL), g_bytes_get_size(framed));
    }
    ab_connection_flush(peer->connection, NULL, 0);
}

void ab_peer_send(AbPeer *peer, GBytes *message) {
    g_assert(peer->route != ROUTE_OWN);
    if (peer->connection) {
        send_on_connection(peer, message);
    } else if (ab_peer_is_one_off(peer)) {
        answer_once(peer, message);
    } else if (ab_access_admits_recipient(peer->access, peer->socket, peer->address)) {
        g_socket_send_to(peer->socket, peer->address, g_bytes_get_data(message, NULL),
                         g_bytes_get_size(message), NULL, NULL);
    }
}

void ab_peer_send_error(AbPeer *peer, const char *address, const char *message) {
    g_autoptr(GBytes) answer = ab_osc_error_message(address, message);
    ab_peer_send(peer, answer);
}
