/* What only Linux can say about a socket. Any thread; no function waits. */
#pragma once

#include <gio/gio.h>

#define AB_OWNER_UNKNOWN (-1)

/* The id of the user whose socket, at `peer`, talks to ours at `own`. Unknown if that socket has
 * been closed, or is on another machine, as Windows is to WSL. The addresses are of one family. */
gint64 ab_kernel_find_owner(GSocketType type, GInetSocketAddress *own, GInetSocketAddress *peer);

/* How many datagrams have found its buffer full. */
guint ab_kernel_count_drops(GSocket *socket);

/* Whether the other end has left what was sent to it unacknowledged for that long. One that has
 * only stopped reading, as in a debugger, still acknowledges. */
gboolean ab_kernel_is_unheard(GSocket *socket, int seconds);
