#include "animblend/replay/inputs.h"

#include <string.h>

#include "animblend/link/thrift.h"
#include "animblend/mpeg4/file.h"

/* Frames from files are sent this early. Lips that come just in time would be held back for audio,
 * which these files do not have. */
#define FRAME_LEAD_US (500 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    char *path;
    const AbRecord *head; /* NULL at the end */

    GBytes *bytes; /* of a recording that is not on disk */
    AbRecording *recording;

    AbMpeg4File *file;
    int next_frame;
    AbRecord frame_record;
} Source;

struct AbInputs {
    GPtrArray *sources;
    AbInputsSummary summary;

    /* For the frames of files. */
    int character;
    gint64 first_number;
    char *request_id;
};

static void source_free(gpointer data) {
    Source *source = data;
    g_free(source->path);
    g_clear_pointer(&source->bytes, g_bytes_unref);
    g_clear_pointer(&source->recording, ab_recording_free);
    g_clear_pointer(&source->file, ab_mpeg4_file_free);
    g_clear_pointer(&source->frame_record.bytes, g_bytes_unref);
    g_free(source);
}

static gint64 frame_due_us(const AbInputs *inputs, const AbMpeg4Frame *frame) {
    return (frame->number - inputs->first_number) * AB_MPEG4_FRAME_US;
}

/* Makes the record in which GRETA would have sent a file's next frame. */
static const AbRecord *read_frame(const AbInputs *inputs, Source *source) {
    g_clear_pointer(&source->frame_record.bytes, g_bytes_unref);
    if (source->next_frame == source->file->frame_count) {
        return NULL;
    }
    AbMpeg4Frame *frame = &source->file->frames[source->next_frame++];
    gint64 time_us = MAX(frame_due_us(inputs, frame) - FRAME_LEAD_US, 0);
    const AbGretaMessage message = {
        .stream = source->file->is_face ? AB_GRETA_FAP : AB_GRETA_BAP,
        .type = source->file->is_face ? "FAPFrames" : "BAPFrames",
        .id = inputs->request_id,
        .time = (inputs->first_number * AB_MPEG4_FRAME_US + time_us) / G_TIME_SPAN_MILLISECOND,
        .frame_count = 1,
        .frames = frame,
        .first_frame = -1,
        .last_frame = -1,
    };
    source->frame_record = (AbRecord){time_us, (int)message.stream, inputs->character,
                                      ab_thrift_encode_message(&message)};
    return &source->frame_record;
}

static gboolean advance_source(const AbInputs *inputs, Source *source, GError **error) {
    GError *cause = NULL;
    source->head =
        source->file ? read_frame(inputs, source) : ab_recording_next(source->recording, &cause);
    if (cause) {
        g_propagate_error(error, cause);
    }
    return cause == NULL;
}

static gboolean rewind_source(const AbInputs *inputs, Source *source, GError **error) {
    source->head = NULL;
    source->next_frame = 0;
    if (!source->file) {
        ab_recording_free(source->recording);
        source->recording = source->bytes
                                ? ab_recording_open_bytes(source->bytes, source->path, error)
                                : ab_recording_open(source->path, error);
    }
    return (source->file || source->recording) && advance_source(inputs, source, error);
}

