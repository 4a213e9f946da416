/* Finds an index by its name, in constant time. Any number of threads may search one at once. */
#pragma once

#include <glib.h>

typedef struct AbNameIndex AbNameIndex;

AbNameIndex *ab_name_index_new(void);
void ab_name_index_free(AbNameIndex *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbNameIndex, ab_name_index_free)

/* Copies the name. One that is already there takes the new index, which is 0 or more. */
void ab_name_index_set(AbNameIndex *names, const char *name, int index);

/* -1 if it is not there. */
int ab_name_index_find(const AbNameIndex *names, const char *name);

void ab_name_index_remove(AbNameIndex *names, const char *name);
int ab_name_index_count(const AbNameIndex *names);
