/* One attempt to reach the daemon, and the socket that comes of it. Nothing here blocks for longer
 * than it is told to, name lookup included. Deadlines are g_get_monotonic_time() values. */
#pragma once

#include <glib.h>

typedef struct AbConnection AbConnection;

AbConnection *ab_connection_new(const char *address);
void ab_connection_free(AbConnection *connection);

/* Sends what it can now, and the rest during later receives. FALSE if too much is waiting. */
gboolean ab_connection_send(AbConnection *connection, const GByteArray *bytes);

/* The number of bytes read; 0 if none came by the deadline; -1 when the connection has failed or
 * been closed, which is G_IO_ERROR_CLOSED. */
gssize ab_connection_receive(AbConnection *connection, void *buffer, gsize size, gint64 deadline_us,
                             GError **error);
