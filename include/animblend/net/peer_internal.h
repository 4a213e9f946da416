/* How each server makes its peers. */
#pragma once

#include "animblend/net/connection.h"
#include "animblend/net/osc_framing.h"
#include "animblend/net/peer.h"

AbPeer *ab_peer_new_datagram(GSocket *socket, GSocketAddress *address);
AbPeer *ab_peer_new_framed(AbConnection *connection, AbOscFraming framing);

/* Its answers repeat `token`. */
AbPeer *ab_peer_new_renderer(AbConnection *connection, guint32 token);

/* "/error" for a peer past AB_MAX_CLIENTS. */
GBytes *ab_peer_limit_message(void);
