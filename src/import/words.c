#include "import/words.h"

#include <math.h>
#include <string.h>

#include "animblend/base/error.h"

#define BLANKS " \t\r\n\f\v\x1A"
#define MARKS "{}:"

#define NO_BREAK_SPACE "\xC2\xA0"

enum {
    LONGEST_NUMBER = 64,
    LONGEST_QUOTED = 40
};

char *ab_words_plain_blanks(const char *text) {
    char *plain = g_strdup(text);
    for (char *at = plain; (at = strstr(at, NO_BREAK_SPACE));) {
        memset(at, ' ', strlen(NO_BREAK_SPACE));
    }
    return plain;
}

gboolean ab_words_remain(AbWords *words) {
    for (; *words->at && strchr(BLANKS, *words->at); words->at++) {
        words->line += words->at[0] == '\n' || (words->at[0] == '\r' && words->at[1] != '\n');
    }
    return *words->at != '\0';
}

static gsize next_length(AbWords *words) {
    return ab_words_remain(words) ? MAX(strcspn(words->at, BLANKS MARKS), 1) : 0;
}

gboolean ab_words_fail(AbWords *words, const char *expected, GError **error) {
    gsize length = next_length(words);
    if (length == 0) {
        return ab_fail(error, AB_ERROR_INVALID, "line %d: truncated: expected %s", words->line,
                       expected);
    }
    return ab_fail(error, AB_ERROR_INVALID, "line %d: expected %s, not \"%.*s\"", words->line,
                   expected, (int)MIN(length, LONGEST_QUOTED), words->at);
}

gboolean ab_words_accept(AbWords *words, const char *word) {
    gsize length = next_length(words);
    if (length != strlen(word) || g_ascii_strncasecmp(words->at, word, length) != 0) {
        return FALSE;
    }
    words->at += length;
    return TRUE;
}

gboolean ab_words_expect(AbWords *words, const char *word, GError **error) {
    return ab_words_accept(words, word) || ab_words_fail(words, word, error);
}

gboolean ab_words_number(AbWords *words, double *number, GError **error) {
    char text[LONGEST_NUMBER + 1] = "";
    gsize length = next_length(words);
    memcpy(text, words->at, MIN(length, LONGEST_NUMBER));
    char *end = NULL;
    *number = g_ascii_strtod(g_strdelimit(text, ",", '.'), &end);
    if (length == 0 || (gsize)(end - text) != length || !isfinite(*number)) {
        return ab_words_fail(words, "a finite number", error);
    }
    words->at += length;
    return TRUE;
}

char *ab_words_rest_of_line(AbWords *words) {
    gsize length = strcspn(words->at, "\r\n{");
    char *rest = g_strstrip(g_strndup(words->at, length));
    words->at += length;
    return rest;
}
