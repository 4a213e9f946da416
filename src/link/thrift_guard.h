/* Thrift's binary protocol, made safe against what a peer can send: it demands the versioned
 * header, checks sizes before it allocates, limits nesting, and sets its outputs even when it
 * fails. The library's `skip` and the generated code go through it too. */
#pragma once

#include <thrift/c_glib/protocol/thrift_binary_protocol.h>

#include "link/thrift_transport.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ThriftProtocol, g_object_unref)

/* Each has a transport of its own, made as net/thrift_transport.h describes. The first one made
 * also readies the generated types for use from several threads. */
ThriftProtocol *ab_thrift_guard_new(GSocket *socket, GCancellable *cancellable);
ThriftProtocol *ab_thrift_guard_new_in_memory(GBytes *bytes);

static inline AbThriftTransport *ab_thrift_guard_transport(ThriftProtocol *protocol) {
    return (AbThriftTransport *)protocol->transport;
}
