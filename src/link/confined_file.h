/* The files that a command may name. */
#pragma once

#include <glib.h>

/* A copy of `folders`, which is NULL for anywhere. A `remote` sender is confined even then. */
GStrv ab_folders_for_sender(GStrv folders, gboolean remote);

/* Refuses, by its spelling alone, a path that leads to another machine or a device. */
gboolean ab_check_senders_path(const char *path, GError **error);

/* Reads the file if it passes that check and lies in one of the folders. Errors name the path.
 * Blocks; any thread. */
GBytes *ab_confined_file_load(const char *path, GStrv folders, gsize max_bytes, GError **error);
