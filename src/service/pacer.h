/* Runs the engine's thread on the real clock: ticks when they are due, and queued inputs between
 * them. Each input's time lies after every tick that has passed and not after the next, so a
 * recording of the inputs replays exactly. */
#pragma once

#include "animblend/net/queue.h"
#include "animblend/scene/scene.h"

typedef struct AbPacer AbPacer;

typedef struct {
    void (*tick)(gint64 tick, gpointer data);
    /* Hears of ticks that are being left out, before anything later happens. There may be none. */
    void (*skip)(gint64 first, gint64 count, gpointer data);
    /* Whether anything takes the frames. If not, a quiet scene is left alone until its next input.
     */
    gboolean (*is_watched)(gpointer data);
    gpointer data;
} AbPacerHandler;

/* Runs tick 0 at once. It then works while the default GMainContext runs, which must be the one
 * that the queue wakes. */
AbPacer *ab_pacer_new(const AbScene *scene, AbQueue *queue, const AbPacerHandler *handler,
                      GError **error);
void ab_pacer_free(AbPacer *pacer);

/* Adds the member "ticks" to the object that is open in `json`. */
void ab_pacer_describe(const AbPacer *pacer, JsonBuilder *json);
