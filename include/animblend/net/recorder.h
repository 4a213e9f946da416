/* Writes a recording on a thread of its own, so that a slow disk delays nothing. */
#pragma once

#include "animblend/greta/notice.h"
#include "animblend/net/recording.h"
#include "animblend/scene/config.h"

typedef struct AbRecorder AbRecorder;

/* A name that ends in ".gz" is compressed. A recording that is already at `path` is moved to
 * "PATH.1", or the first such name that is free. */
AbRecorder *ab_recorder_open(const char *path, GError **error);

/* Writes what is still queued, and closes the file. */
void ab_recorder_free(AbRecorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbRecorder, ab_recorder_free)

/* The functions below are for the engine's thread, and do nothing if `recorder` is NULL. */

/* Queues a copy. Call it just before the input goes to the engine, with the same time. If the disk
 * is full or cannot keep up, the recording stops with one warning. */
void ab_recorder_add(AbRecorder *recorder, gint64 time_us, int channel, int character,
                     const void *data, gsize size);

/* A notice for a character's GRETA driver. */
void ab_recorder_add_notice(AbRecorder *recorder, gint64 time_us, int character,
                            const AbGretaNotice *notice);

/* A call of ab_scene_reload(). The whole configuration is kept, since its file may change again. */
void ab_recorder_add_reload(AbRecorder *recorder, gint64 time_us, const AbConfig *config);

/* Adds the member "recording" to the object that is open in `json`. */
void ab_recorder_describe(AbRecorder *recorder, JsonBuilder *json);
