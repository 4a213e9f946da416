/* Timings in JSON, from Rhubarb, Azure, Amazon Polly and ElevenLabs. A file is one entry, an array
 * of entries, or an entry on each line; an entry's members tell whose it is. */
#include <string.h>

#include "animblend/base/text.h"
#include "animblend/import/json.h"
#include "speech/timings_readers.h"

#define AZURE_TICKS_A_SECOND 1e7

typedef struct {
    AbTimings *timings;
    GString *word; /* that is being spelled, perhaps over several entries */
    double word_start;
} Reader;

/* Azure's SDKs spell a member as AudioOffset, audioOffset or audio_offset. */
static JsonNode *azure_member(JsonNode *entry, const char *pascal, const char *camel,
                              const char *snake) {
    JsonNode *node = ab_json_get(entry, pascal);
    node = node ? node : ab_json_get(entry, camel);
    return node ? node : ab_json_get(entry, snake);
}

static gboolean read_azure(AbTimings *timings, JsonNode *entry, double start, GError **error) {
    static const AbViseme VISEMES[] = {
        AB_VISEME_SILENCE, AB_VISEME_AA, AB_VISEME_AA, AB_VISEME_O,  AB_VISEME_E,  AB_VISEME_RR,
        AB_VISEME_I,       AB_VISEME_U,  AB_VISEME_O,  AB_VISEME_AA, AB_VISEME_O,  AB_VISEME_AA,
        AB_VISEME_KK,      AB_VISEME_RR, AB_VISEME_NN, AB_VISEME_SS, AB_VISEME_CH, AB_VISEME_TH,
        AB_VISEME_FF,      AB_VISEME_DD, AB_VISEME_KK, AB_VISEME_PP};
    JsonNode *viseme = azure_member(entry, "VisemeId", "visemeId", "viseme_id");
    const char *word = ab_json_text(azure_member(entry, "Text", "text", "text"), NULL);
    if (!viseme && word) {
        JsonNode *kind = azure_member(entry, "BoundaryType", "boundaryType", "boundary_type");
        return strstr(ab_json_text(kind, ""), "Sentence") ||
               ab_timings_add_word(timings, start, word, error);
    }
    gint64 id = ab_json_size(viseme, -1);
    if (id < 0 || id >= (gint64)G_N_ELEMENTS(VISEMES)) {
        return ab_fail(error, AB_ERROR_INVALID, "it has no \"VisemeId\" from 0 to 21");
    }
    return ab_timings_add_viseme(timings, (AbTimedViseme){start, AB_UNTIL_NEXT, VISEMES[id]},
                                 error);
}

static gboolean read_polly(AbTimings *timings, JsonNode *entry, GError **error) {
    static const char *const NAMES[AB_VISEME_COUNT] = {"",  "pB", "f", "T",   "t", "k",  "SJ", "s",
                                                       "l", "r",  "a", "@eE", "i", "oO", "u"};
    const char *type = ab_json_text(ab_json_get(entry, "type"), "");
    const char *value = ab_json_text(ab_json_get(entry, "value"), "");
    double start = ab_json_number(ab_json_get(entry, "time"), NAN) / 1000;
    if (g_str_equal(type, "word")) {
        return *value == '<' || ab_timings_add_word(timings, start, value, error); /* not SSML */
    }
    if (!g_str_equal(type, "viseme")) {
        return g_str_equal(type, "sentence") || g_str_equal(type, "ssml") ||
               ab_fail(error, AB_ERROR_INVALID, "\"%.40s\" is not a type of speech mark", type);
    }
    for (int viseme = 0; viseme < AB_VISEME_COUNT; viseme++) {
        if (viseme == AB_VISEME_SILENCE ? g_str_equal(value, "sil")
                                        : strlen(value) == 1 && strchr(NAMES[viseme], *value)) {
            return ab_timings_add_viseme(timings, (AbTimedViseme){start, AB_UNTIL_NEXT, viseme},
                                         error);
        }
    }
    return ab_fail(error, AB_ERROR_INVALID, "\"%.40s\" is not one of Polly's visemes", value);
}

