/* Comparing names as people and exporters spell them. */
#pragma once

#include <glib.h>

/* Lower case, without ASCII punctuation or spaces: "Eye_Blink.L" gives "eyeblinkl". */
char *ab_name_fold(const char *name);

/* Of `count` candidates, the one that `name` is most likely a misspelling of, or NULL. */
const char *ab_name_nearest(const char *name, const char *const *candidates, int count);

/* Sets AB_ERROR_UNKNOWN to `unknown KIND "NAME"`, followed by the nearest candidate or else by
 * the first few of them. */
void ab_error_set_unknown(GError **error, const char *kind, const char *name,
                          const char *const *candidates, int count);

/* A copy of `name`, with ".2", ".3"... added if `taken` has it as a key. `taken` maps owned
 * strings to counters; the result is entered in it. */
char *ab_name_make_unique(GHashTable *taken, const char *name);

/* An empty `taken` table for ab_name_make_unique(). */
GHashTable *ab_name_set_new(void);
