/* One attempt to reach the daemon, and the socket that comes of it. Nothing here blocks for longer
 * than it is told to, name lookup included. Deadlines are g_get_monotonic_time() values. */
#pragma once

#include <glib.h>

typedef struct AbClientSocket AbClientSocket;

AbClientSocket *ab_client_socket_new(const char *address);
void ab_client_socket_free(AbClientSocket *connection);

/* Sends what it can now, and the rest during later receives. FALSE if too much is waiting. */
gboolean ab_client_socket_send(AbClientSocket *connection, const GByteArray *bytes);

/* The number of bytes read; 0 if none came by the deadline; -1 when the connection has failed or
 * been closed, which is G_IO_ERROR_CLOSED. */
gssize ab_client_socket_receive(AbClientSocket *connection, void *buffer, gsize size,
                                gint64 deadline_us, GError **error);
