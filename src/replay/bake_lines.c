/* Rigs and frames are encoded as the stream and decoded again, so they are exactly what `watch`
 * would print. */
#include "animblend/replay/bake_writer.h"
#include "animblend/stream/stream_encoder.h"
#include "animblend/wire/json_lines.h"

typedef struct {
    AbBakeWriter base;
    AbBakeOutput output;
    AbStreamRoster *roster;
    AbWireDecoder *decoder;
    GByteArray *stream; /* not yet in `text` */
    GString *text;
    gint64 heard_until_us; /* the end of the speech that has been written, were none cut */
    GError *fault;
} Lines;

static gboolean has(const Lines *lines, const AbCharacterView *character) {
    return ab_stream_roster_has(lines->roster, character->id);
}

static void convert_stream(Lines *lines) {
    if (!lines->fault) {
        ab_json_lines_convert(lines->text, lines->decoder, lines->stream, &lines->fault);
    }
    g_byte_array_set_size(lines->stream, 0);
}

static void on_added(const AbCharacterView *character, gpointer data) {
    Lines *lines = data;
    if (ab_bake_output_has(&lines->output, character)) {
        ab_stream_roster_add(lines->roster, lines->stream, character);
    }
}

static void on_removed(const AbCharacterView *character, gpointer data) {
    Lines *lines = data;
    ab_stream_roster_remove(lines->roster, lines->stream, character->id);
}

static void append(Lines *lines, const AbCharacterView *character, AbClientMessage message) {
    if (ab_bake_output_has(&lines->output, character)) {
        g_autofree char *id = g_utf8_make_valid(message.id, -1);
        message.id = id;
        message.character = &(AbClientCharacter){.name = character->name};
        convert_stream(lines);
        ab_json_lines_append(lines->text, &message);
    }
}

static void on_event(const AbEvent *event, gpointer data) {
    g_autofree char *detail = g_utf8_make_valid(event->detail, -1);
    append(data, event->character,
           (AbClientMessage){AB_CLIENT_EVENT, .time_us = event->time_us, .id = event->id,
                             .event = &(AbClientEvent){event->name, event->state, detail}});
}

static void on_audio(const AbAudio *audio, gpointer data) {
    Lines *lines = data;
    gsize count = g_bytes_get_size(audio->samples) / sizeof(gint16) / audio->channels;
    if (ab_stream_audio_end_us(audio) > MAX(lines->output.from_us, audio->start_us)) {
        lines->heard_until_us = MAX(lines->heard_until_us, ab_stream_audio_end_us(audio));
        append(lines, audio->character,
               (AbClientMessage){AB_CLIENT_AUDIO, .time_us = audio->start_us, .id = audio->id,
                                 .audio =
                                     &(AbClientAudio){audio->rate, audio->channels, count, NULL}});
    }
}

static void on_audio_cancelled(const AbCharacterView *character, const char *id, gint64 time_us,
                               gpointer data) {
    Lines *lines = data;
    if (time_us >= lines->output.from_us || time_us < lines->heard_until_us) {
        append(lines, character,
               (AbClientMessage){AB_CLIENT_AUDIO_CANCEL, .time_us = time_us, .id = id});
    }
}

static guint8 *extend(GByteArray *array, gsize size) {
    g_byte_array_set_size(array, array->len + size);
    return array->data + array->len - size;
}

static gboolean flush(AbBakeWriter *writer, GError **error) {
    Lines *lines = (Lines *)writer;
    convert_stream(lines);
    if (lines->fault) {
        g_propagate_error(error, g_steal_pointer(&lines->fault));
        return FALSE;
    }
    gboolean written =
        ab_output_file_write(lines->output.file, lines->text->str, lines->text->len, error);
    g_string_truncate(lines->text, 0);
    return written;
}

static gboolean add_frame(AbBakeWriter *writer, const AbBakeFrame *frame, GError **error) {
    Lines *lines = (Lines *)writer;
    for (int i = 0; !lines->output.no_frames && i < ab_scene_character_count(frame->scene); i++) {
        const AbCharacterView *character = ab_scene_character(frame->scene, i);
        if (has(lines, character)) {
            guint8 *room = extend(lines->stream, ab_stream_frame_size(character, FALSE));
            ab_stream_encode_frame(room, character, frame->index, frame->time_us, FALSE);
        }
    }
    return flush(writer, error);
}

static void free_lines(AbBakeWriter *writer) {
    Lines *lines = (Lines *)writer;
    ab_stream_roster_free(lines->roster);
    ab_wire_decoder_free(lines->decoder);
    g_byte_array_unref(lines->stream);
    g_string_free(lines->text, TRUE);
    g_clear_error(&lines->fault);
    g_free(lines);
}

AbBakeWriter *ab_bake_lines_new(const AbBakeOutput *output) {
    Lines *lines = g_new(Lines, 1);
    *lines = (Lines){
        .base = {.listener = {on_added, on_removed, on_event, on_audio, on_audio_cancelled,
                              .data = lines},
                 .add_frame = add_frame,
                 .finish = flush,
                 .free = free_lines},
        .output = *output,
        .roster = ab_stream_roster_new(),
        .decoder = ab_wire_decoder_new(),
        .stream = g_byte_array_new(),
        .text = g_string_new(NULL),
    };
    ab_wire_write_hello(lines->stream, output->rate, 0);
    return &lines->base;
}
