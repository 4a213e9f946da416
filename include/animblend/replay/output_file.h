/* A file that appears whole or not at all. It is written under another name in the same folder, so
 * whatever was at its path stays until it is complete. */
#pragma once

#include <glib.h>

typedef struct AbOutputFile AbOutputFile;

AbOutputFile *ab_output_file_new(const char *path, GError **error);

/* Discards what was written, unless it has been committed. */
void ab_output_file_free(AbOutputFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbOutputFile, ab_output_file_free)

gboolean ab_output_file_write(AbOutputFile *file, const void *data, gsize size, GError **error);

/* Puts the file in place. It can then only be freed. */
gboolean ab_output_file_commit(AbOutputFile *file, GError **error);
