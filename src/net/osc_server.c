#include "animblend/net/osc_server.h"

#include "animblend/base/json.h"
#include "animblend/net/acceptor.h"
#include "animblend/net/allowance.h"
#include "animblend/net/datagram.h"
#include "animblend/net/peer_internal.h"
#include "animblend/net/reader.h"

#define PURPOSE "OSC commands"
#define FREE_PORT_ATTEMPTS 20

struct AbOscServer {
    AbServerHost host;
    GSocket *udp, *tcp;
    AbSlots slots;
    AbAllowance face;
};

typedef struct {
    const AbServerHost *host;
    AbConnection *connection;
    AbOscDeframer deframer;
} Session;

static void on_datagram(GBytes *packet, GSocket *socket, GSocketAddress *address, gpointer data) {
    AbOscServer *server = data;
    /* A flood must be read faster than it comes, or the kernel would drop commands with it. */
    if (ab_osc_is_face_packet(packet) &&
        !ab_allowance_admits_face(&server->face, packet, server->host.queue)) {
        return;
    }
    g_autoptr(AbPeer) sender = ab_peer_new_datagram(server->host.access, socket, address);
    ab_osc_inbox_receive(server->host.inbox, packet, sender);
}

static AbPeer *new_sender(const Session *session) {
    return ab_peer_new_framed(session->host->access, session->connection,
                              session->deframer.framing);
}

static void on_packet(GBytes *packet, gpointer data) {
    Session *session = data;
    g_autoptr(AbPeer) sender = new_sender(session);
    ab_slot_confirm(ab_connection_socket(session->connection));
    ab_osc_inbox_receive(session->host->inbox, packet, sender);
}

static gboolean on_bytes(const guint8 *bytes, gsize size, gpointer data, GError **error) {
    Session *session = data;
    return ab_osc_deframe(&session->deframer, bytes, size, on_packet, session, error);
}

static void on_bad_input(const GError *error, gpointer data) {
    Session *session = data;
    g_autoptr(AbPeer) sender = new_sender(session);
    ab_osc_inbox_refuse(session->host->inbox, error, sender);
}

static void free_session(gpointer data) {
    Session *session = data;
    g_autoptr(AbPeer) sender = new_sender(session);
    ab_osc_inbox_forget(session->host->inbox, sender);
    ab_connection_unref(session->connection);
    ab_osc_deframer_clear(&session->deframer);
    g_free(session);
}

static GBytes *word_refusal(const char *reason, G_GNUC_UNUSED gpointer data) {
    g_autoptr(GBytes) message = ab_osc_error_message("", reason);
    return ab_osc_frame(message, AB_OSC_FRAMING_LENGTH);
}

static void on_accept(GSocket *socket, gpointer data) {
    AbOscServer *server = data;
    if (!ab_slots_take(&server->slots, socket, TRUE)) {
        g_autoptr(GBytes) farewell = word_refusal(AB_TOO_MANY_CLIENTS, server);
        ab_socket_send_farewell(socket, farewell);
        return;
    }
    Session *session = g_new0(Session, 1);
    session->host = &server->host;
    session->connection = ab_connection_new(socket, NULL);
    ab_reader_start(&(AbReader){on_bytes, on_bad_input, session, free_session}, session->connection,
                    &server->host);
}

static gboolean bind_both(AbOscServer *server, int port, GError **error) {
    const AbAccess *access = server->host.access;
    g_autoptr(GSocket) tcp = ab_access_listen(access, G_SOCKET_TYPE_STREAM, port, PURPOSE, error);
    if (!tcp) {
        return FALSE;
    }
    server->udp =
        ab_access_listen(access, G_SOCKET_TYPE_DATAGRAM, ab_socket_port(tcp), PURPOSE, error);
    server->tcp = server->udp ? g_steal_pointer(&tcp) : NULL;
    return server->udp != NULL;
}

/* The number that is free for TCP may be taken for UDP. */
static gboolean bind_port(AbOscServer *server, int port, GError **error) {
    for (int i = 0; port == 0 && i < FREE_PORT_ATTEMPTS; i++) {
        if (bind_both(server, port, NULL)) {
            return TRUE;
        }
    }
    return bind_both(server, port, error);
}

AbOscServer *ab_osc_server_new(const AbServerHost *host, int port, GError **error) {
    g_autofree AbOscServer *server = g_new0(AbOscServer, 1);
    server->host = *host;
    if (!bind_port(server, port, error)) {
        return NULL;
    }
    g_autoptr(GSource) source =
        ab_datagram_source_new(server->udp, host->access, on_datagram, server, NULL);
    g_source_attach(source, host->context);
    ab_acceptor_attach(server->tcp, host->access, host->context,
                       &(AbAcceptHandler){on_accept, word_refusal, server});
    return g_steal_pointer(&server);
}

void ab_osc_server_free(AbOscServer *server) {
    g_object_unref(server->udp);
    g_object_unref(server->tcp);
    g_free(server);
}

int ab_osc_server_port(const AbOscServer *server) {
    return ab_socket_port(server->tcp);
}

void ab_osc_server_describe(AbOscServer *server, JsonBuilder *json) {
    ab_json_add_int(json, "datagrams_dropped", ab_datagram_count_drops(server->udp));
    ab_json_add_int(json, "connections", server->slots.taken);
    ab_json_add_int(json, "connections_refused", server->slots.refusals);
}
