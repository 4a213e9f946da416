#include "animblend/net/osc_client.h"

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/net/osc_framing.h"
#include "animblend/platform/keepalive.h"

#define CONNECT_TIMEOUT_SECONDS 5
#define READ_BYTES 16384

struct AbOscClient {
    GSocketConnection *connection;
    GSocket *socket; /* the connection's */
    AbOscDeframer deframer;
    GQueue received; /* AbOscPacket */
};

AbOscClient *ab_osc_client_new(const char *host, int port, GError **error) {
    g_autoptr(GSocketClient) dialer = g_socket_client_new();
    g_socket_client_set_enable_proxy(dialer, FALSE);
    g_socket_client_set_timeout(dialer, CONNECT_TIMEOUT_SECONDS);
    g_autoptr(GSocketConnectable) address = g_network_address_new(host, port);
    g_autoptr(GError) cause = NULL;
    GSocketConnection *connection = g_socket_client_connect(dialer, address, NULL, &cause);
    if (!connection) {
        ab_error_set(error, AB_ERROR_IO, "no daemon at %s:%d; is \"animblend serve\" running? (%s)",
                     host, port, cause->message);
        return NULL;
    }
    AbOscClient *client = g_new0(AbOscClient, 1);
    client->connection = connection;
    client->socket = g_socket_connection_get_socket(connection);
    g_socket_set_timeout(client->socket, 0);
    ab_socket_tune_client(client->socket);
    return client;
}

void ab_osc_client_free(AbOscClient *client) {
    g_object_unref(client->connection);
    ab_osc_deframer_clear(&client->deframer);
    g_queue_clear_full(&client->received, (GDestroyNotify)ab_osc_packet_free);
    g_free(client);
}

gboolean ab_osc_client_send(AbOscClient *client, GBytes *packet, GError **error) {
    if (g_bytes_get_size(packet) > AB_MAX_OSC_BYTES) {
        return ab_fail(error, AB_ERROR_LIMIT, "the OSC packet is larger than the limit of 1 MiB");
    }
    g_autoptr(GBytes) framed = ab_osc_frame(packet, AB_OSC_FRAMING_LENGTH);
    GOutputStream *out = g_io_stream_get_output_stream(G_IO_STREAM(client->connection));
    return g_output_stream_write_all(out, g_bytes_get_data(framed, NULL), g_bytes_get_size(framed),
                                     NULL, NULL, error);
}

static void keep_packet(GBytes *bytes, gpointer data) {
    AbOscClient *client = data;
    g_autoptr(AbOscPacket) packet = ab_osc_decode(bytes, NULL);
    if (packet && packet->count == 1) {
        g_queue_push_tail(&client->received, g_steal_pointer(&packet));
    }
}

static gboolean read_more(AbOscClient *client, gint64 timeout_us, GError **error) {
    if (!g_socket_condition_timed_wait(client->socket, G_IO_IN, timeout_us, NULL, error)) {
        g_prefix_error(error, "no answer from the daemon: ");
        return FALSE;
    }
    guint8 buffer[READ_BYTES];
    gssize size = g_socket_receive(client->socket, (char *)buffer, sizeof buffer, NULL, NULL);
    if (size <= 0) {
        return ab_fail(error, AB_ERROR_IO, "the daemon closed the connection");
    }
    return ab_osc_deframe(&client->deframer, buffer, size, keep_packet, client, error);
}

AbOscPacket *ab_osc_client_receive(AbOscClient *client, gint64 timeout_us, GError **error) {
    while (g_queue_is_empty(&client->received)) {
        if (!read_more(client, timeout_us, error)) {
            return NULL;
        }
    }
    return g_queue_pop_head(&client->received);
}

static int compare_to_answer(gconstpointer element, G_GNUC_UNUSED gconstpointer unused) {
    const AbOscPacket *packet = element;
    return g_str_has_prefix(packet->commands->address, "/event/");
}

AbOscPacket *ab_osc_client_ask(AbOscClient *client, GBytes *message, GError **error) {
    if (!ab_osc_client_send(client, message, error)) {
        return NULL;
    }
    GList *link = NULL;
    while (!(link = g_queue_find_custom(&client->received, NULL, compare_to_answer))) {
        if (!read_more(client, AB_OSC_ANSWER_TIMEOUT_US, error)) {
            return NULL;
        }
    }
    AbOscPacket *answer = link->data;
    g_queue_delete_link(&client->received, link);
    return answer;
}

AbOscPacket *ab_osc_client_call(AbOscClient *client, GBytes *message, GError **error) {
    g_autoptr(AbOscPacket) answer = ab_osc_client_ask(client, message, error);
    if (answer && g_str_equal(answer->commands->address, "/error")) {
        ab_error_set(error, AB_ERROR_INVALID, "%s: %s", ab_osc_text(answer->commands, 0),
                     ab_osc_text(answer->commands, 1));
        return NULL;
    }
    return g_steal_pointer(&answer);
}
