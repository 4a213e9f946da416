/* One input that gives records: a recording, or a .bap or .fap file. */
#pragma once

#include "animblend/mpeg4/file.h"
#include "animblend/net/recorded_scene.h"
#include "animblend/net/recording.h"

/* The request that all .bap and .fap files form together. */
typedef struct {
    int character;
    char *character_name; /* or NULL */
    gint64 first_number;
    char *id;
} AbFileRequest;

typedef struct {
    char *path;
    const AbRecord *head; /* NULL at the end */

    GBytes *bytes; /* of a recording that is not on disk */
    AbRecording *recording;
    AbRecordedScene *scene; /* that the head belongs to; or NULL */

    AbMpeg4File *file;
    const AbFileRequest *request;
    int next_frame;
    AbRecord frame_record;
} AbRecordSource;

/* Neither has a head until it is rewound. `bytes` may be NULL. */
AbRecordSource *ab_record_source_new_recording(const char *path, GBytes *bytes);
AbRecordSource *ab_record_source_load_frames(const char *path, AbFileRequest *request,
                                             GError **error);
void ab_record_source_free(AbRecordSource *source);

gboolean ab_record_source_rewind(AbRecordSource *source, GError **error);
gboolean ab_record_source_advance(AbRecordSource *source, GError **error);

/* When the last frame of a .bap or .fap file shows. */
gint64 ab_record_source_frames_end_us(const AbRecordSource *source);
