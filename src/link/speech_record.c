/* A record is a JSON object, a NUL, the samples, and then the mouths as little-endian floats. */
#include "animblend/link/speech_record.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/json.h"
#include "animblend/import/json.h"
#include "animblend/import/sound.h"
#include "animblend/net/osc.h"
#include "animblend/speech/timings.h"

#define MOUTH_FLOATS (sizeof(AbMouth) / sizeof(float))

/* These words are in recordings, so they never change. */
static const char *const KINDS[] = {
    [AB_SPEECH_ASKED] = "asked", [AB_SPEECH_ACCEPTED] = "accepted", [AB_SPEECH_REFUSED] = "refused",
    [AB_SPEECH_PIECE] = "piece", [AB_SPEECH_FAILED] = "failed",
};

static gsize size_of(GBytes *bytes) {
    return bytes ? g_bytes_get_size(bytes) : 0;
}

/* --- Writing --- */

static void write_piece(const AbSpeechNotice *piece, JsonBuilder *json) {
    ab_json_add_int(json, "rate", piece->rate);
    ab_json_add_int(json, "channels", piece->channels);
    ab_json_add_int(json, "sample_bytes", (gint64)size_of(piece->samples));
    ab_json_add_int(json, "mouth_floats", MOUTH_FLOATS);
    ab_json_add_boolean(json, "last", piece->is_last);
    if (piece->words) {
        ab_json_begin_array(json, "words");
        for (guint i = 0; i < piece->words->len; i++) {
            const AbTimedWord *word = &g_array_index(piece->words, AbTimedWord, i);
            json_builder_add_double_value(json_builder_begin_array(json), word->start);
            json_builder_end_array(json_builder_add_string_value(json, word->text));
        }
        json_builder_end_array(json);
    }
}

static char *write_head(const AbCharacterView *character, const AbSpeechNotice *notice) {
    g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());
    ab_json_add_string(json, "speech", KINDS[notice->kind]);
    ab_json_add_int(json, "serial", notice->serial);
    if (character->spawned) {
        ab_json_add_string(json, "spawned", character->name);
    }
    if (notice->id) {
        ab_json_add_string(json, "id", notice->id);
    }
    if (notice->text) {
        ab_json_add_string(json, "text", notice->text);
    }
    if (notice->kind == AB_SPEECH_PIECE) {
        write_piece(notice, json);
    }
    g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(json));
    return json_to_string(root, FALSE);
}

void ab_speech_record_add(AbRecorder *recorder, gint64 time_us, const AbCharacterView *character,
                          const AbSpeechNotice *notice) {
    if (!ab_recorder_is_on(recorder)) {
        return;
    }
    g_autofree char *head = write_head(character, notice);
    g_autoptr(GByteArray) record = g_byte_array_new();
    g_byte_array_append(record, (const guint8 *)head, strlen(head) + 1);
    if (notice->samples) {
        g_byte_array_append(record, g_bytes_get_data(notice->samples, NULL),
                            size_of(notice->samples));
    }
    for (gsize at = 0; at < size_of(notice->mouths); at += sizeof(float)) {
        guint32 bits = 0;
        memcpy(&bits, (const char *)g_bytes_get_data(notice->mouths, NULL) + at, sizeof bits);
        bits = GUINT32_TO_LE(bits);
        g_byte_array_append(record, (const guint8 *)&bits, sizeof bits);
    }
    ab_recorder_add(recorder, time_us, AB_RECORD_SPEECH, character->info->index, record->data,
                    record->len);
}

typedef struct {
    AbRecorder *recorder;
    gint64 time_us;
} Retelling;

static void add_retold(const AbCharacterView *character, const AbSpeechNotice *notice,
                       gpointer data) {
    const Retelling *to = data;
    ab_speech_record_add(to->recorder, to->time_us, character, notice);
}

void ab_speech_record_add_open(AbRecorder *recorder, const AbScene *scene, gint64 time_us) {
    gint64 tick_us = ab_scene_tick_time_us(scene, ab_scene_next_tick(scene, time_us));
    for (int i = 0; i < ab_scene_character_count(scene); i++) {
        const AbCharacterView *character = ab_scene_character(scene, i);
        if (ab_voice_retell(character, tick_us, add_retold, &(Retelling){recorder, time_us})) {
            g_autofree char *name = g_uri_escape_string(character->name, NULL, TRUE);
            g_autofree char *address = g_strconcat("/character/", name, "/pause", NULL);
            g_autoptr(GBytes) pause = ab_osc_message(address, "");
            ab_recorder_add(recorder, time_us, AB_RECORD_SETTING, 0, g_bytes_get_data(pause, NULL),
                            g_bytes_get_size(pause));
        }
    }
}

