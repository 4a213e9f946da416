#include "animblend/stream/web_server.h"

#include "animblend/base/json.h"
#include "animblend/base/limits.h"
#include "animblend/base/warning.h"
#include "animblend/net/acceptor.h"
#include "animblend/stream/metrics.h"
#include "stream/web_command.h"
#include "stream/web_files.h"
#include "stream/web_guard.h"

#define IDLE_TIMEOUT_SECONDS 10
#define SOCKET_KEY "animblend-socket"

struct AbWebServer {
    AbServerHost host;
    AbWebSources sources;
    SoupServer *soup;
    AbSlots slots;
    atomic_ullong requests, forbidden;
    AbWarningLimit warning;
    GMutex lock; /* guards the pointer below */
    AbBlueprint *blueprint;
};

static AbBlueprint *get_blueprint(AbWebServer *server) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&server->lock);
    return ab_blueprint_ref(server->blueprint);
}

void ab_web_server_set_blueprint(AbWebServer *server, AbBlueprint *blueprint) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&server->lock);
    ab_blueprint_unref(server->blueprint);
    server->blueprint = ab_blueprint_ref(blueprint);
}

static void refuse(SoupServerMessage *message, guint status, const char *reason) {
    ab_web_answer(message, status, AB_PLAIN_TEXT, g_strconcat(reason, "\n", NULL));
}

/* libsoup gives no socket for a stream that it did not accept itself. */
static GSocket *socket_of(SoupServerMessage *message) {
    return g_object_get_data(G_OBJECT(soup_server_message_get_remote_address(message)), SOCKET_KEY);
}

static void on_upgraded(SoupServerMessage *message, gpointer data) {
    AbWebServer *server = data;
    g_autoptr(GSocket) socket = g_object_ref(socket_of(message));
    g_autoptr(GIOStream) stream = soup_server_message_steal_connection(message);
    g_socket_set_timeout(socket, 0);
    ab_stream_server_serve(server->sources.stream, socket, stream);
}

static void answer_stream(AbWebServer *server, SoupServerMessage *message) {
    if (!soup_websocket_server_check_handshake(message, NULL, NULL, NULL, NULL)) {
        refuse(message, SOUP_STATUS_BAD_REQUEST, "/stream is a WebSocket");
    } else if (!ab_stream_server_admit(server->sources.stream, socket_of(message))) {
        refuse(message, SOUP_STATUS_SERVICE_UNAVAILABLE, AB_TOO_MANY_CLIENTS);
    } else {
        soup_message_headers_remove(soup_server_message_get_response_headers(message),
                                    "Connection");
        soup_websocket_server_process_handshake(message, NULL, NULL, NULL, NULL);
        g_signal_connect(message, "wrote-informational", G_CALLBACK(on_upgraded), server);
    }
}

static void answer_status(AbWebServer *server, SoupServerMessage *message, gboolean as_metrics) {
    g_autoptr(JsonNode) status = server->sources.get_status(server->sources.data);
    if (!status) {
        refuse(message, SOUP_STATUS_SERVICE_UNAVAILABLE, "stopping");
    } else if (as_metrics) {
        ab_web_answer(message, SOUP_STATUS_OK, AB_METRICS_CONTENT_TYPE, ab_metrics_format(status));
    } else {
        ab_web_answer(message, SOUP_STATUS_OK, AB_JSON_TYPE, json_to_string(status, FALSE));
    }
}

static void answer_scene(AbWebServer *server, SoupServerMessage *message) {
    char *text = server->sources.get_scene_xml(server->sources.data);
    if (text) {
        ab_web_answer(message, SOUP_STATUS_OK, "application/xml", text);
    } else {
        refuse(message, SOUP_STATUS_SERVICE_UNAVAILABLE, "stopping");
    }
}

static void answer_file(AbWebServer *server, SoupServerMessage *message, const char *path) {
    g_autoptr(AbBlueprint) blueprint = get_blueprint(server);
    g_autoptr(GBytes) bytes = ab_web_file_load(blueprint, path);
    if (!bytes) {
        refuse(message, SOUP_STATUS_NOT_FOUND, "not found");
        return;
    }
    soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
    ab_web_set_header(message, "Content-Type", ab_web_content_type(path));
    if (ab_web_is_users_file(path)) {
        /* A downloaded model may come with a page or an SVG, whose scripts must not count as ours.
         */
        ab_web_set_header(message, "Content-Security-Policy", "sandbox");
    }
    if (g_bytes_get_size(bytes) > 0) {
        soup_message_body_append_bytes(soup_server_message_get_response_body(message), bytes);
    }
}

static void on_request(G_GNUC_UNUSED SoupServer *soup, SoupServerMessage *message, const char *path,
                       G_GNUC_UNUSED GHashTable *query, gpointer data) {
    AbWebServer *server = data;
    ab_slot_confirm(socket_of(message));
    if (g_str_equal(path, "/command")) {
        ab_web_command_run(message, &server->host, socket_of(message));
    } else if (g_str_equal(path, "/scene.xml")) {
        answer_scene(server, message);
    } else if (g_str_equal(path, "/stream")) {
        answer_stream(server, message);
    } else if (g_str_equal(path, "/status") || g_str_equal(path, "/metrics")) {
        answer_status(server, message, g_str_equal(path, "/metrics"));
    } else {
        answer_file(server, message, g_str_equal(path, "/") ? "/index.html" : path);
    }
}

