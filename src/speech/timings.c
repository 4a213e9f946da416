#include <string.h>

#include "animblend/base/text.h"
#include "speech/phones.h"
#include "speech/timings_readers.h"

#define OVERLAP_SECONDS 0.011   /* that rounded times may have */
#define OVERHANG_SECONDS 0.25   /* past the sound's end, which a codec or an editor may have cut */
#define LAST_VISEME_SECONDS 0.1 /* where the format gives it no end */
#define BEFORE_ROUNDING 0.7     /* the share of a vowel that ends round */
#define LONGEST_WORD_BYTES 255

static AbTimedViseme *last_viseme(const AbTimings *timings) {
    GArray *visemes = timings->visemes;
    return visemes->len ? &g_array_index(visemes, AbTimedViseme, visemes->len - 1) : NULL;
}

static double last_word_start(const AbTimings *timings) {
    GArray *words = timings->words;
    return words->len ? g_array_index(words, AbTimedWord, words->len - 1).start : 0;
}

static gboolean check_start(double start, double earliest, GError **error) {
    if (!isfinite(start) || start < 0) {
        return ab_fail(error, AB_ERROR_INVALID, "its start is not a time from 0 up");
    }
    return start >= earliest ||
           ab_fail(error, AB_ERROR_INVALID,
                   "it starts at %g s, which is too early to follow the one before it", start);
}

gboolean ab_timings_add_viseme(AbTimings *timings, AbTimedViseme timed, GError **error) {
    AbTimedViseme *last = last_viseme(timings);
    double earliest = last ? last->start : 0;
    if (last && last->end != AB_UNTIL_NEXT) {
        earliest = MAX(earliest, last->end - OVERLAP_SECONDS);
    }
    if (!check_start(timed.start, earliest, error)) {
        return FALSE;
    }
    if (!(timed.end >= timed.start)) {
        return ab_fail(error, AB_ERROR_INVALID, "its end is not a time from its start, %g s, up",
                       timed.start);
    }
    if (last) {
        last->end = MIN(last->end, timed.start);
    }
    g_array_append_val(timings->visemes, timed);
    return TRUE;
}

gboolean ab_timings_add_phone(AbTimings *timings, double start, double end, const char *label,
                              gboolean among_ipa, GError **error) {
    AbPhone phone;
    if (!ab_phone_read(label, among_ipa, &phone)) {
        return ab_fail(error, AB_ERROR_INVALID, "\"%.40s\" is not a phone in ARPAbet or IPA",
                       label);
    }
    if (!ab_timings_add_viseme(timings, (AbTimedViseme){start, end, phone.viseme}, error)) {
        return FALSE;
    }
    if (phone.ends_round) {
        AbTimedViseme rounding = {start + BEFORE_ROUNDING * (end - start), end, AB_VISEME_O};
        last_viseme(timings)->end = rounding.start;
        g_array_append_val(timings->visemes, rounding);
    }
    return TRUE;
}

gboolean ab_timings_add_rhubarb_shape(AbTimings *timings, double start, double end,
                                      const char *shape, GError **error) {
    static const char SHAPES[] = "ABCDEFGHX";
    static const AbViseme VISEMES[] = {AB_VISEME_PP, AB_VISEME_SS, AB_VISEME_E,
                                       AB_VISEME_AA, AB_VISEME_O,  AB_VISEME_U,
                                       AB_VISEME_FF, AB_VISEME_NN, AB_VISEME_SILENCE};
    const char *found = strlen(shape) == 1 ? strchr(SHAPES, g_ascii_toupper(*shape)) : NULL;
    if (!found) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "\"%.40s\" is not one of Rhubarb's shapes, A to H and X", shape);
    }
    return ab_timings_add_viseme(timings, (AbTimedViseme){start, end, VISEMES[found - SHAPES]},
                                 error);
}

static gboolean is_outside_words(const char *character) {
    gunichar code = g_utf8_get_char(character);
    return g_unichar_isspace(code) || (g_unichar_ispunct(code) && !strchr("%$&#+", *character));
}

gboolean ab_timings_add_word(AbTimings *timings, double start, const char *text, GError **error) {
    const char *end = text + strlen(text);
    while (text < end && is_outside_words(text)) {
        text = g_utf8_next_char(text);
    }
    while (text < end && is_outside_words(g_utf8_prev_char(end))) {
        end = g_utf8_prev_char(end);
    }
    if (text == end) {
        return TRUE;
    }
    if (!check_start(start, last_word_start(timings), error)) {
        return FALSE;
    }
    while (end - text > LONGEST_WORD_BYTES) {
        end = g_utf8_prev_char(end);
    }
    AbTimedWord word = {start, g_strndup(text, end - text)};
    g_array_append_val(timings->words, word);
    return TRUE;
}

static void word_clear(gpointer word) {
    g_free(((AbTimedWord *)word)->text);
}

static gboolean read_any_format(AbTimings *timings, const char *text, GError **error) {
    const char *first = text + strspn(text, " \t\r\n");
    if (*first == '{' || *first == '[') {
        return ab_timings_read_json(timings, text, error);
    }
    if (g_str_has_prefix(first, "File type") || g_str_has_prefix(first, "\"ooTextFile")) {
        return ab_timings_read_textgrid(timings, text, error);
    }
    return ab_timings_read_table(timings, text, error);
}

AbTimings *ab_timings_parse(const void *data, gsize size, GError **error) {
    if (size > AB_MAX_TIMINGS_BYTES) {
        ab_error_set(error, AB_ERROR_LIMIT, "the timings are past the limit of %zu MiB",
                     AB_MAX_TIMINGS_BYTES >> 20);
        return NULL;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(GBytes) text = ab_text_decode(bytes, "timings", error);
    if (!text) {
        return NULL;
    }
    g_autoptr(AbTimings) timings = g_new(AbTimings, 1);
    timings->visemes = g_array_new(FALSE, FALSE, sizeof(AbTimedViseme));
    timings->words = g_array_new(FALSE, FALSE, sizeof(AbTimedWord));
    g_array_set_clear_func(timings->words, word_clear);
    if (!read_any_format(timings, g_bytes_get_size(text) ? g_bytes_get_data(text, NULL) : "",
                         error)) {
        return NULL;
    }
    AbTimedViseme *last = last_viseme(timings);
    if (!last && timings->words->len == 0) {
        ab_error_set(error, AB_ERROR_INVALID, "the timings hold no phone, viseme or word");
        return NULL;
    }
    if (last && last->end == AB_UNTIL_NEXT) {
        last->end = last->start + LAST_VISEME_SECONDS;
    }
    return g_steal_pointer(&timings);
}

void ab_timings_free(AbTimings *timings) {
    if (timings) {
        g_array_unref(timings->visemes);
        g_array_unref(timings->words);
        g_free(timings);
    }
}

gboolean ab_timings_fit(const AbTimings *timings, double seconds, GError **error) {
    double end = last_word_start(timings);
    for (guint i = 0; i < timings->visemes->len; i++) {
        const AbTimedViseme *timed = &g_array_index(timings->visemes, AbTimedViseme, i);
        end = MAX(end, timed->viseme == AB_VISEME_SILENCE ? 0 : timed->end);
    }
    return end <= seconds + OVERHANG_SECONDS ||
           ab_fail(error, AB_ERROR_INVALID,
                   "the timings do not fit the sound: they go on to %.6g s, and it lasts %.2f s",
                   end, seconds);
}
