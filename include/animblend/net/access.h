/* Where every port listens, and who may use it. Any thread may call these functions. */
#pragma once

#include <gio/gio.h>

#include "animblend/base/xml.h"
#include "animblend/net/address.h"

typedef struct AbAccess AbAccess;

/* Reads `bind`, `peer-timeout` and the <allow> elements of a configuration's root; NULL gives
 * loopback. Binding anything else without an <allow peer> is an error. */
AbAccess *ab_access_new(const xmlNode *root, GError **error);
void ab_access_free(AbAccess *access);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbAccess, ab_access_free)

/* Takes over the allowed peers and users of `source`, after a reload. */
void ab_access_update(AbAccess *access, const AbAccess *source);

/* How many updates there have been. */
guint ab_access_revision(const AbAccess *access);

/* The address that ports bind, as text. */
const char *ab_access_host(const AbAccess *access);

/* After how many seconds of silence a TCP peer is taken to have vanished. */
int ab_access_peer_timeout(const AbAccess *access);

/* A non-blocking socket: a listening one for G_SOCKET_TYPE_STREAM, a bound one with a large receive
 * buffer for G_SOCKET_TYPE_DATAGRAM. Port 0 picks a free one. The error names the port and
 * `purpose` ("agent's BAP frames"). */
GSocket *ab_access_listen(const AbAccess *access, GSocketType type, int port, const char *purpose,
                          GError **error);

/* Gives such a socket a twin on ::1, which is what "localhost" means to many programs, unless it
 * has one. The socket owns it. NULL if `bind` names an address, or the twin cannot be had. */
GSocket *ab_access_add_twin(const AbAccess *access, GSocket *socket);
GSocket *ab_socket_twin(GSocket *socket);

/* Whether the address is this machine's or allowed. A refusal is counted and logged. */
gboolean ab_access_admits(AbAccess *access, GSocketAddress *peer);

/* These two also ask which user a peer on this machine is, which may take a name service's time.
 * `error` is set only for a user, who should be told; a stranger on the network is not. */
gboolean ab_access_admits_connection(AbAccess *access, GSocket *connection, GError **error);
gboolean ab_access_admits_datagram(AbAccess *access, GSocket *socket, GSocketAddress *peer,
                                   GError **error);

/* Whether whoever now has that UDP port may be written to. It need not be who asked. For the
 * engine's thread: a name service is asked only about a user who has never been seen. */
gboolean ab_access_admits_recipient(AbAccess *access, GSocket *socket, GSocketAddress *peer);

guint64 ab_access_refusals(AbAccess *access);
