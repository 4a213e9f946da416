#include "animblend/net/access.h"
#include "animblend/net/osc.h"
#include "animblend/net/peer_internal.h"
#include "animblend/wire/writer.h"

/* An error quotes what was sent, which can be too long for a datagram. */
#define MAX_QUOTED_BYTES 4096

typedef enum {
    ROUTE_DATAGRAM,
    ROUTE_FRAMED,
    ROUTE_STREAM
} Route;

struct AbPeer {
    Route route;
    GSocket *socket; /* these two for ROUTE_DATAGRAM, the rest for the others */
    GInetSocketAddress *address;
    AbConnection *connection;
    AbOscFraming framing;
    guint32 token;
};

static AbPeer *new_peer(AbPeer fields) {
    return g_atomic_rc_box_dup(sizeof fields, &fields);
}

AbPeer *ab_peer_new_datagram(GSocket *socket, GSocketAddress *address) {
    return new_peer((AbPeer){ROUTE_DATAGRAM, .socket = g_object_ref(socket),
                             .address = G_INET_SOCKET_ADDRESS(g_object_ref(address))});
}

AbPeer *ab_peer_new_framed(AbConnection *connection, AbOscFraming framing) {
    return new_peer(
        (AbPeer){ROUTE_FRAMED, .connection = ab_connection_ref(connection), .framing = framing});
}

AbPeer *ab_peer_new_renderer(AbConnection *connection, guint32 token) {
    return new_peer(
        (AbPeer){ROUTE_STREAM, .connection = ab_connection_ref(connection), .token = token});
}

AbPeer *ab_peer_ref(AbPeer *peer) {
    return g_atomic_rc_box_acquire(peer);
}

static void clear(gpointer data) {
    AbPeer *peer = data;
    g_clear_object(&peer->socket);
    g_clear_object(&peer->address);
    g_clear_pointer(&peer->connection, ab_connection_unref);
}

void ab_peer_unref(AbPeer *peer) {
    g_atomic_rc_box_release_full(peer, clear);
}

gboolean ab_peer_is_local(const AbPeer *peer) {
    return peer->connection ? ab_connection_is_local(peer->connection)
                            : ab_address_is_local(G_SOCKET_ADDRESS(peer->address));
}

gboolean ab_peer_is_renderer(const AbPeer *peer) {
    return peer->route == ROUTE_STREAM;
}

gboolean ab_peer_is_datagram(const AbPeer *peer) {
    return peer->route == ROUTE_DATAGRAM;
}

gboolean ab_peer_equal(const AbPeer *a, const AbPeer *b) {
    if (a->connection || b->connection) {
        return a->connection == b->connection;
    }
    return g_inet_socket_address_get_port(a->address) ==
               g_inet_socket_address_get_port(b->address) &&
           g_inet_address_equal(g_inet_socket_address_get_address(a->address),
                                g_inet_socket_address_get_address(b->address));
}

void ab_peer_send(AbPeer *peer, GBytes *message) {
    gsize size = 0;
    const char *bytes = g_bytes_get_data(message, &size);
    if (peer->route == ROUTE_DATAGRAM) {
        g_socket_send_to(peer->socket, G_SOCKET_ADDRESS(peer->address), bytes, size, NULL, NULL);
        return;
    }
    GByteArray *outbox = ab_connection_outbox(peer->connection);
    if (peer->route == ROUTE_STREAM) {
        ab_wire_write_osc(outbox, AB_WIRE_ANSWER, peer->token, bytes, size);
    } else {
        g_autoptr(GBytes) framed = ab_osc_frame(message, peer->framing);
        g_byte_array_append(outbox, g_bytes_get_data(framed, NULL), g_bytes_get_size(framed));
    }
    ab_connection_flush(peer->connection, NULL, 0);
}

static char *quote(const char *text) {
    return g_utf8_make_valid(text, (gssize)strnlen(text, MAX_QUOTED_BYTES));
}

void ab_peer_send_error(AbPeer *peer, const char *address, const char *message) {
    g_autofree char *quoted_address = quote(address);
    g_autofree char *quoted_message = quote(message);
    g_autoptr(GBytes) answer = ab_osc_message("/error", "ss", quoted_address, quoted_message);
    ab_peer_send(peer, answer);
}

GBytes *ab_peer_limit_message(void) {
    return ab_osc_message("/error", "ss", "",
                          "too many clients: the limit is " G_STRINGIFY(AB_MAX_CLIENTS));
}
