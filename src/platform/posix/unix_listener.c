#include "animblend/platform/unix_listener.h"

#include <gio/gunixsocketaddress.h>
#include <glib/gstdio.h>
#include <sys/un.h>

#define USER_AND_GROUP 0660
#define MAX_PATH_BYTES (sizeof((struct sockaddr_un){0}.sun_path) - 1)

static GSocket *new_socket(GError **error) {
    GSocket *socket =
        g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, error);
    if (socket) {
        g_socket_set_blocking(socket, FALSE);
    }
    return socket;
}

static gboolean is_abandoned(const char *path, GSocketAddress *address) {
    GStatBuf status;
    if (g_lstat(path, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        return FALSE;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GSocket) probe = new_socket(NULL);
    return probe && !g_socket_connect(probe, address, NULL, &error) &&
           g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED);
}

GSocket *ab_unix_listen(const char *path, int backlog, GError **error) {
    if (strlen(path) > MAX_PATH_BYTES) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FILENAME_TOO_LONG,
                    "%s: a socket's path has at most %zu bytes", path, MAX_PATH_BYTES);
        return NULL;
    }
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
    if (is_abandoned(path, address)) {
        g_unlink(path);
    }
    g_autoptr(GSocket) socket = new_socket(error);
    if (!socket || !g_socket_bind(socket, address, FALSE, error)) {
        g_prefix_error(error, "stream socket %s: ", path);
        return NULL;
    }
    g_chmod(path, USER_AND_GROUP);
    g_socket_set_listen_backlog(socket, backlog);
    return g_socket_listen(socket, error) ? g_steal_pointer(&socket) : NULL;
}
