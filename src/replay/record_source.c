#include "replay/record_source.h"

#include <string.h>

#include "animblend/link/thrift.h"

/* Frames from files are sent this early. Lips that come just in time would be held back for audio,
 * which these files do not have. */
#define FRAME_LEAD_US (500 * G_TIME_SPAN_MILLISECOND)

AbRecordSource *ab_record_source_new_recording(const char *path, GBytes *bytes) {
    AbRecordSource *source = g_new(AbRecordSource, 1);
    *source = (AbRecordSource){.path = g_strdup(path), .bytes = bytes ? g_bytes_ref(bytes) : NULL};
    return source;
}

AbRecordSource *ab_record_source_load_frames(const char *path, AbFileRequest *request,
                                             GError **error) {
    AbMpeg4File *file = ab_mpeg4_file_load(path, error);
    if (!file) {
        return NULL;
    }
    request->first_number = MIN(request->first_number, file->frames[0].number);
    if (!request->id) {
        /* GRETA's ids are the request's name, "_" and a counter. */
        g_autofree char *name = g_filename_display_basename(path);
        request->id = g_strdup_printf("%.*s_1", (int)(strrchr(name, '.') - name), name);
    }
    AbRecordSource *source = g_new(AbRecordSource, 1);
    *source = (AbRecordSource){.path = g_strdup(path), .file = file, .request = request};
    return source;
}

void ab_record_source_free(AbRecordSource *source) {
    g_free(source->path);
    g_clear_pointer(&source->bytes, g_bytes_unref);
    ab_recording_free(source->recording);
    ab_recorded_scene_free(source->scene);
    g_clear_pointer(&source->file, ab_mpeg4_file_free);
    g_clear_pointer(&source->frame_record.bytes, g_bytes_unref);
    g_free(source);
}

static gint64 frame_due_us(const AbRecordSource *source, const AbMpeg4Frame *frame) {
    return (frame->number - source->request->first_number) * AB_MPEG4_FRAME_US;
}

gint64 ab_record_source_frames_end_us(const AbRecordSource *source) {
    return frame_due_us(source, &source->file->frames[source->file->frame_count - 1]);
}

/* Makes the record in which GRETA would have sent a file's next frame. */
static const AbRecord *read_frame(AbRecordSource *source) {
    g_clear_pointer(&source->frame_record.bytes, g_bytes_unref);
    if (source->next_frame == source->file->frame_count) {
        return NULL;
    }
    AbMpeg4Frame *frame = &source->file->frames[source->next_frame++];
    gint64 time_us = MAX(frame_due_us(source, frame) - FRAME_LEAD_US, 0);
    const AbGretaMessage message = {
        .stream = source->file->is_face ? AB_GRETA_FAP : AB_GRETA_BAP,
        .type = source->file->is_face ? "FAPFrames" : "BAPFrames",
        .id = source->request->id,
        .time =
            (source->request->first_number * AB_MPEG4_FRAME_US + time_us) / G_TIME_SPAN_MILLISECOND,
        .frame_count = 1,
        .frames = frame,
        .first_frame = -1,
        .last_frame = -1,
    };
    source->frame_record = (AbRecord){time_us, (int)message.stream, source->request->character,
                                      ab_thrift_encode_message(&message)};
    return &source->frame_record;
}

static void follow_scene(AbRecordSource *source, const char *member) {
    AbRecordedScene *scene = source->head ? ab_recorded_scene_read(source->head, member) : NULL;
    if (scene) {
        ab_recorded_scene_free(source->scene);
        source->scene = scene;
    }
}

gboolean ab_record_source_advance(AbRecordSource *source, GError **error) {
    GError *cause = NULL;
    source->head = source->file ? read_frame(source) : ab_recording_next(source->recording, &cause);
    if (cause) {
        g_propagate_error(error, cause);
    }
    follow_scene(source, AB_RECORDED_RELOAD);
    return cause == NULL;
}

gboolean ab_record_source_rewind(AbRecordSource *source, GError **error) {
    source->head = NULL;
    source->next_frame = 0;
    g_clear_pointer(&source->scene, ab_recorded_scene_free);
    if (!source->file) {
        ab_recording_free(source->recording);
        source->recording = source->bytes
                                ? ab_recording_open_bytes(source->bytes, source->path, error)
                                : ab_recording_open(source->path, error);
    }
    if (!(source->file || source->recording) || !ab_record_source_advance(source, error)) {
        return FALSE;
    }
    follow_scene(source, AB_RECORDED_START);
    return TRUE;
}