static gboolean read_rhubarb(AbTimings *timings, JsonNode *cues, GError **error) {
    for (int i = 0; i < ab_json_length(cues); i++) {
        JsonNode *cue = ab_json_at(cues, i);
        if (!ab_timings_add_rhubarb_shape(timings, ab_json_number(ab_json_get(cue, "start"), NAN),
                                          ab_json_number(ab_json_get(cue, "end"), NAN),
                                          ab_json_text(ab_json_get(cue, "value"), ""), error)) {
            g_prefix_error(error, "cue %d: ", i + 1);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean end_word(Reader *reader, GError **error) {
    gboolean is_added =
        ab_timings_add_word(reader->timings, reader->word_start, reader->word->str, error);
    g_string_truncate(reader->word, 0);
    return is_added;
}

/* Chinese and Japanese have no spaces, so there a character stands for a word. */
static gboolean begins_word(const char *character) {
    gunichar code = g_utf8_get_char(character);
    return g_unichar_isspace(code) || g_unichar_break_type(code) == G_UNICODE_BREAK_IDEOGRAPHIC;
}

static gboolean read_characters(Reader *reader, JsonNode *alignment, GError **error) {
    JsonNode *characters = ab_json_get(alignment, "characters");
    JsonNode *starts = ab_json_get(alignment, "character_start_times_seconds");
    if (ab_json_length(characters) != ab_json_length(starts)) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "it has %d \"characters\" but %d \"character_start_times_seconds\"",
                       ab_json_length(characters), ab_json_length(starts));
    }
    for (int i = 0; i < ab_json_length(characters); i++) {
        const char *character = ab_json_text(ab_json_at(characters, i), "");
        if (begins_word(character) && !end_word(reader, error)) {
            g_prefix_error(error, "the word before character %d: ", i + 1);
            return FALSE;
        }
        if (reader->word->len == 0) {
            reader->word_start = ab_json_number(ab_json_at(starts, i), NAN);
        }
        if (!g_unichar_isspace(g_utf8_get_char(character))) {
            g_string_append(reader->word, character);
        }
    }
    return TRUE;
}

static gboolean read_entry(Reader *reader, JsonNode *entry, GError **error) {
    JsonNode *ticks = azure_member(entry, "AudioOffset", "audioOffset", "audio_offset");
    if (ticks) {
        double start = ab_json_number(ticks, NAN) / AZURE_TICKS_A_SECOND;
        return read_azure(reader->timings, entry, start, error);
    }
    if (ab_json_get(entry, "time") && ab_json_get(entry, "type")) {
        return read_polly(reader->timings, entry, error);
    }
    if (ab_json_get(entry, "mouthCues")) {
        return read_rhubarb(reader->timings, ab_json_get(entry, "mouthCues"), error);
    }
    JsonNode *alignments[] = {ab_json_get(entry, "alignment"),
                              ab_json_get(entry, "normalized_alignment"), entry};
    for (gsize i = 0; i < G_N_ELEMENTS(alignments); i++) {
        if (ab_json_get(alignments[i], "characters")) {
            return read_characters(reader, alignments[i], error);
        }
    }
    return ab_json_get(entry, "audio_base64") || /* a piece of a stream may have no alignment */
           ab_fail(error, AB_ERROR_UNSUPPORTED,
                   "expected Rhubarb's \"mouthCues\", Azure's \"AudioOffset\", Polly's \"time\" "
                   "and \"type\", or ElevenLabs' \"alignment\"");
}

/* The parser takes only an object, so this gives one whose member "all" is the text's value. */
static JsonNode *parse_wrapped(const char *text, gsize size, GError **error) {
    g_autofree char *wrapped = g_strdup_printf("{\"all\":%.*s}", (int)size, text);
    return ab_json_parse(wrapped, strlen(wrapped), error);
}

static gboolean read_value(Reader *reader, const char *text, gsize size, GError **error) {
    g_autoptr(JsonNode) wrapper = parse_wrapped(text, size, error);
    if (!wrapper) {
        return FALSE;
    }
    JsonNode *value = ab_json_get(wrapper, "all");
    if (!value || !JSON_NODE_HOLDS_ARRAY(value)) {
        return read_entry(reader, value, error);
    }
    for (int i = 0; i < ab_json_length(value); i++) {
        if (!read_entry(reader, ab_json_at(value, i), error)) {
            g_prefix_error(error, "entry %d: ", i + 1);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean read_lines(Reader *reader, const char *text, GError **error) {
    for (const char *line = text; *(line += strspn(line, " \t\r\n"));) {
        gsize size = strcspn(line, "\r\n");
        if (!read_value(reader, line, size, error)) {
            g_prefix_error(error, "line %d: ", ab_text_line_at(text, line - text));
            return FALSE;
        }
        line += size;
    }
    return TRUE;
}

/* In one value, no object can follow another without a comma. */
static gboolean has_entry_a_line(const char *text) {
    return g_regex_match_simple("\\}[ \\t]*+[\\r\\n]\\s*+\\{", text, G_REGEX_RAW, 0);
}

gboolean ab_timings_read_json(AbTimings *timings, const char *text, GError **error) {
    g_autoptr(GString) word = g_string_new(NULL);
    Reader reader = {timings, word, 0};
    return (has_entry_a_line(text) ? read_lines(&reader, text, error)
                                   : read_value(&reader, text, strlen(text), error)) &&
           end_word(&reader, error);
}
