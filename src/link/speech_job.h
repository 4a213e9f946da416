/* The slow work for one request of speech: getting its sound, and then finding its mouths a slice
 * at a time, so that a long sound delays neither its own start nor another's. Counted. */
#pragma once

#include "animblend/control/voice.h"
#include "animblend/import/sound.h"
#include "link/voice_program.h"

/* A file's bytes, or where they are. */
typedef struct {
    GBytes *bytes;
    char *path;
} AbFileSource;

/* Where a request's sound comes from: `sound`, else `program` saying `text`, else a stream. */
typedef struct {
    AbFileSource sound, timings;
    GStrv folders; /* see confined_file.h */
    AbVoiceProgram program;
    char *text;
    int rate, channels; /* of a stream */
} AbSpeechSource;

typedef struct AbSpeechJob AbSpeechJob;

/* Takes what `source` holds. */
AbSpeechJob *ab_speech_job_new(const AbSpeechSource *source);
AbSpeechJob *ab_speech_job_ref(AbSpeechJob *job);
void ab_speech_job_unref(AbSpeechJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbSpeechJob, ab_speech_job_unref)

/* Any thread. The work that is under way ends soon, and no more is done. */
void ab_speech_job_cancel(AbSpeechJob *job);

/* Any thread: gives a stream whole frames, or with NULL its end. TRUE if that has woken the job, so
 * that somebody must call ab_speech_job_work(). */
gboolean ab_speech_job_feed(AbSpeechJob *job, GBytes *samples);

/* These block, and are for one thread at a time, in this order. */

/* Reads the files that the command named. An error refuses the command. */
gboolean ab_speech_job_read(AbSpeechJob *job, GError **error);

/* Runs the voice, decodes the sound and parses the timings. An error fails the request. */
gboolean ab_speech_job_prepare(AbSpeechJob *job, GError **error);

/* Analyses the next slice, and fills in a piece for ab_speech_notice_clear(). FALSE if there is
 * none, and the job then sleeps until it is fed; or with an error, which fails the request. */
gboolean ab_speech_job_work(AbSpeechJob *job, AbSpeechNotice *piece, GError **error);
