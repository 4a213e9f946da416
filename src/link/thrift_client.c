#include "animblend/link/thrift_client.h"

#include "animblend/base/error.h"
#include "link/thrift_codec.h"

#define CONNECT_TIMEOUT_S 3

struct AbThriftClient {
    char *address;
    GSocketConnection *connection;
    GCancellable *cancellable; /* the transport holds the reference */
    ThriftProtocol *protocol;
};

AbThriftClient *ab_thrift_client_connect(const char *host, int port, GCancellable *cancellable,
                                         GError **error) {
    g_autoptr(GSocketClient) connector = g_socket_client_new();
    g_socket_client_set_timeout(connector, CONNECT_TIMEOUT_S);
    g_socket_client_set_enable_proxy(connector, FALSE);
    g_autoptr(GSocketConnectable) address = g_network_address_new(host, port);
    GSocketConnection *connection = g_socket_client_connect(connector, address, cancellable, error);
    if (!connection) {
        g_prefix_error(error, "%s:%d: ", host, port);
        return NULL;
    }
    AbThriftClient *client = g_new(AbThriftClient, 1);
    client->address = g_strdup_printf("%s:%d", host, port);
    client->connection = connection;
    client->cancellable = cancellable;
    client->protocol = ab_thrift_guard_new(g_socket_connection_get_socket(connection), cancellable);
    return client;
}

void ab_thrift_client_free(AbThriftClient *client) {
    if (client) {
        g_object_unref(client->protocol);
        g_object_unref(client->connection);
        g_free(client->address);
        g_free(client);
    }
}

gboolean ab_thrift_client_is_open(AbThriftClient *client) {
    /* Between calls there is nothing to read but the end of the stream. */
    GSocket *socket = g_socket_connection_get_socket(client->connection);
    return g_socket_condition_check(socket, G_IO_IN) == 0;
}

void ab_thrift_reply_clear(AbThriftReply *reply) {
    g_clear_pointer(&reply->bytes, g_bytes_unref);
    g_clear_pointer(&reply->message, ab_greta_message_free);
    g_clear_pointer(&reply->exception, g_free);
}

static gboolean exchange(AbThriftClient *client, const AbThriftCall *call, AbThriftReply *reply,
                         GError **error) {
    ThriftProtocol *protocol = client->protocol;
    GSocket *socket = g_socket_connection_get_socket(client->connection);
    /* This one, for stalls in the middle of a message, comes only in whole seconds. */
    g_socket_set_timeout(socket, call->timeout_us / G_USEC_PER_SEC + 1);
    gsize size = 0;
    gconstpointer data = g_bytes_get_data(call->bytes, &size);
    g_auto(AbThriftEnvelope) envelope = {0};
    if (!thrift_transport_write(protocol->transport, (gpointer)data, size, error) ||
        !thrift_transport_flush(protocol->transport, error) ||
        !g_socket_condition_timed_wait(socket, G_IO_IN, call->timeout_us, client->cancellable,
                                       error) ||
        !ab_thrift_read(protocol, call->stream, AB_THRIFT_FIXED_LAYOUT, &envelope, error)) {
        return FALSE;
    }
    if (envelope.type != T_REPLY && envelope.type != T_EXCEPTION) {
        return ab_fail(error, AB_ERROR_INVALID, "expected a Thrift reply, not a call");
    }
    reply->bytes = ab_thrift_transport_end_message(ab_thrift_guard_transport(protocol));
    reply->message = g_steal_pointer(&envelope.message);
    reply->exception = g_steal_pointer(&envelope.exception);
    return TRUE;
}

gboolean ab_thrift_client_call(AbThriftClient *client, const AbThriftCall *call,
                               AbThriftReply *reply, GError **error) {
    if (!exchange(client, call, reply, error)) {
        g_prefix_error(error, "%s: ", client->address);
        return FALSE;
    }
    return TRUE;
}
