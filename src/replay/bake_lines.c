/* The lines are made by encoding the stream and decoding it again, so they are exactly what `watch`
 * would print. */
#include "animblend/replay/bake_writer.h"
#include "animblend/stream/stream_encoder.h"
#include "animblend/wire/json_lines.h"

typedef struct {
    AbBakeWriter base;
    AbBakeOutput output;
    AbStreamRoster *roster;
    AbWireDecoder *decoder;
    GByteArray *stream; /* since the last tick */
    GString *text;
} Lines;

static gboolean has(const Lines *lines, const AbCharacterView *character) {
    return ab_stream_roster_has(lines->roster, character->id);
}

static void on_added(const AbCharacterView *character, gpointer data) {
    Lines *lines = data;
    if (!lines->output.character || g_str_equal(character->name, lines->output.character->name)) {
        ab_stream_roster_add(lines->roster, lines->stream, character);
    }
}

static void on_removed(const AbCharacterView *character, gpointer data) {
    Lines *lines = data;
    ab_stream_roster_remove(lines->roster, lines->stream, character->id);
}

static void on_event(const AbEvent *event, gpointer data) {
    Lines *lines = data;
    if (has(lines, event->character)) {
        ab_stream_write_event(lines->stream, event);
    }
}

static void on_audio(const AbAudio *audio, gpointer data) {
    Lines *lines = data;
    if (has(lines, audio->character)) {
        ab_stream_write_audio(lines->stream, audio->character->id, audio, audio->start_us);
    }
}

static void on_audio_cancelled(const AbCharacterView *character, const char *id, gint64 time_us,
                               gpointer data) {
    Lines *lines = data;
    if (has(lines, character)) {
        ab_stream_write_audio_cancel(lines->stream, character->id, id, time_us);
    }
}

static guint8 *extend(GByteArray *array, gsize size) {
    g_byte_array_set_size(array, array->len + size);
    return array->data + array->len - size;
}

static gboolean add_tick(AbBakeWriter *writer, const AbScene *scene, gint64 tick, GError **error) {
    Lines *lines = (Lines *)writer;
    gint64 time_us = ab_scene_tick_time_us(scene, tick);
    for (int i = 0; i < ab_scene_character_count(scene); i++) {
        const AbCharacterView *character = ab_scene_character(scene, i);
        if (has(lines, character)) {
            guint8 *room = extend(lines->stream, ab_stream_frame_size(character, FALSE));
            ab_stream_encode_frame(room, character, tick, time_us, FALSE);
        }
    }
    ab_wire_encode_tick(extend(lines->stream, AB_WIRE_TICK_BYTES), tick, time_us);
    g_string_truncate(lines->text, 0);
    gboolean converted = ab_json_lines_convert(lines->text, lines->decoder, lines->stream, error);
    g_byte_array_set_size(lines->stream, 0);
    return converted &&
           ab_output_file_write(lines->output.file, lines->text->str, lines->text->len, error);
}

static void free_lines(AbBakeWriter *writer) {
    Lines *lines = (Lines *)writer;
    ab_stream_roster_free(lines->roster);
    ab_wire_decoder_free(lines->decoder);
    g_byte_array_unref(lines->stream);
    g_string_free(lines->text, TRUE);
    g_free(lines);
}

AbBakeWriter *ab_bake_lines_new(const AbBakeOutput *output) {
    Lines *lines = g_new(Lines, 1);
    *lines = (Lines){
        .base = {.listener = {on_added, on_removed, on_event, on_audio, on_audio_cancelled,
                              .data = lines},
                 .add_tick = add_tick,
                 .free = free_lines},
        .output = *output,
        .roster = ab_stream_roster_new(),
        .decoder = ab_wire_decoder_new(),
        .stream = g_byte_array_new(),
        .text = g_string_new(NULL),
    };
    ab_wire_write_hello(lines->stream, ab_blueprint_config(output->blueprint)->rate, 0);
    return &lines->base;
}
