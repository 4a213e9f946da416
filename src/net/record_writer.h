/* One recording's file, written on a thread of its own so that a slow disk delays nothing. */
#pragma once

#include <json-glib/json-glib.h>

#include "animblend/net/recording.h"

typedef struct AbRecordWriter AbRecordWriter;

/* Takes the place of what is there, as ab_file_claim() does. Only its owner may read the file; in
 * a set-group-ID folder, its group too. A name that ends in ".gz" is compressed. */
AbRecordWriter *ab_record_writer_open(const char *path, GError **error);

/* Writes what is still queued, and frees the writer. FALSE if anything was lost. */
gboolean ab_record_writer_close(AbRecordWriter *writer, gint64 time_us);

/* Queues a copy. If the disk is full or cannot keep up, the recording stops with one warning. */
void ab_record_writer_add(AbRecordWriter *writer, const AbRecord *record);

const char *ab_record_writer_path(const AbRecordWriter *writer);
gboolean ab_record_writer_has_failed(AbRecordWriter *writer);

/* Adds members to the object that is open in `json`. */
void ab_record_writer_describe(AbRecordWriter *writer, JsonBuilder *json);
