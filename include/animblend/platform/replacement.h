/* A file's next contents, which are written under another name and take its place at once. */
#pragma once

#include <glib.h>

typedef struct AbReplacement AbReplacement;

/* The file must exist. From the start, the same users may read the replacement. */
AbReplacement *ab_replacement_new(const char *path, GError **error);

/* Unless it has been committed, leaves the file as it was. */
void ab_replacement_free(AbReplacement *replacement);

/* For writing and seeking. It stays the replacement's. */
int ab_replacement_descriptor(const AbReplacement *replacement);

/* Afterwards it can only be freed. */
gboolean ab_replacement_commit(AbReplacement *replacement, GError **error);
