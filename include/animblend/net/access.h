/* Where every port listens, and who may use it. Any thread may call these functions. */
#pragma once

#include <gio/gio.h>

#include "animblend/base/xml.h"

typedef struct AbAccess AbAccess;

/* Reads `bind` and the <allow> elements of a configuration's root; NULL gives loopback. Binding
 * anything else without an <allow> is an error. */
AbAccess *ab_access_new(const xmlNode *root, GError **error);
void ab_access_free(AbAccess *access);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbAccess, ab_access_free)

/* Takes over the allowed peers of `source`, after a reload. */
void ab_access_update(AbAccess *access, const AbAccess *source);

/* The address that ports bind, as text. */
const char *ab_access_host(const AbAccess *access);

/* A non-blocking socket: a listening one for G_SOCKET_TYPE_STREAM, a bound one with a large receive
 * buffer for G_SOCKET_TYPE_DATAGRAM. Port 0 picks a free one. The error names the port and
 * `purpose` ("agent's BAP frames"). */
GSocket *ab_access_listen(const AbAccess *access, GSocketType type, int port, const char *purpose,
                          GError **error);

/* Whether the peer is on this machine or allowed. A refusal is counted and logged. */
gboolean ab_access_admits(AbAccess *access, GSocketAddress *peer);
guint64 ab_access_refusals(AbAccess *access);

/* What a client on this machine connects to, given the address that ports bind. */
const char *ab_host_to_dial(const char *bound);

/* Loopback, or a Unix socket. */
gboolean ab_address_is_local(GSocketAddress *address);

/* The port that a socket has bound. */
int ab_socket_port(GSocket *socket);
