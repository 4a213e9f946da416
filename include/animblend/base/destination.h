/* Making room for a file that is to be written, without losing the one that is there. */
#pragma once

#include <glib.h>

#include "animblend/platform/privacy.h"

/* Whether both lead to one file that exists, by whatever links. Either may be NULL. */
gboolean ab_path_is_same_file(const char *a, const char *b);

/* Whether it is the same file as one of an array of paths. */
gboolean ab_paths_have_file(const GPtrArray *paths, const char *path);

/* Whether it exists, and is not for everyone to read. */
gboolean ab_file_is_private(const char *path);

/* Where the symbolic links in a path lead; a copy of it if there is no such file. */
char *ab_path_follow(const char *path);

/* Opens and locks an empty file for writing, or gives -1. A file that holds anything is first
 * renamed to "PATH.1", or the first such name that is free, which `*aside` then is; one that is
 * locked is refused. Symbolic links are followed, and stay. A device or a pipe is just opened. */
int ab_file_claim(const char *path, int mode, char **aside, GError **error);
