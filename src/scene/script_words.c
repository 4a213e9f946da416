#include "scene/script_words.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/scene/script.h"

/* Word processors put these in the place of the straight ones. */
#define CURLY_QUOTES "“”„«»"
#define SINGLE_QUOTES "'‘’"

static gboolean is_among(const char *next, const char *characters) {
    return *next && g_utf8_strchr(characters, -1, g_utf8_get_char(next));
}

static gboolean ends_word(const char *next) {
    return !*next || g_unichar_isspace(g_utf8_get_char(next));
}

static const char *take_character(const char *next, GString *word) {
    g_string_append_unichar(word, g_utf8_get_char(next));
    return g_utf8_next_char(next);
}

/* These give what follows the word, or NULL. Two straight quotes inside it stand for one. */
static const char *take_quoted(const char *next, GString *word, GError **error) {
    const char *closing = *next == '"' ? "\"" : "\"" CURLY_QUOTES;
    for (next = g_utf8_next_char(next); *next; next = take_character(next, word)) {
        if (g_str_has_prefix(next, "\"\"")) {
            next++;
        } else if (is_among(next, closing) && ends_word(g_utf8_next_char(next))) {
            return g_utf8_next_char(next);
        } else if (*next == '"') {
            break;
        }
    }
    ab_error_set(error, AB_ERROR_INVALID, "%s",
                 *next
                     ? "expected a space after the closing quote; write \"\" for a quote in a text"
                     : "a quote is not closed");
    return NULL;
}

static const char *take_plain(const char *next, GString *word, GError **error) {
    if (is_among(next, SINGLE_QUOTES)) {
        ab_error_set(error, AB_ERROR_INVALID, "expected double quotes, not single ones");
        return NULL;
    }
    while (!ends_word(next)) {
        next = take_character(next, word);
    }
    return next;
}

/* As in "/mark trial #3". */
static gboolean may_be_text(const char *comment, const GArray *words) {
    const AbWord *last = words->len > 0 ? &g_array_index(words, AbWord, words->len - 1) : NULL;
    return *comment && g_ascii_isdigit(comment[1]) && last && !last->quoted &&
           !ab_word_is_number(last->text, &(double){0});
}

gboolean ab_words_split(const char *line, GArray *words, GStringChunk *strings, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_array_set_size(words, 0);
    while (*line && *line != '#') {
        if (ends_word(line)) {
            line = g_utf8_next_char(line);
            continue;
        }
        gboolean quoted = is_among(line, "\"" CURLY_QUOTES);
        line = (quoted ? take_quoted : take_plain)(line, g_string_truncate(text, 0), error);
        if (!line) {
            return FALSE;
        }
        const AbWord word = {g_string_chunk_insert_const(strings, text->str), quoted};
        g_array_append_val(words, word);
    }
    return !may_be_text(line, words) ||
           ab_fail(error, AB_ERROR_INVALID,
                   "\"%s\" would be a comment; put double quotes round a text that has it, or a "
                   "space after the #",
                   line);
}

gboolean ab_word_is_number(const char *word, double *number) {
    char *end = NULL;
    *number = g_ascii_strtod(word, &end);
    return end != word && *end == '\0' && strspn(word, "0123456789+-.eE") == strlen(word);
}

static gboolean takes_text(const char *address, int index) {
    const AbCommandRow *row = ab_command_row(address);
    for (const char *letter = row ? row->signature : ""; *letter && *letter != ','; letter++) {
        if (g_ascii_isalpha(*letter) && index-- == 0) {
            return strchr("stdi", *letter) != NULL;
        }
    }
    return FALSE;
}

AbArgument ab_word_to_argument(const char *address, int index, const char *word) {
    double number = 0;
    gboolean is_number = ab_word_is_number(word, &number);
    gboolean is_boolean = g_str_equal(word, "true") || g_str_equal(word, "false");
    if ((!is_number && !is_boolean) || takes_text(address, index)) {
        return (AbArgument){.type = AB_ARGUMENT_STRING, .data = word, .size = strlen(word)};
    }
    return is_number ? (AbArgument){.type = AB_ARGUMENT_NUMBER, .number = number}
                     : (AbArgument){.type = AB_ARGUMENT_BOOLEAN, .number = *word == 't'};
}
