#include "animblend/stream/stream_server.h"

#include "animblend/base/json.h"
#include "animblend/net/acceptor.h"
#include "animblend/net/peer_internal.h"
#include "animblend/net/reader.h"
#include "animblend/wire/request.h"
#include "animblend/wire/writer.h"
#include "stream/stream_hub_internal.h"

struct AbStreamServer {
    AbServerHost host;
    AbStreamHub *hub;
    AbSlots slots;
};

typedef struct {
    AbStreamServer *server;
    AbConnection *connection;
    AbWireSplitter *splitter;
} Session;

/* On its way to the hub. */
typedef struct {
    AbStreamHub *hub;
    AbConnection *connection;
    AbWireSubscription subscription;
} Request;

AbStreamServer *ab_stream_server_new(const AbServerHost *host, AbStreamHub *hub) {
    AbStreamServer *server = g_new0(AbStreamServer, 1);
    server->host = *host;
    server->hub = hub;
    return server;
}

void ab_stream_server_free(AbStreamServer *server) {
    g_free(server);
}

static void run_join(gpointer data, gint64 time_us) {
    Request *request = data;
    ab_stream_hub_join(request->hub, request->connection, time_us);
}

static void run_subscribe(gpointer data, gint64 time_us) {
    Request *request = data;
    ab_stream_hub_subscribe(request->hub, request->connection, &request->subscription, time_us);
}

static void free_request(gpointer data) {
    Request *request = data;
    ab_connection_unref(request->connection);
    ab_wire_subscription_clear(&request->subscription);
    g_free(request);
}

static void post_request(Session *session, void (*run)(gpointer, gint64),
                         AbWireSubscription subscription, gsize bytes) {
    Request *request = g_new(Request, 1);
    *request =
        (Request){session->server->hub, ab_connection_ref(session->connection), subscription};
    ab_queue_post_waiting(session->server->host.queue,
                          &(AbJob){run, request, free_request, AB_TRAFFIC_COMMANDS, bytes});
}

static gboolean read_subscribe(Session *session, const AbWireMessage *message, GError **error) {
    AbWireSubscription subscription = {0};
    if (!ab_wire_read_subscribe(message, &subscription, error)) {
        return FALSE;
    }
    post_request(session, run_subscribe, subscription, message->size);
    return TRUE;
}

static gboolean read_command(Session *session, const AbWireMessage *message, GError **error) {
    AbWireOsc osc;
    if (!ab_wire_read_osc(message, &osc, error)) {
        return FALSE;
    }
    g_autoptr(GBytes) packet = g_bytes_new(osc.packet, osc.size);
    g_autoptr(AbPeer) sender =
        ab_peer_new_renderer(session->server->host.access, session->connection, osc.token);
    ab_osc_inbox_receive(session->server->host.inbox, packet, sender);
    return TRUE;
}

static gboolean read_message(Session *session, const AbWireMessage *message, GError **error) {
    switch (message->type) {
    case AB_WIRE_SUBSCRIBE:
        return read_subscribe(session, message, error);
    case AB_WIRE_COMMAND:
        return read_command(session, message, error);
    default:
        return TRUE;
    }
}

static gboolean on_bytes(const guint8 *bytes, gsize size, gpointer data, GError **error) {
    Session *session = data;
    ab_wire_splitter_feed(session->splitter, bytes, size);
    AbWireMessage message;
    while (ab_wire_splitter_next(session->splitter, &message, error)) {
        if (!message.body) {
            return TRUE;
        }
        if (!read_message(session, &message, error)) {
            return FALSE;
        }
    }
    return FALSE;
}

static void on_bad_input(const GError *error, gpointer data) {
    Session *session = data;
    g_autoptr(AbPeer) sender =
        ab_peer_new_renderer(session->server->host.access, session->connection, 0);
    ab_osc_inbox_refuse(session->server->host.inbox, error, sender);
}

static void free_session(gpointer data) {
    Session *session = data;
    ab_connection_unref(session->connection);
    ab_wire_splitter_free(session->splitter);
    g_free(session);
}

gboolean ab_stream_server_admit(AbStreamServer *server, GSocket *socket) {
    return ab_slots_take(&server->slots, socket, FALSE);
}

void ab_stream_server_serve(AbStreamServer *server, GSocket *socket, GIOStream *upgraded) {
    Session *session = g_new(Session, 1);
    *session = (Session){server, ab_connection_new(socket, upgraded),
                         ab_wire_splitter_new(AB_WIRE_MAX_CLIENT_BYTES)};
    post_request(session, run_join, (AbWireSubscription){0}, 0);
    ab_reader_start(&(AbReader){on_bytes, on_bad_input, session, free_session}, session->connection,
                    &server->host);
}

static GBytes *word_refusal(const char *text, gpointer data) {
    const AbStreamServer *server = data;
    g_autoptr(GBytes) reason = ab_osc_error_message("", text);
    GByteArray *out = g_byte_array_new();
    ab_stream_hub_write_hello(server->hub, out);
    ab_wire_write_osc(out, AB_WIRE_ANSWER, 0, g_bytes_get_data(reason, NULL),
                      g_bytes_get_size(reason));
    return g_byte_array_free_to_bytes(out);
}

static void on_accept(GSocket *socket, gpointer server) {
    if (ab_stream_server_admit(server, socket)) {
        ab_stream_server_serve(server, socket, NULL);
    } else {
        g_autoptr(GBytes) farewell = word_refusal(AB_TOO_MANY_CLIENTS, server);
        ab_socket_send_farewell(socket, farewell);
    }
}

void ab_stream_server_listen(AbStreamServer *server, GSocket *listener) {
    ab_acceptor_attach(listener, server->host.access, server->host.context,
                       &(AbAcceptHandler){on_accept, word_refusal, server});
}

void ab_stream_server_describe(AbStreamServer *server, JsonBuilder *json) {
    ab_json_add_int(json, "clients_refused", server->slots.refusals);
}