static void check_method(SoupServerMessage *message, const char *path) {
    const char *method = soup_server_message_get_method(message);
    gboolean is_command = g_str_equal(path, "/command");
    if (is_command && method == SOUP_METHOD_POST) {
        ab_web_command_begin(message);
    } else if (is_command && method == SOUP_METHOD_OPTIONS) {
        ab_web_set_header(message, "Access-Control-Allow-Headers", "Content-Type");
        soup_server_message_set_status(message, SOUP_STATUS_NO_CONTENT, NULL);
    } else if (is_command || (method != SOUP_METHOD_GET && method != SOUP_METHOD_HEAD)) {
        ab_web_set_header(message, "Allow", is_command ? "POST, OPTIONS" : "GET, HEAD");
        refuse(message, SOUP_STATUS_METHOD_NOT_ALLOWED,
               "/command takes POST, and everything else GET or HEAD");
    }
}

/* A status that is set here keeps on_request() from being called. */
static void on_headers(G_GNUC_UNUSED SoupServer *soup, SoupServerMessage *message, const char *path,
                       G_GNUC_UNUSED GHashTable *query, gpointer data) {
    AbWebServer *server = data;
    g_autoptr(AbBlueprint) blueprint = get_blueprint(server);
    g_autoptr(GError) error = NULL;
    const char *origin = ab_web_get_header(message, "Origin");
    server->requests++;
    if (!ab_web_guard_check(ab_blueprint_config(blueprint)->root,
                            ab_web_get_header(message, "Host"), origin, &error)) {
        server->forbidden++;
        ab_warn_limited(&server->warning, g_get_monotonic_time(), "%s", error->message);
        refuse(message, SOUP_STATUS_FORBIDDEN, error->message);
        return;
    }
    if (origin) {
        ab_web_set_header(message, "Access-Control-Allow-Origin", origin);
    }
    check_method(message, path);
}

static void on_request_started(G_GNUC_UNUSED SoupServer *soup, SoupServerMessage *message,
                               G_GNUC_UNUSED gpointer data) {
    /* libsoup 3.2 leaks a descriptor when a client closes a connection that was kept alive, and
     * would gather a request's body without limit. */
    ab_web_set_header(message, "Connection", "close");
    soup_message_body_set_accumulate(soup_server_message_get_request_body(message), FALSE);
    ab_web_set_header(message, "Cache-Control", "no-cache");
    ab_web_set_header(message, "X-Content-Type-Options", "nosniff");
    ab_web_set_header(message, "X-Frame-Options", "SAMEORIGIN");
    ab_web_set_header(message, "Cross-Origin-Resource-Policy", "same-origin");
}

/* For a connection that libsoup is never given. */
static GBytes *make_response(guint status, const char *text) {
    char *response = g_strdup_printf(
        "HTTP/1.1 %u %s\r\nConnection: close\r\nContent-Type: " AB_PLAIN_TEXT "\r\n\r\n%s\n",
        status, soup_status_get_phrase(status), text);
    return g_bytes_new_take(response, strlen(response));
}

static GBytes *word_refusal(const char *reason, G_GNUC_UNUSED gpointer data) {
    return make_response(SOUP_STATUS_FORBIDDEN, reason);
}

static void on_accept(GSocket *socket, gpointer data) {
    AbWebServer *server = data;
    if (!ab_slots_take(&server->slots, socket, TRUE)) {
        g_autoptr(GBytes) farewell =
            make_response(SOUP_STATUS_SERVICE_UNAVAILABLE, AB_TOO_MANY_CLIENTS);
        ab_socket_send_farewell(socket, farewell);
        return;
    }
    g_autoptr(GSocketAddress) local = g_socket_get_local_address(socket, NULL);
    g_autoptr(GSocketAddress) remote = g_socket_get_remote_address(socket, NULL);
    g_autoptr(GSocketConnection) stream = g_socket_connection_factory_create_connection(socket);
    g_object_set_data(G_OBJECT(remote), SOCKET_KEY, socket);
    g_socket_set_timeout(socket, IDLE_TIMEOUT_SECONDS);
    soup_server_accept_iostream(server->soup, G_IO_STREAM(stream), local, remote, NULL);
}

AbWebServer *ab_web_server_new(const AbServerHost *host, GSocket *listener,
                               const AbWebSources *sources, AbBlueprint *blueprint) {
    AbWebServer *server = g_new0(AbWebServer, 1);
    server->host = *host;
    server->sources = *sources;
    server->blueprint = ab_blueprint_ref(blueprint);
    g_mutex_init(&server->lock);
    server->soup = soup_server_new("server-header", "animblend", "raw-paths", TRUE, NULL);
    g_signal_connect(server->soup, "request-started", G_CALLBACK(on_request_started), NULL);
    soup_server_add_early_handler(server->soup, NULL, on_headers, server, NULL);
    soup_server_add_handler(server->soup, NULL, on_request, server, NULL);
    ab_acceptor_attach(listener, host->access, host->context,
                       &(AbAcceptHandler){on_accept, word_refusal, server});
    return server;
}

void ab_web_server_disconnect(AbWebServer *server) {
    soup_server_disconnect(server->soup);
    g_clear_object(&server->soup);
}

void ab_web_server_free(AbWebServer *server) {
    ab_blueprint_unref(server->blueprint);
    g_mutex_clear(&server->lock);
    g_free(server);
}

void ab_web_server_describe(AbWebServer *server, JsonBuilder *json) {
    ab_json_add_int(json, "connections", server->slots.taken);
    ab_json_add_int(json, "connections_refused", server->slots.refusals);
    ab_json_add_int(json, "requests", server->requests);
    ab_json_add_int(json, "forbidden", server->forbidden);
}
