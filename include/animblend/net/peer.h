/* The sender of an OSC packet, whatever route it came by. */
#pragma once

#include <glib.h>

typedef struct AbPeer AbPeer;

/* The daemon itself, which is local. Nothing may be sent to it. */
AbPeer *ab_peer_new_own(void);

AbPeer *ab_peer_ref(AbPeer *peer);
void ab_peer_unref(AbPeer *peer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbPeer, ab_peer_unref)

/* For people: "udp 127.0.0.1:50123". */
char *ab_peer_name(const AbPeer *peer);

gboolean ab_peer_is_local(const AbPeer *peer);

/* A client of the stream, which gets events there without subscribing. */
gboolean ab_peer_is_renderer(const AbPeer *peer);

gboolean ab_peer_is_datagram(const AbPeer *peer);

/* One that takes a single answer, as over HTTP. */
gboolean ab_peer_is_one_off(const AbPeer *peer);

/* A UDP peer on this machine whose socket cannot be found: most likely its program has ended. */
gboolean ab_peer_seems_gone(const AbPeer *peer);

/* A UDP port of the same host. */
AbPeer *ab_peer_new_on_port(const AbPeer *peer, int port, GError **error);

/* The same connection, or the same UDP address. */
gboolean ab_peer_equal(const AbPeer *a, const AbPeer *b);

/* These two are for the engine's thread, and never block. */
void ab_peer_send(AbPeer *peer, GBytes *message);

/* Sends "/error address message". */
void ab_peer_send_error(AbPeer *peer, const char *address, const char *message);
