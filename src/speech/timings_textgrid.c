/* Praat's TextGrid. Its long and short forms are the same numbers and quoted texts in the same
 * order, and whatever else they hold is only for the reader. */
#include <string.h>

#include "animblend/base/text.h"
#include "speech/timings_readers.h"

#define SPACES " \t\r\n="

typedef enum {
    TIER_PHONES,
    TIER_WORDS,
    TIER_OTHER,
} Tier;

typedef struct {
    AbTimings *timings;
    const char *at;
    GString *text; /* the last that was read */
    gboolean among_ipa;
    gboolean seen[TIER_OTHER];
} Reader;

static void skip_to_value(Reader *reader) {
    for (;;) {
        reader->at += strspn(reader->at, SPACES);
        if (strchr("\"-.0123456789", *reader->at)) { /* or the end */
            return;
        }
        const char *ends = *reader->at == '!' ? "\r\n" : *reader->at == '[' ? "]" : SPACES;
        reader->at += strcspn(reader->at, ends);
    }
}

static gboolean fail_expecting(const Reader *reader, const char *what, GError **error) {
    return ab_fail(error, AB_ERROR_INVALID, "%s %s",
                   *reader->at ? "expected" : "the TextGrid is cut off before", what);
}

static gboolean read_number(Reader *reader, double *number, GError **error) {
    skip_to_value(reader);
    char *end = NULL;
    *number = g_ascii_strtod(reader->at, &end);
    if (end == reader->at || !strchr(SPACES, *end) || !isfinite(*number)) {
        return fail_expecting(reader, "a number", error);
    }
    reader->at = end;
    return TRUE;
}

/* A quote inside a text is doubled. */
static gboolean read_text(Reader *reader, GError **error) {
    skip_to_value(reader);
    if (*reader->at != '"') {
        return fail_expecting(reader, "a text in quotes", error);
    }
    g_string_truncate(reader->text, 0);
    for (reader->at++; *reader->at; reader->at++) {
        if (*reader->at == '"' && *++reader->at != '"') {
            g_strstrip(reader->text->str);
            return TRUE;
        }
        g_string_append_c(reader->text, *reader->at);
    }
    return fail_expecting(reader, "a closing quote", error);
}

/* Reads the start and end of a grid or tier, and how many things it holds. */
static gboolean read_size(Reader *reader, double *size, GError **error) {
    double start = 0;
    double end = 0;
    return read_number(reader, &start, error) && read_number(reader, &end, error) &&
           read_number(reader, size, error);
}

static Tier tier_named(const char *name) {
    if (g_regex_match_simple("\\b(phones?|phonemes?)$", name, G_REGEX_CASELESS, 0)) {
        return TIER_PHONES;
    }
    return g_regex_match_simple("\\bwords?$", name, G_REGEX_CASELESS, 0) ? TIER_WORDS : TIER_OTHER;
}

static gboolean read_interval(Reader *reader, Tier tier, GError **error) {
    static const char *const PAUSES[] = {"sil", "sp", "SIL", "<eps>", "<sil>", NULL};
    double start = 0;
    double end = 0;
    if (!read_number(reader, &start, error) || !read_number(reader, &end, error) ||
        !read_text(reader, error)) {
        return FALSE;
    }
    const char *label = reader->text->str;
    if (tier == TIER_PHONES) {
        return ab_timings_add_phone(reader->timings, start, end, label, reader->among_ipa, error);
    }
    return tier == TIER_OTHER || g_strv_contains(PAUSES, label) ||
           ab_timings_add_word(reader->timings, start, label, error);
}

static gboolean skip_point(Reader *reader, GError **error) {
    double time = 0;
    return read_number(reader, &time, error) && read_text(reader, error);
}

static gboolean read_tier(Reader *reader, GError **error) {
    if (!read_text(reader, error)) {
        return FALSE;
    }
    gboolean has_intervals = g_str_equal(reader->text->str, "IntervalTier");
    double size = 0;
    if (!read_text(reader, error) || !read_size(reader, &size, error)) {
        return FALSE;
    }
    Tier tier = has_intervals ? tier_named(reader->text->str) : TIER_OTHER;
    if (tier != TIER_OTHER && reader->seen[tier]++) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "\"%.40s\" is a second tier of its kind: keep one speaker's tiers",
                       reader->text->str);
    }
    for (int i = 0; i < size; i++) {
        if (!(has_intervals ? read_interval(reader, tier, error) : skip_point(reader, error))) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean read_grid(Reader *reader, GError **error) {
    for (int i = 0; i < 2; i++) { /* the file's type, then the object's class */
        if (!read_text(reader, error)) {
            return FALSE;
        }
    }
    if (!g_str_equal(reader->text->str, "TextGrid")) {
        return ab_fail(error, AB_ERROR_UNSUPPORTED, "it is Praat's \"%.40s\", not a TextGrid",
                       reader->text->str);
    }
    double size = 0;
    gboolean is_read = read_size(reader, &size, error);
    for (int i = 0; is_read && i < size; i++) {
        is_read = read_tier(reader, error);
    }
    return is_read;
}

gboolean ab_timings_read_textgrid(AbTimings *timings, const char *text, GError **error) {
    g_autoptr(GString) label = g_string_new(NULL);
    Reader reader = {timings, text, label, !g_str_is_ascii(text), {FALSE}};
    if (!read_grid(&reader, error)) {
        g_prefix_error(error, "line %d: ", ab_text_line_at(text, reader.at - text));
        return FALSE;
    }
    return reader.seen[TIER_PHONES] || reader.seen[TIER_WORDS] ||
           ab_fail(error, AB_ERROR_INVALID,
                   "the TextGrid has no interval tier named \"phones\" or \"words\"");
}
