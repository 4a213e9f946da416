/* Addresses of sockets. */
#pragma once

#include <gio/gio.h>

#define AB_LOOPBACK "127.0.0.1"

/* What a client on this machine connects to, given the address that ports bind. */
const char *ab_host_to_dial(const char *bound);

/* The host of an IP socket's address; an IPv4 one even if a socket bound to "::" has seen it. */
GInetAddress *ab_address_host(GSocketAddress *address);

/* Loopback, or a Unix socket. */
gboolean ab_address_is_local(GSocketAddress *address);

/* "HOST:PORT", or "local" for a Unix socket or NULL. */
char *ab_address_to_text(GSocketAddress *address);

/* Both are of IP sockets. */
gboolean ab_address_equal(GSocketAddress *a, GSocketAddress *b);

/* The port that a socket has bound. */
int ab_socket_port(GSocket *socket);

/* The id of the user on this machine whose socket at `peer` talks to `socket`, or -1. */
gint64 ab_address_find_owner(GSocketAddress *peer, GSocket *socket);
