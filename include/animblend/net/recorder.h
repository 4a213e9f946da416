/* Writes a recording on a thread of its own, so that a slow disk delays nothing. */
#pragma once

#include <json-glib/json-glib.h>

#include "animblend/net/recording.h"

typedef struct AbRecorder AbRecorder;

/* Creates or replaces the file; a name that ends in ".gz" is compressed. */
AbRecorder *ab_recorder_open(const char *path, GError **error);

/* Writes what is still queued, and closes the file. */
void ab_recorder_free(AbRecorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbRecorder, ab_recorder_free)

/* The functions below are for the engine's thread, and do nothing if `recorder` is NULL. */

/* Queues a copy. Call it just before the input goes to the engine, with the same time. If the disk
 * is full or cannot keep up, the recording stops with one warning. */
void ab_recorder_add(AbRecorder *recorder, gint64 time_us, int channel, int character,
                     const void *data, gsize size);

/* Notes that ab_scene_reload() was called, and with which configuration file (NULL for none). */
void ab_recorder_add_reload(AbRecorder *recorder, gint64 time_us, const char *config_path);

/* Adds the member "recording" to the object that is open in `json`. */
void ab_recorder_describe(AbRecorder *recorder, JsonBuilder *json);
