/* A Thrift transport over a GSocket or over bytes. Unlike the library's own it reads ahead, writes
 * a message in one piece, keeps to a budget per message, and can give the message's bytes back. */
#pragma once

#include <gio/gio.h>
#include <thrift/c_glib/transport/thrift_transport.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ThriftTransport, g_object_unref)
G_DECLARE_FINAL_TYPE(AbThriftTransport, ab_thrift_transport, AB, THRIFT_TRANSPORT, ThriftTransport)

/* `cancellable` may be NULL. */
AbThriftTransport *ab_thrift_transport_new(GSocket *socket, GCancellable *cancellable);

/* Reads `bytes`, if not NULL, and keeps what is written for ab_thrift_transport_take_written(). */
AbThriftTransport *ab_thrift_transport_new_in_memory(GBytes *bytes);

/* Fails, naming the limit, if the message has no room left for `size` more bytes. */
gboolean ab_thrift_transport_check_room(AbThriftTransport *self, guint64 size, GError **error);

/* Waits for the next `size` bytes and passes over them. They are valid until the next read. Memory
 * is taken only as they arrive. */
const guint8 *ab_thrift_transport_take(AbThriftTransport *self, gsize size, GError **error);

/* The bytes that can be taken without waiting. */
const guint8 *ab_thrift_transport_ready(AbThriftTransport *self, gsize *size);

/* Waits, without a timeout, until a socket's next message begins. FALSE if the stream has ended. */
gboolean ab_thrift_transport_await_message(AbThriftTransport *self);

/* Returns what was read from a socket since the last call, and renews the budget. */
GBytes *ab_thrift_transport_end_message(AbThriftTransport *self);

GBytes *ab_thrift_transport_take_written(AbThriftTransport *self);
