/* How each server makes its peers. `access` is borrowed. */
#pragma once

#include "animblend/net/access.h"
#include "animblend/net/connection.h"
#include "animblend/net/osc_framing.h"
#include "animblend/net/peer.h"

AbPeer *ab_peer_new_datagram(AbAccess *access, GSocket *socket, GSocketAddress *address);
AbPeer *ab_peer_new_framed(AbAccess *access, AbConnection *connection, AbOscFraming framing);

/* Its answers repeat `token`. */
AbPeer *ab_peer_new_renderer(AbAccess *access, AbConnection *connection, guint32 token);

/* The other end of an HTTP connection. The task returns the first answer as GBytes, or NULL if the
 * peer is let go without one. */
AbPeer *ab_peer_new_one_off(AbAccess *access, GSocket *socket, GTask *task);
