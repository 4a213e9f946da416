/* A script's line as words. */
#pragma once

#include <glib.h>

typedef struct {
    const char *text;
    gboolean quoted;
} AbWord;

/* Fills `words`, an array of AbWord, with those before any comment. `strings` keeps their text. */
gboolean ab_words_split(const char *line, GArray *words, GStringChunk *strings, GError **error);
