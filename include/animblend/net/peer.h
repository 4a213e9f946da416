/* The sender of an OSC packet, whatever route it came by. */
#pragma once

#include <glib.h>

typedef struct AbPeer AbPeer;

AbPeer *ab_peer_ref(AbPeer *peer);
void ab_peer_unref(AbPeer *peer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbPeer, ab_peer_unref)

gboolean ab_peer_is_local(const AbPeer *peer);

/* A client of the stream, which gets events there without subscribing. */
gboolean ab_peer_is_renderer(const AbPeer *peer);

gboolean ab_peer_is_datagram(const AbPeer *peer);

/* The same connection, or the same UDP address. */
gboolean ab_peer_equal(const AbPeer *a, const AbPeer *b);

/* These two are for the engine's thread, and never block. */
void ab_peer_send(AbPeer *peer, GBytes *message);

/* Sends "/error address message". */
void ab_peer_send_error(AbPeer *peer, const char *address, const char *message);
