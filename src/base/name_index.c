/* An AbNameIndex is a GHashTable. Its values are the indices plus 1, as NULL means absent. */
#include "animblend/base/name_index.h"

AbNameIndex *ab_name_index_new(void) {
    return (AbNameIndex *)g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void ab_name_index_free(AbNameIndex *names) {
    if (names) {
        g_hash_table_unref((GHashTable *)names);
    }
}

void ab_name_index_set(AbNameIndex *names, const char *name, int index) {
    g_assert(index >= 0);
    g_hash_table_insert((GHashTable *)names, g_strdup(name), GINT_TO_POINTER(index + 1));
}

int ab_name_index_find(const AbNameIndex *names, const char *name) {
    return GPOINTER_TO_INT(g_hash_table_lookup((GHashTable *)names, name)) - 1;
}

void ab_name_index_remove(AbNameIndex *names, const char *name) {
    g_hash_table_remove((GHashTable *)names, name);
}

int ab_name_index_count(const AbNameIndex *names) {
    return (int)g_hash_table_size((GHashTable *)names);
}
