/* The host's side of speech that is not GRETA's: it reads sound, runs voices and finds the mouths,
 * and tells each character's voice controller. Every function is for the engine's thread. */
#pragma once

#include "animblend/control/command.h"
#include "animblend/net/queue.h"
#include "animblend/net/recorder.h"

/* Of the samples of all open requests together. */
#define AB_MAX_OPEN_SPEECH_BYTES (512 * AB_MIB)

typedef struct AbSpeechLink AbSpeechLink;

/* All borrowed. With a queue, the work is done on other threads, and nothing here waits but
 * ab_speech_link_free(). Without one it is done at once. The recorder may be NULL. */
AbSpeechLink *ab_speech_link_new(AbScene *scene, AbQueue *queue, AbRecorder *recorder);

/* Call it after ab_queue_close(). Answers that are still owed are given as errors. */
void ab_speech_link_free(AbSpeechLink *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbSpeechLink, ab_speech_link_free)

/* Whether the scene has left that command to the link. */
gboolean ab_speech_takes(const AbOutcome *outcome);

typedef struct {
    const AbCommand *command;
    const AbOutcome *outcome;
    gint64 time_us;
    gboolean remote; /* the sender is not on this machine */

    /* Called exactly once, possibly before serving returns: with the request's id, or else why the
     * command was refused. */
    void (*answer)(const char *id, const GError *error, gpointer data);
    gpointer data;
} AbSpeechCall;

void ab_speech_link_serve(AbSpeechLink *link, const AbSpeechCall *call);

/* For a link without a queue. FALSE if the command was refused, or its request has failed. */
gboolean ab_speech_link_serve_now(AbSpeechLink *link, gint64 time_us, const AbCommand *command,
                                  const AbOutcome *outcome, GError **error);

/* Abandons the work for requests that have ended. Call it after a tick in which any has. */
void ab_speech_link_sweep(AbSpeechLink *link);
