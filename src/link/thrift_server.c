#include "animblend/link/thrift_server.h"

#include "animblend/base/error.h"
#include "link/thrift_codec.h"

/* The longest that a peer may stall inside a call, or leave our replies unread. */
#define STALL_TIMEOUT_S 10
/* After a failed accept, which mostly means that descriptors have run out. */
#define ACCEPT_PAUSE_US (50 * G_TIME_SPAN_MILLISECOND)

struct AbThriftServer {
    GSocket *listener;
    AbGretaStream stream;
    AbThriftHandler handler;
    GCancellable *closing;
    GThread *acceptor;
    GPtrArray *connections; /* oldest first; only the acceptor uses it */
    GMutex lock;
};

typedef struct {
    AbThriftServer *server;
    GThread *thread;
    GCancellable *dropped; /* on Windows, shutting a socket down wakes none of its readers */
    gboolean alive;        /* as the handler was last told */
    guint heartbeats;
    /* Under the server's lock. */
    GSocket *socket;     /* NULL once the thread has ended */
    gint64 last_call_us; /* 0 before the first */
} Connection;

static void set_alive(Connection *connection, gboolean alive) {
    if (connection->alive != alive) {
        const AbThriftHandler *handler = &connection->server->handler;
        connection->alive = alive;
        handler->connections_changed(alive ? +1 : -1, handler->data);
    }
}

static void note_call(Connection *connection, const AbThriftEnvelope *call) {
    g_mutex_lock(&connection->server->lock);
    connection->last_call_us = g_get_monotonic_time();
    g_mutex_unlock(&connection->server->lock);
    connection->heartbeats += g_str_equal(call->method, "isStarted");
    set_alive(connection, TRUE);
}

static gboolean await_call(Connection *connection, AbThriftTransport *transport) {
    gsize ready = 0;
    ab_thrift_transport_ready(transport, &ready);
    if (ready == 0 && connection->heartbeats >= AB_THRIFT_HABIT_HEARTBEATS &&
        !g_socket_condition_timed_wait(connection->socket, G_IO_IN, AB_THRIFT_SILENCE_US,
                                       connection->dropped, NULL)) {
        set_alive(connection, FALSE);
    }
    return ab_thrift_transport_await_message(transport);
}

static gboolean serve_call(Connection *connection, ThriftProtocol *protocol, GError **error) {
    const AbThriftHandler *handler = &connection->server->handler;
    g_auto(AbThriftEnvelope) call = {0};
    if (!ab_thrift_read(protocol, connection->server->stream, AB_THRIFT_FIXED_LAYOUT, &call,
                        error)) {
        return FALSE;
    }
    if (call.type != T_CALL) {
        return ab_fail(error, AB_ERROR_INVALID, "expected a Thrift call, not a message of type %d",
                       call.type);
    }
    note_call(connection, &call);
    g_autoptr(GBytes) bytes = ab_thrift_transport_end_message(ab_thrift_guard_transport(protocol));
    handler->called(g_steal_pointer(&call.message), bytes, handler->data);
    return ab_thrift_answer(protocol, &call, NULL);
}

static gpointer serve_connection(gpointer data) {
    Connection *connection = data;
    const AbThriftHandler *handler = &connection->server->handler;
    g_autoptr(ThriftProtocol) protocol =
        ab_thrift_guard_new(connection->socket, connection->dropped);
    g_autoptr(GError) error = NULL;
    while (await_call(connection, ab_thrift_guard_transport(protocol)) &&
           serve_call(connection, protocol, &error)) {
    }
    if (error && !g_cancellable_is_cancelled(connection->dropped)) {
        handler->refused(error, handler->data);
    }
    set_alive(connection, FALSE);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&connection->server->lock);
    g_clear_object(&connection->socket);
    return NULL;
}

static void connection_free(gpointer data) {
    Connection *connection = data;
    g_cancellable_cancel(connection->dropped);
    g_thread_join(connection->thread);
    g_object_unref(connection->dropped);
    g_free(connection);
}

/* The index of a connection that has ended, else of the one longest without a call. */
static guint find_least_useful(AbThriftServer *server, gboolean *ended) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&server->lock);
    Connection **connections = (Connection **)server->connections->pdata;
    guint found = 0;
    for (guint i = 0; i < server->connections->len; i++) {
        if (!connections[i]->socket) {
            *ended = TRUE;
            return i;
        }
        if (connections[i]->last_call_us < connections[found]->last_call_us) {
            found = i;
        }
    }
    return found;
}

/* GRETA replaces connections without closing them, so a newcomer is never turned away. */
static void make_room(AbThriftServer *server) {
    for (;;) {
        gboolean ended = FALSE;
        guint index = find_least_useful(server, &ended);
        if (!ended && server->connections->len < AB_THRIFT_MAX_CONNECTIONS) {
            return;
        }
        g_ptr_array_remove_index(server->connections, index);
    }
}

static void add_connection(AbThriftServer *server, GSocket *socket) {
    make_room(server);
    g_socket_set_timeout(socket, STALL_TIMEOUT_S);
    Connection *connection = g_new(Connection, 1);
    *connection = (Connection){
        .server = server, .dropped = g_cancellable_new(), .socket = g_object_ref(socket)};
    g_autoptr(GError) error = NULL;
    connection->thread = g_thread_try_new("thrift", serve_connection, connection, &error);
    if (connection->thread) {
        g_ptr_array_add(server->connections, connection);
        return;
    }
    server->handler.refused(error, server->handler.data);
    g_object_unref(socket);
    g_object_unref(connection->dropped);
    g_free(connection);
}

static gpointer accept_connections(gpointer data) {
    AbThriftServer *server = data;
    while (g_socket_condition_wait(server->listener, G_IO_IN, server->closing, NULL)) {
        g_autoptr(GSocket) socket = g_socket_accept(server->listener, NULL, NULL);
        if (!socket) {
            g_usleep(ACCEPT_PAUSE_US);
        } else if (server->handler.admit(socket, server->handler.data)) {
            add_connection(server, socket);
        }
    }
    return NULL;
}

AbThriftServer *ab_thrift_server_new(GSocket *listener, AbGretaStream stream,
                                     const AbThriftHandler *handler) {
    AbThriftServer *server = g_new(AbThriftServer, 1);
    *server = (AbThriftServer){.listener = g_object_ref(listener),
                               .stream = stream,
                               .handler = *handler,
                               .closing = g_cancellable_new(),
                               .connections = g_ptr_array_new_with_free_func(connection_free)};
    g_mutex_init(&server->lock);
    g_socket_set_blocking(listener, FALSE);
    server->acceptor = g_thread_new("thrift-accept", accept_connections, server);
    return server;
}

void ab_thrift_server_free(AbThriftServer *server) {
    if (!server) {
        return;
    }
    g_cancellable_cancel(server->closing);
    g_thread_join(server->acceptor);
    g_ptr_array_unref(server->connections);
    g_object_unref(server->listener);
    g_object_unref(server->closing);
    g_mutex_clear(&server->lock);
    g_free(server);
}
