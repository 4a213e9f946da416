/* What only the kernel knows about a socket. Any thread; no function waits. */
#pragma once

#include <gio/gio.h>

#define AB_OWNER_UNKNOWN (-1)

/* The id of the user whose socket, at `peer`, talks to ours at `own`. Unknown if that socket has
 * been closed, or is on another machine, as Windows is to WSL. The addresses are of one family. */
gint64 ab_socket_find_owner(GSocketType type, GInetSocketAddress *own, GInetSocketAddress *peer);

/* How many datagrams have found its buffer full. Windows does not count them. */
guint ab_socket_count_drops(GSocket *socket);

/* Has a stream take about that many bytes that it cannot send yet, and no more. */
void ab_socket_limit_unsent(GSocket *socket, int bytes);
