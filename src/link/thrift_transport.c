#include "link/thrift_transport.h"

#include <gio/gnetworking.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"

#define READ_AHEAD_BYTES 65536

struct _AbThriftTransport { // NOLINT(bugprone-reserved-identifier): GObject's convention
    ThriftTransport parent;
    GSocket *socket; /* NULL in memory */
    GCancellable *cancellable;
    GBytes *memory;
    GByteArray *received; /* from the start of the present message */
    GByteArray *written;

    const guint8 *data; /* of `memory` or `received` */
    gsize size;
    gsize position;
};

G_DEFINE_TYPE(AbThriftTransport, ab_thrift_transport, THRIFT_TYPE_TRANSPORT)

static void keep_received(AbThriftTransport *self, gsize size) {
    g_byte_array_set_size(self->received, size);
    self->data = self->received->data;
    self->size = size;
}

static gboolean receive_more(AbThriftTransport *self, GError **error) {
    gssize count = 0;
    if (self->socket) {
        g_byte_array_set_size(self->received, self->size + READ_AHEAD_BYTES);
        count = g_socket_receive(self->socket, (char *)self->received->data + self->size,
                                 READ_AHEAD_BYTES, self->cancellable, error);
        keep_received(self, self->size + MAX(count, 0));
    }
    if (count == 0) {
        return ab_fail(error, AB_ERROR_IO,
                       self->size ? "the Thrift message is cut short"
                                  : "the connection was closed");
    }
    return count > 0;
}

gboolean ab_thrift_transport_check_room(AbThriftTransport *self, guint64 size, GError **error) {
    if (size > AB_MAX_THRIFT_BYTES - self->position) {
        return ab_fail(error, AB_ERROR_LIMIT,
                       "the Thrift message is larger than the limit of %d MiB",
                       (int)(AB_MAX_THRIFT_BYTES / AB_MIB));
    }
    return TRUE;
}

const guint8 *ab_thrift_transport_take(AbThriftTransport *self, gsize size, GError **error) {
    if (!ab_thrift_transport_check_room(self, size, error)) {
        return NULL;
    }
    while (self->size - self->position < size) {
        if (!receive_more(self, error)) {
            return NULL;
        }
    }
    self->position += size;
    return self->data + self->position - size;
}

const guint8 *ab_thrift_transport_ready(AbThriftTransport *self, gsize *size) {
    *size = MIN(self->size, AB_MAX_THRIFT_BYTES) - self->position;
    return self->data + self->position;
}

gboolean ab_thrift_transport_await_message(AbThriftTransport *self) {
    guint timeout_s = g_socket_get_timeout(self->socket);
    g_socket_set_timeout(self->socket, 0);
    gboolean begun = self->size > 0 || receive_more(self, NULL);
    g_socket_set_timeout(self->socket, timeout_s);
    return begun;
}

GBytes *ab_thrift_transport_end_message(AbThriftTransport *self) {
    GBytes *message = g_bytes_new(self->data, self->position);
    gsize left = self->size - self->position;
    if (self->position > READ_AHEAD_BYTES) {
        /* An array never shrinks, and one large message should not be paid for ever after. */
        GByteArray *large = self->received;
        self->received = g_byte_array_append(g_byte_array_new(), self->data + self->position, left);
        g_byte_array_unref(large);
    } else {
        g_byte_array_remove_range(self->received, 0, self->position);
    }
    keep_received(self, left);
    self->position = 0;
    return message;
}

GBytes *ab_thrift_transport_take_written(AbThriftTransport *self) {
    gsize size = 0;
    guint8 *data = g_byte_array_steal(self->written, &size);
    return g_bytes_new_take(data, size);
}

static gint32 transport_read(ThriftTransport *transport, gpointer buffer, guint32 size,
                             GError **error) {
    const guint8 *data = ab_thrift_transport_take((AbThriftTransport *)transport, size, error);
    if (!data) {
        return -1;
    }
    memcpy(buffer, data, size);
    return (gint32)size;
}

static gboolean transport_write(ThriftTransport *transport, gpointer buffer, guint32 size,
                                GError **error G_GNUC_UNUSED) {
    g_byte_array_append(((AbThriftTransport *)transport)->written, buffer, size);
    return TRUE;
}

static gboolean transport_flush(ThriftTransport *transport, GError **error) {
    AbThriftTransport *self = AB_THRIFT_TRANSPORT(transport);
    if (!self->socket) {
        return TRUE;
    }
    g_autoptr(GBytes) bytes = ab_thrift_transport_take_written(self);
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    for (gsize sent = 0; sent < size;) {
        gssize count =
            g_socket_send(self->socket, data + sent, size - sent, self->cancellable, error);
        if (count < 0) {
            return FALSE;
        }
        sent += count;
    }
    return TRUE;
}

static gboolean transport_end(ThriftTransport *transport G_GNUC_UNUSED,
                              GError **error G_GNUC_UNUSED) {
    return TRUE;
}

static void transport_finalize(GObject *object) {
    AbThriftTransport *self = AB_THRIFT_TRANSPORT(object);
    g_clear_object(&self->socket);
    g_clear_object(&self->cancellable);
    g_clear_pointer(&self->memory, g_bytes_unref);
    g_byte_array_unref(self->received);
    g_byte_array_unref(self->written);
    G_OBJECT_CLASS(ab_thrift_transport_parent_class)->finalize(object);
}

static void ab_thrift_transport_class_init(AbThriftTransportClass *class) {
    G_OBJECT_CLASS(class)->finalize = transport_finalize;
    ThriftTransportClass *transport = THRIFT_TRANSPORT_CLASS(class);
    transport->read = transport_read;
    transport->read_all = transport_read;
    transport->read_end = transport_end;
    transport->write = transport_write;
    transport->write_end = transport_end;
    transport->flush = transport_flush;
}

static void ab_thrift_transport_init(AbThriftTransport *self) {
    self->received = g_byte_array_new();
    self->written = g_byte_array_new();
}

AbThriftTransport *ab_thrift_transport_new(GSocket *socket, GCancellable *cancellable) {
    AbThriftTransport *self = g_object_new(ab_thrift_transport_get_type(), NULL);
    self->socket = g_object_ref(socket);
    self->cancellable = cancellable ? g_object_ref(cancellable) : NULL;
    g_socket_set_blocking(socket, TRUE);
    g_socket_set_keepalive(socket, TRUE);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1, NULL);
    return self;
}

AbThriftTransport *ab_thrift_transport_new_in_memory(GBytes *bytes) {
    AbThriftTransport *self = g_object_new(ab_thrift_transport_get_type(), NULL);
    if (bytes) {
        self->memory = g_bytes_ref(bytes);
        self->data = g_bytes_get_data(bytes, &self->size);
    }
    return self;
}
