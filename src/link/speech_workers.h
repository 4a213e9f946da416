/* The threads that do speech jobs, and the way back to the engine's thread. */
#pragma once

#include "animblend/net/queue.h"
#include "link/speech_job.h"

typedef struct AbSpeechWorkers AbSpeechWorkers;

/* On the engine's thread, in order for each job: AB_SPEECH_ACCEPTED or AB_SPEECH_REFUSED, then
 * pieces, and perhaps AB_SPEECH_FAILED. */
typedef void (*AbSpeechResult)(const AbSpeechNotice *notice, gint64 time_us, gpointer data);

/* Without a queue there are no threads, and results come during the calls below, with no time. */
AbSpeechWorkers *ab_speech_workers_new(AbQueue *queue, AbSpeechResult result, gpointer data);

/* Cancel the jobs and close the queue first. */
void ab_speech_workers_free(AbSpeechWorkers *workers);

/* `runs_program` keeps it from holding up those that do not. */
void ab_speech_workers_start(AbSpeechWorkers *workers, AbSpeechJob *job, gint64 serial,
                             gboolean runs_program);

/* As ab_speech_job_feed(). */
void ab_speech_workers_feed(AbSpeechWorkers *workers, AbSpeechJob *job, gint64 serial,
                            GBytes *samples);
