#include "animblend/net/connection.h"

#include "animblend/net/address.h"
#include "animblend/net/loop.h"
#include "animblend/platform/sockets.h"

#define MIN_KERNEL_BYTES ((gsize)32768)
#define WEBSOCKET_PIECE_BYTES AB_MIB /* some engines take no larger message */

struct AbConnection {
    GSocket *socket;
    GIOStream *upgraded;
    char *peer;
    GSocketAddress *address;

    GByteArray *outbox;
    GByteArray *backlog;
    gsize backlog_sent;  /* bytes at its start that have gone */
    gsize backlog_first; /* where the write that first stalled ends; the limit counts from there */
    GSource *writable;   /* while there is a backlog; it holds a reference */
    gsize kernel_bytes;
    gboolean closed;
};

AbConnection *ab_connection_new(GSocket *socket, GIOStream *upgraded) {
    AbConnection *connection = g_atomic_rc_box_new0(AbConnection);
    connection->socket = g_object_ref(socket);
    connection->upgraded = upgraded ? g_object_ref(upgraded) : NULL;
    connection->address = g_socket_get_remote_address(socket, NULL);
    connection->peer = ab_address_to_text(connection->address);
    connection->outbox = g_byte_array_new();
    connection->backlog = g_byte_array_new();
    return connection;
}

AbConnection *ab_connection_ref(AbConnection *connection) {
    return g_atomic_rc_box_acquire(connection);
}

static void clear(gpointer data) {
    AbConnection *connection = data;
    g_clear_object(&connection->upgraded);
    g_object_unref(connection->socket);
    g_free(connection->peer);
    g_clear_object(&connection->address);
    g_byte_array_unref(connection->outbox);
    g_byte_array_unref(connection->backlog);
}

void ab_connection_unref(AbConnection *connection) {
    g_atomic_rc_box_release_full(connection, clear);
}

GSocket *ab_connection_socket(const AbConnection *connection) {
    return connection->socket;
}

gboolean ab_connection_is_websocket(const AbConnection *connection) {
    return connection->upgraded != NULL;
}

GSocketAddress *ab_connection_address(const AbConnection *connection) {
    return connection->address;
}

static gboolean is_unix(const AbConnection *connection) {
    return g_socket_get_family(connection->socket) == G_SOCKET_FAMILY_UNIX;
}

const char *ab_connection_transport(const AbConnection *connection) {
    return connection->upgraded ? "websocket" : is_unix(connection) ? "unix" : "tcp";
}

const char *ab_connection_peer(const AbConnection *connection) {
    return connection->peer;
}

GByteArray *ab_connection_outbox(AbConnection *connection) {
    return connection->outbox;
}

gsize ab_connection_backlog(const AbConnection *connection) {
    return connection->backlog->len - connection->backlog_sent;
}

gboolean ab_connection_is_closed(const AbConnection *connection) {
    return connection->closed;
}

static void empty_backlog(AbConnection *connection) {
    g_byte_array_set_size(connection->backlog, 0);
    connection->backlog_sent = connection->backlog_first = 0;
    g_clear_pointer(&connection->writable, ab_source_free);
}

static void cut_off(AbConnection *connection) {
    connection->closed = TRUE;
    g_socket_shutdown(connection->socket, TRUE, TRUE, NULL);
    empty_backlog(connection);
}

/* Gives how much the socket took. A failure closes the connection. */
static gsize write_some(AbConnection *connection, const GOutputVector *vectors, int count) {
    gsize written = 0;
    if (g_socket_send_message_with_timeout(connection->socket, NULL, vectors, count, NULL, 0, 0, 0,
                                           &written, NULL, NULL) == G_POLLABLE_RETURN_FAILED) {
        cut_off(connection);
    }
    return written;
}

static gboolean on_writable(G_GNUC_UNUSED GSocket *socket, G_GNUC_UNUSED GIOCondition condition,
                            gpointer data) {
    AbConnection *connection = data;
    GOutputVector rest = {connection->backlog->data + connection->backlog_sent,
                          ab_connection_backlog(connection)};
    gsize written = write_some(connection, &rest, 1);
    gsize sent = connection->backlog_sent += written;
    if (ab_connection_backlog(connection) == 0) {
        empty_backlog(connection);
    } else if (sent > ab_connection_backlog(connection)) {
        g_byte_array_remove_range(connection->backlog, 0, sent);
        connection->backlog_first -= MIN(sent, connection->backlog_first);
        connection->backlog_sent = 0;
    }
    return G_SOURCE_CONTINUE;
}

