/* Reads a text as words between blanks, with any line ending. Errors start with "line N: ". */
#pragma once

#include <glib.h>

typedef struct {
    const char *at; /* into a NUL-terminated text */
    int line;
} AbWords;

/* A copy without the no-break spaces that text copied from a web page has. */
char *ab_words_plain_blanks(const char *text);

/* Sets AB_ERROR_INVALID to say what was expected in place of the next word, and gives FALSE. */
gboolean ab_words_fail(AbWords *words, const char *expected, GError **error);

/* Moves on to the next word; FALSE at the end of the text. */
gboolean ab_words_remain(AbWords *words);

/* Takes the next word if it is `word`, in any case. Braces and colons are words of their own. */
gboolean ab_words_accept(AbWords *words, const char *word);
gboolean ab_words_expect(AbWords *words, const char *word, GError **error);

/* A finite number, with a decimal point or comma. */
gboolean ab_words_number(AbWords *words, double *number, GError **error);

/* What is left of the line before any opening brace, without blanks around it. */
char *ab_words_rest_of_line(AbWords *words);