/* --- Reading --- */

static void clear_word(gpointer word) {
    g_free(((AbTimedWord *)word)->text);
}

static GArray *read_words(JsonNode *list) {
    GArray *words = g_array_new(FALSE, FALSE, sizeof(AbTimedWord));
    g_array_set_clear_func(words, clear_word);
    for (int i = 0; i < ab_json_length(list); i++) {
        JsonNode *pair = ab_json_at(list, i);
        AbTimedWord word = {ab_json_number(ab_json_at(pair, 0), 0),
                            g_strdup(ab_json_text(ab_json_at(pair, 1), ""))};
        g_array_append_val(words, word);
    }
    return words;
}

/* A mouth of another version may have fewer or more floats. */
static GBytes *read_mouths(const guint8 *data, gsize size, gsize width) {
    gsize count = size / sizeof(float) / width;
    float *floats = g_new0(float, count *MOUTH_FLOATS);
    for (gsize mouth = 0; mouth < count; mouth++) {
        for (gsize i = 0; i < MIN(width, MOUTH_FLOATS); i++) {
            guint32 bits = 0;
            float value = 0;
            memcpy(&bits, data + (mouth * width + i) * sizeof bits, sizeof bits);
            bits = GUINT32_FROM_LE(bits);
            memcpy(&value, &bits, sizeof value);
            floats[mouth * MOUTH_FLOATS + i] = isfinite(value) ? CLAMP(value, -2, 2) : 0;
        }
    }
    return g_bytes_new_take(floats, count * sizeof(AbMouth));
}

static gboolean read_piece(JsonNode *head, const guint8 *body, gsize size, AbSpeechNotice *piece,
                           GError **error) {
    gint64 sample_bytes = ab_json_size(ab_json_get(head, "sample_bytes"), 0);
    gint64 width = ab_json_size(ab_json_get(head, "mouth_floats"), 0);
    piece->rate = (int)MIN(ab_json_size(ab_json_get(head, "rate"), 0), G_MAXINT);
    piece->channels = (int)MIN(ab_json_size(ab_json_get(head, "channels"), 0), G_MAXINT);
    if (!ab_sound_check_format(piece->rate, piece->channels, error)) {
        return FALSE;
    }
    if (sample_bytes < 0 || (gsize)sample_bytes > size || width < AB_VISEME_COUNT ||
        sample_bytes % (piece->channels * sizeof(gint16)) != 0) {
        return ab_fail(error, AB_ERROR_INVALID, "a piece of speech does not fit its record");
    }
    piece->samples = g_bytes_new(body, sample_bytes);
    piece->mouths = read_mouths(body + sample_bytes, size - sample_bytes, width);
    piece->words = ab_json_get(head, "words") ? read_words(ab_json_get(head, "words")) : NULL;
    piece->is_last = ab_json_is_true(ab_json_get(head, "last"));
    return TRUE;
}

/* -1 if it is none that we know. */
static int read_kind(JsonNode *head) {
    int kind = G_N_ELEMENTS(KINDS) - 1;
    while (kind >= 0 && !g_str_equal(ab_json_text(ab_json_get(head, "speech"), ""), KINDS[kind])) {
        kind--;
    }
    return kind;
}

gboolean ab_speech_record_play(AbScene *scene, const AbCharacterView *configured,
                               const AbRecord *record, GError **error) {
    gsize size = 0;
    const char *data = g_bytes_get_data(record->bytes, &size);
    gsize head_size = size ? strnlen(data, size) : 0;
    if (head_size == size) {
        return ab_fail(error, AB_ERROR_INVALID, "a record of speech has no end to its JSON");
    }
    g_autoptr(JsonNode) head = ab_json_parse(data, head_size, error);
    const char *spawned = ab_json_text(ab_json_get(head, "spawned"), NULL);
    const AbCharacterView *character =
        spawned ? ab_scene_find_character(scene, spawned) : configured;
    if (!head || !character || read_kind(head) < 0) {
        return head != NULL;
    }
    AbSpeechNotice notice = {read_kind(head), ab_json_size(ab_json_get(head, "serial"), 0),
                             ab_json_text(ab_json_get(head, "id"), "unnamed"),
                             .text = ab_json_text(ab_json_get(head, "text"), "")};
    if (notice.kind == AB_SPEECH_PIECE && !read_piece(head, (const guint8 *)data + head_size + 1,
                                                      size - head_size - 1, &notice, error)) {
        return FALSE;
    }
    AbVoice *voice = ab_scene_controller(scene, character, &AB_VOICE_CONTROLLER);
    gboolean taken = ab_voice_notify(voice, record->time_us, &notice, error);
    ab_speech_notice_clear(&notice);
    return taken;
}
