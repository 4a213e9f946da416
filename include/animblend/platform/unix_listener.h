/* A listening Unix socket, and its file. */
#pragma once

#include <gio/gio.h>

/* Replaces a socket file that nobody listens on any more, but nothing else. Only the daemon's user
 * and group may connect. The caller removes the file when it is done. It fails on Windows. */
GSocket *ab_unix_listen(const char *path, int backlog, GError **error);