static void transmit(AbConnection *connection, const GOutputVector *vectors, int count) {
    gboolean may_write = !connection->closed && ab_connection_backlog(connection) == 0;
    gsize written = may_write ? write_some(connection, vectors, count) : 0;
    for (int i = 0; i < count && !connection->closed; i++) {
        gsize gone = MIN(written, vectors[i].size);
        written -= gone;
        if (gone < vectors[i].size) {
            g_byte_array_append(connection->backlog, (const guint8 *)vectors[i].buffer + gone,
                                vectors[i].size - gone);
        }
    }
}

static GOutputVector take(GOutputVector *from, gsize most) {
    GOutputVector taken = {from->buffer, MIN(from->size, most)};
    if (taken.size > 0) {
        *from = (GOutputVector){(const guint8 *)from->buffer + taken.size, from->size - taken.size};
    }
    return taken;
}

static void transmit_message(AbConnection *connection, AbWebsocketOpcode opcode,
                             GOutputVector *first, GOutputVector *second) {
    guint8 header[AB_WEBSOCKET_MAX_HEADER_BYTES];
    GOutputVector vectors[3];
    vectors[1] = take(first, WEBSOCKET_PIECE_BYTES);
    vectors[2] = take(second, WEBSOCKET_PIECE_BYTES - vectors[1].size);
    gsize size = vectors[1].size + vectors[2].size;
    vectors[0] = (GOutputVector){header, ab_websocket_header(header, opcode, size)};
    transmit(connection, vectors, G_N_ELEMENTS(vectors));
}

static void mind_backlog(AbConnection *connection) {
    if (ab_connection_backlog(connection) > 0 && !connection->writable) {
        connection->backlog_first = connection->backlog->len;
        connection->writable = g_socket_create_source(connection->socket, G_IO_OUT, NULL);
        g_source_set_callback(connection->writable, G_SOURCE_FUNC(on_writable),
                              ab_connection_ref(connection), (GDestroyNotify)ab_connection_unref);
        g_source_attach(connection->writable, NULL);
    }
    gsize exempt = MAX(connection->backlog_first, connection->backlog_sent);
    if (connection->backlog->len - exempt > AB_MAX_CLIENT_BACKLOG_BYTES) {
        g_warning("disconnected %s: it has left more than the limit of 16 MiB unread",
                  connection->peer);
        cut_off(connection);
    }
}

void ab_connection_flush(AbConnection *connection, const guint8 *more, gsize size) {
    GOutputVector parts[] = {{connection->outbox->data, connection->outbox->len}, {more, size}};
    if (connection->upgraded) {
        while (parts[0].size + parts[1].size > 0) {
            transmit_message(connection, AB_WEBSOCKET_BINARY, &parts[0], &parts[1]);
        }
    } else if (parts[0].size + parts[1].size > 0) {
        transmit(connection, parts, G_N_ELEMENTS(parts));
    }
    g_byte_array_set_size(connection->outbox, 0);
    mind_backlog(connection);
}

void ab_connection_send_pong(AbConnection *connection, GBytes *payload) {
    g_assert(connection->upgraded);
    GOutputVector body = {g_bytes_get_data(payload, NULL), g_bytes_get_size(payload)};
    transmit_message(connection, AB_WEBSOCKET_PONG, &body, &(GOutputVector){0});
    mind_backlog(connection);
}

void ab_connection_close(AbConnection *connection, AbWebsocketStatus status) {
    if (connection->upgraded) {
        guint16 code = GUINT16_TO_BE(status);
        transmit_message(connection, AB_WEBSOCKET_CLOSE, &(GOutputVector){&code, sizeof code},
                         &(GOutputVector){0});
    }
    cut_off(connection);
}

void ab_connection_expect_writes(AbConnection *connection, gsize size) {
    gsize wanted = MAX(MIN_KERNEL_BYTES, (gsize)1 << g_bit_storage(size));
    if (wanted == connection->kernel_bytes) {
        return;
    }
    connection->kernel_bytes = wanted;
    ab_socket_limit_unsent(connection->socket, (int)wanted);
}