gboolean ab_inputs_rewind(AbInputs *inputs, GError **error) {
    for (guint i = 0; i < inputs->sources->len; i++) {
        if (!rewind_source(inputs, inputs->sources->pdata[i], error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static void summarise_record(AbInputsSummary *summary, const AbRecord *record) {
    int channel = record->channel & ~AB_RECORD_OURS;
    if (channel >= AB_RECORD_FAP && channel <= AB_RECORD_JSON) {
        summary->end_us = MAX(summary->end_us, record->time_us);
    }
    summary->has_frames |= ab_record_is_from_greta(record);
    summary->has_commands |= channel == AB_RECORD_COMMAND;
    summary->has_osc |= record->channel == AB_RECORD_OSC;
    summary->has_notices |= record->channel == AB_RECORD_JSON;
}

static gboolean summarise(AbInputs *inputs, Source *source, GError **error) {
    AbInputsSummary *summary = &inputs->summary;
    if (source->file) {
        const AbMpeg4Frame *last = &source->file->frames[source->file->frame_count - 1];
        summary->end_us = MAX(summary->end_us, frame_due_us(inputs, last));
        summary->has_frames = TRUE;
        return TRUE;
    }
    gboolean readable = rewind_source(inputs, source, error);
    for (; readable && source->head; readable = advance_source(inputs, source, error)) {
        summarise_record(summary, source->head);
    }
    return readable;
}

/* Takes `inputs`, whose sources have all been added. */
static AbInputs *finish_opening(AbInputs *inputs, GError **error) {
    gboolean readable = TRUE;
    for (guint i = 0; readable && i < inputs->sources->len; i++) {
        readable = summarise(inputs, inputs->sources->pdata[i], error);
    }
    if (!readable || !ab_inputs_rewind(inputs, error)) {
        g_clear_pointer(&inputs, ab_inputs_free);
    }
    return inputs;
}

static AbInputs *inputs_new(int character) {
    AbInputs *inputs = g_new(AbInputs, 1);
    *inputs = (AbInputs){.sources = g_ptr_array_new_with_free_func(source_free),
                         .character = character,
                         .first_number = G_MAXINT32};
    return inputs;
}

static Source *add_source(AbInputs *inputs, const char *path) {
    Source *source = g_new0(Source, 1);
    source->path = g_strdup(path);
    g_ptr_array_add(inputs->sources, source);
    return source;
}

static gboolean load_frames(AbInputs *inputs, Source *source, GError **error) {
    source->file = ab_mpeg4_file_load(source->path, error);
    if (!source->file) {
        return FALSE;
    }
    inputs->first_number = MIN(inputs->first_number, source->file->frames[0].number);
    if (!inputs->request_id) {
        /* GRETA's ids are the request's name, "_" and a counter. */
        g_autofree char *name = g_filename_display_basename(source->path);
        inputs->request_id = g_strdup_printf("%.*s_1", (int)(strrchr(name, '.') - name), name);
    }
    return TRUE;
}

AbInputs *ab_inputs_open(const char *const *paths, int character, GError **error) {
    g_autoptr(AbInputs) inputs = inputs_new(character);
    for (; *paths; paths++) {
        Source *source = add_source(inputs, *paths);
        if (ab_path_is_mpeg4(*paths) && !load_frames(inputs, source, error)) {
            return NULL;
        }
    }
    return finish_opening(g_steal_pointer(&inputs), error);
}

AbInputs *ab_inputs_open_bytes(GBytes *bytes, const char *name, GError **error) {
    AbInputs *inputs = inputs_new(0);
    add_source(inputs, name)->bytes = g_bytes_ref(bytes);
    return finish_opening(inputs, error);
}

void ab_inputs_free(AbInputs *inputs) {
    if (inputs) {
        g_ptr_array_unref(inputs->sources);
        g_free(inputs->request_id);
        g_free(inputs);
    }
}

const AbInputsSummary *ab_inputs_summary(const AbInputs *inputs) {
    return &inputs->summary;
}

static Source *find_earliest(const AbInputs *inputs) {
    Source *earliest = NULL;
    for (guint i = 0; i < inputs->sources->len; i++) {
        Source *source = inputs->sources->pdata[i];
        if (source->head && (!earliest || source->head->time_us < earliest->head->time_us)) {
            earliest = source;
        }
    }
    return earliest;
}

const AbRecord *ab_inputs_peek(const AbInputs *inputs) {
    const Source *source = find_earliest(inputs);
    return source ? source->head : NULL;
}

gboolean ab_inputs_advance(AbInputs *inputs, GError **error) {
    Source *source = find_earliest(inputs);
    return !source || advance_source(inputs, source, error);
}

void ab_record_report(const AbRecord *record, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_utf8_make_valid(message, -1);
    g_printerr("animblend: at %.3f s: %s\n", (double)record->time_us / G_USEC_PER_SEC, text);
}
