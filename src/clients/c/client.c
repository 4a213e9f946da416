#include "animblend/client.h"

#include <math.h>

#include "animblend/base/error.h"
#include "animblend/wire/decoder.h"
#include "animblend/wire/request.h"
#include "animblend/wire/writer.h"
#include "clients/c/osc.h"
#include "clients/c/socket.h"

#define RETRY_US (G_USEC_PER_SEC / 2)
#define HELLO_TIMEOUT_S 10
#define RECEIVE_BYTES 65536

G_STATIC_ASSERT((int)AB_CLIENT_QUANTISED == AB_WIRE_QUANTISED);
G_STATIC_ASSERT((int)AB_CLIENT_NO_FRAMES == AB_WIRE_NO_FRAMES);
G_STATIC_ASSERT((int)AB_CLIENT_NO_AUDIO == AB_WIRE_NO_AUDIO);

struct AbClient {
    char *address;
    GByteArray *subscribe; /* the message, or empty */
    guint32 last_token;

    AbClientSocket *connection; /* NULL between attempts */
    AbWireDecoder *decoder;     /* outlives the connection by one poll, as its characters must */
    gboolean greeted;
    gint64 attempt_us; /* when the present attempt began, or the next may */

    AbClientMessage disconnected;
    guint8 buffer[RECEIVE_BYTES];
};

AbClient *ab_client_new(const char *address) {
    AbClient *client = g_new0(AbClient, 1);
    client->address = g_strdup(address ? address : "127.0.0.1");
    client->subscribe = g_byte_array_new();
    return client;
}

void ab_client_free(AbClient *client) {
    if (!client) {
        return;
    }
    g_clear_pointer(&client->connection, ab_client_socket_free);
    g_clear_pointer(&client->decoder, ab_wire_decoder_free);
    g_byte_array_unref(client->subscribe);
    g_free((char *)client->disconnected.reason);
    g_free(client->address);
    g_free(client);
}

/* FALSE if the deadline comes before the next attempt is due. */
static gboolean begin_attempt(AbClient *client, gint64 deadline_us) {
    gint64 wait_us = MIN(client->attempt_us, deadline_us) - g_get_monotonic_time();
    if (wait_us > 0) {
        g_usleep(wait_us);
    }
    if (client->attempt_us > deadline_us) {
        return FALSE;
    }
    g_clear_pointer(&client->decoder, ab_wire_decoder_free);
    client->decoder = ab_wire_decoder_new();
    client->connection = ab_client_socket_new(client->address);
    client->attempt_us = g_get_monotonic_time();
    ab_client_socket_send(client->connection, client->subscribe);
    return TRUE;
}

static const AbClientMessage *end_attempt(AbClient *client, const GError *cause) {
    g_clear_pointer(&client->connection, ab_client_socket_free);
    client->greeted = FALSE;
    client->attempt_us = g_get_monotonic_time() + RETRY_US;
    g_free((char *)client->disconnected.reason);
    client->disconnected.type = AB_CLIENT_DISCONNECTED;
    client->disconnected.reason = g_strdup_printf("%s: %s", client->address, cause->message);
    return &client->disconnected;
}

/* Like ab_client_socket_receive(), but into the decoder. */
static gssize receive(AbClient *client, gint64 deadline_us, GError **error) {
    gint64 give_up_us =
        client->greeted ? G_MAXINT64 : client->attempt_us + HELLO_TIMEOUT_S * G_USEC_PER_SEC;
    g_autoptr(GError) cause = NULL;
    gssize size =
        ab_client_socket_receive(client->connection, client->buffer, sizeof client->buffer,
                                 MIN(deadline_us, give_up_us), &cause);
    if (size > 0) {
        ab_wire_decoder_feed(client->decoder, client->buffer, size);
    } else if (size < 0 && ab_wire_decoder_finish(client->decoder, error)) {
        g_propagate_error(error, g_steal_pointer(&cause));
    } else if (size == 0 && g_get_monotonic_time() >= give_up_us) {
        ab_error_set(error, AB_ERROR_IO, "no stream began within %d s; is this its port?",
                     HELLO_TIMEOUT_S);
        return -1;
    }
    return size;
}

const AbClientMessage *ab_client_poll(AbClient *client, int timeout_ms) {
    gint64 deadline_us =
        timeout_ms < 0 ? G_MAXINT64 : g_get_monotonic_time() + (gint64)timeout_ms * 1000;
    if (!client->connection && !begin_attempt(client, deadline_us)) {
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    const AbClientMessage *message;
    while (ab_wire_decoder_next(client->decoder, &message, &error)) {
        if (message) {
            client->greeted = TRUE;
            return message;
        }
        if (receive(client, deadline_us, &error) <= 0) {
            break;
        }
    }
    return error ? end_attempt(client, error) : NULL;
}

void ab_client_subscribe(AbClient *client, const char *const *names, double rate, unsigned flags) {
    g_auto(AbWireSubscription) subscription = {
        .flags = flags,
        .rate = rate > 0 && isfinite((float)rate) ? (float)rate : 0,
        .names = g_hash_table_new(g_str_hash, g_str_equal),
    };
    for (; names && *names; names++) {
        g_hash_table_add(subscription.names, (gpointer)*names);
    }
    g_byte_array_set_size(client->subscribe, 0);
    ab_wire_write_subscribe(client->subscribe, &subscription);
    if (client->connection) {
        ab_client_socket_send(client->connection, client->subscribe);
    }
}

uint32_t ab_client_send_packet(AbClient *client, const void *packet, size_t size) {
    if (!client->greeted || size > AB_MAX_OSC_BYTES) {
        return 0;
    }
    client->last_token = client->last_token % G_MAXUINT32 + 1;
    g_autoptr(GByteArray) message = g_byte_array_new();
    ab_wire_write_osc(message, AB_WIRE_COMMAND, client->last_token, packet, size);
    return ab_client_socket_send(client->connection, message) ? client->last_token : 0;
}

uint32_t ab_client_send(AbClient *client, const char *address, const char *types, ...) {
    va_list arguments;
    va_start(arguments, types);
    g_autoptr(GByteArray) packet = ab_client_encode_osc(address, types ? types : "", arguments);
    va_end(arguments);
    return packet ? ab_client_send_packet(client, packet->data, packet->len) : 0;
}
