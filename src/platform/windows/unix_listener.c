#include "animblend/platform/unix_listener.h"

/* Windows has such sockets, but does not say whose the other end is. */
GSocket *ab_unix_listen(const char *path, G_GNUC_UNUSED int backlog, GError **error) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                "stream socket %s: on Windows the stream has no Unix socket; use its TCP port",
                path);
    return NULL;
}
