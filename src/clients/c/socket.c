#include "clients/c/socket.h"

#include <string.h>

#include "animblend/base/limits.h"
#include "animblend/client.h"
#include "animblend/platform/keepalive.h"

#define UNIX_PREFIX "unix:"

struct AbClientSocket {
    GMainContext *context; /* private: the application's own loop is never run */
    GCancellable *cancellable;
    GSocketConnection *stream;
    GError *error;
    GByteArray *unsent;
};

static gboolean is_connecting(const AbClientSocket *connection) {
    return !connection->stream && !connection->error;
}

static GSocket *socket_of(const AbClientSocket *connection) {
    return g_socket_connection_get_socket(connection->stream);
}

static void on_connected(GObject *source, GAsyncResult *result, gpointer data) {
    AbClientSocket *connection = data;
    connection->stream =
        g_socket_client_connect_finish(G_SOCKET_CLIENT(source), result, &connection->error);
    if (connection->stream) {
        g_socket_set_blocking(socket_of(connection), FALSE);
        ab_socket_tune_client(socket_of(connection));
    }
}

static GSocketConnectable *parse_address(const char *address, GError **error) {
    if (g_str_has_prefix(address, UNIX_PREFIX)) {
        return G_SOCKET_CONNECTABLE(g_unix_socket_address_new(address + strlen(UNIX_PREFIX)));
    }
    return g_network_address_parse(address, AB_CLIENT_DEFAULT_PORT, error);
}

AbClientSocket *ab_client_socket_new(const char *address) {
    AbClientSocket *connection = g_new0(AbClientSocket, 1);
    connection->context = g_main_context_new();
    connection->cancellable = g_cancellable_new();
    connection->unsent = g_byte_array_new();
    g_autoptr(GSocketConnectable) target = parse_address(address, &connection->error);
    if (target) {
        g_autoptr(GSocketClient) client = g_socket_client_new();
        g_socket_client_set_enable_proxy(client, FALSE);
        g_main_context_push_thread_default(connection->context);
        g_socket_client_connect_async(client, target, connection->cancellable, on_connected,
                                      connection);
        g_main_context_pop_thread_default(connection->context);
    }
    return connection;
}

static gboolean on_deadline(gpointer data) {
    (void)data;
    return G_SOURCE_CONTINUE;
}

static void await_connecting(AbClientSocket *connection, gint64 deadline_us) {
    gint64 wait_ms = CLAMP((deadline_us - g_get_monotonic_time()) / 1000 + 1, 0, G_MAXINT);
    g_autoptr(GSource) timer = g_timeout_source_new(wait_ms);
    g_source_set_callback(timer, on_deadline, NULL, NULL);
    g_source_attach(timer, connection->context);
    g_main_context_push_thread_default(connection->context);
    while (is_connecting(connection)) {
        gboolean may_block = g_get_monotonic_time() < deadline_us;
        if (!g_main_context_iteration(connection->context, may_block) && !may_block) {
            break;
        }
        if (!may_block) {
            g_source_destroy(timer);
        }
    }
    g_main_context_pop_thread_default(connection->context);
    g_source_destroy(timer);
}

void ab_client_socket_free(AbClientSocket *connection) {
    g_cancellable_cancel(connection->cancellable);
    await_connecting(connection, G_MAXINT64);
    g_clear_object(&connection->stream);
    g_clear_error(&connection->error);
    g_object_unref(connection->cancellable);
    g_main_context_unref(connection->context);
    g_byte_array_unref(connection->unsent);
    g_free(connection);
}

/* A failure shows when receiving, after whatever the daemon had still to say. */
static void flush(AbClientSocket *connection) {
    GByteArray *unsent = connection->unsent;
    if (connection->stream && unsent->len > 0) {
        gssize sent =
            g_socket_send(socket_of(connection), (char *)unsent->data, unsent->len, NULL, NULL);
        g_byte_array_remove_range(unsent, 0, MAX(sent, 0));
    }
}

gboolean ab_client_socket_send(AbClientSocket *connection, const GByteArray *bytes) {
    if (connection->unsent->len + bytes->len > AB_MAX_CLIENT_BACKLOG_BYTES) {
        return FALSE;
    }
    g_byte_array_append(connection->unsent, bytes->data, bytes->len);
    flush(connection);
    return TRUE;
}

static gboolean await_input(AbClientSocket *connection, gint64 deadline_us) {
    GSocket *socket = socket_of(connection);
    for (;;) {
        flush(connection);
        if (g_socket_condition_check(socket, G_IO_IN)) {
            return TRUE;
        }
        gint64 wait_us = MIN(deadline_us - g_get_monotonic_time(), G_MAXINT);
        if (wait_us <= 0) {
            return FALSE;
        }
        GIOCondition wanted = G_IO_IN | (connection->unsent->len > 0 ? G_IO_OUT : 0);
        g_socket_condition_timed_wait(socket, wanted, MAX(wait_us, 1000), NULL, NULL);
    }
}

gssize ab_client_socket_receive(AbClientSocket *connection, void *buffer, gsize size,
                                gint64 deadline_us, GError **error) {
    if (is_connecting(connection)) {
        await_connecting(connection, deadline_us);
    }
    if (connection->error) {
        g_propagate_error(error, g_error_copy(connection->error));
        return -1;
    }
    if (!connection->stream || !await_input(connection, deadline_us)) {
        return 0;
    }
    gssize received = g_socket_receive(socket_of(connection), buffer, size, NULL, error);
    if (received == 0) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CLOSED,
                            "the daemon closed the connection");
    }
    return received > 0 ? received : -1;
}
