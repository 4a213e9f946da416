#include "animblend/base/names.h"

#include <string.h>

#include "animblend/base/error.h"

enum {
    LONGEST_COMPARED = 64,
    MOST_LISTED = 12,
};

char *ab_name_fold(const char *name) {
    char *folded = g_malloc(strlen(name) + 1);
    char *end = folded;
    for (const char *c = name; *c; c++) {
        if (g_ascii_isalnum(*c) || (guchar)*c >= 0x80) {
            *end++ = g_ascii_tolower(*c);
        }
    }
    *end = '\0';
    return folded;
}

/* Edits between the first LONGEST_COMPARED bytes of each; swapping two neighbours is one. */
static int edit_distance(const char *a, const char *b) {
    int rows = (int)MIN(strlen(a), LONGEST_COMPARED);
    int columns = (int)MIN(strlen(b), LONGEST_COMPARED);
    guint8 cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = MAX(i, j);
            if (i > 0 && j > 0) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (guint8)best;
        }
    }
    return cost[rows][columns];
}

const char *ab_name_nearest(const char *name, const char *const *candidates, int count) {
    g_autofree char *wanted = ab_name_fold(name);
    int length = (int)MIN(strlen(wanted), LONGEST_COMPARED);
    int tolerated = length / 3;
    int best = tolerated + 1;
    const char *nearest = NULL;
    for (int i = 0; i < count; i++) {
        g_autofree char *candidate = ab_name_fold(candidates[i]);
        int distance = edit_distance(wanted, candidate);
        if (length >= 4 && strstr(candidate, wanted)) {
            distance = MIN(distance, tolerated);
        }
        if (distance < best) {
            best = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}

void ab_error_set_unknown(GError **error, const char *kind, const char *name,
                          const char *const *candidates, int count) {
    if (!error) {
        return;
    }
    g_autoptr(GString) hint = g_string_new(NULL);
    const char *nearest = ab_name_nearest(name, candidates, count);
    if (nearest) {
        g_string_printf(hint, "did you mean \"%s\"?", nearest);
    } else if (count == 0) {
        g_string_assign(hint, "there are none");
    } else {
        for (int i = 0; i < MIN(count, MOST_LISTED); i++) {
            g_string_append_printf(hint, "%s%s", i ? ", " : "expected one of: ", candidates[i]);
        }
        g_string_append(hint, count > MOST_LISTED ? ", ..." : "");
    }
    ab_error_set(error, AB_ERROR_UNKNOWN, "unknown %s \"%.200s\"; %s", kind, name, hint->str);
}

GHashTable *ab_name_set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

char *ab_name_make_unique(GHashTable *taken, const char *name) {
    int number = GPOINTER_TO_INT(g_hash_table_lookup(taken, name));
    char *unique = g_strdup(name);
    while (g_hash_table_contains(taken, unique)) {
        g_free(unique);
        unique = g_strdup_printf("%s.%d", name, ++number);
    }
    g_hash_table_insert(taken, g_strdup(name), GINT_TO_POINTER(number));
    g_hash_table_insert(taken, g_strdup(unique), GINT_TO_POINTER(1));
    return unique;
}
