/* Whole files, from disk or compiled into the program. */
#pragma once

#include <glib.h>

/* Reads a regular file of at most `max_bytes`. A NUL follows the data, outside its size.
 * Errors name the path. Blocks, so it is not for the tick's thread. */
GBytes *ab_file_load(const char *path, gsize max_bytes, GError **error);

/* Returns a compiled-in file such as "config/schema/animblend.xsd", or NULL if there is none.
 * A NUL follows the data. The caller owns the reference. */
GBytes *ab_resource_load(const char *name);

/* Whether `path` ends in `extension` (".glb"), in any case. */
gboolean ab_path_has_extension(const char *path, const char *extension);
