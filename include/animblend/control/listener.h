/* What the engine tells its host. Everything passed is borrowed for the call. */
#pragma once

#include "animblend/control/character.h"
#include "animblend/greta/message.h"

typedef struct {
    const AbCharacterView *character; /* for an event of none, its id is 0 and its name "" */
    const char *name;                 /* such as "request" or "walk" */
    const char *id;
    const char *state;
    const char *detail; /* no string is NULL */
    gint64 time_us;     /* of the frame that shows it */
} AbEvent;

typedef struct {
    const AbCharacterView *character;
    const char *id;  /* the request's */
    gint64 start_us; /* when the first sample sounds */
    int rate;
    int channels;
    GBytes *samples; /* interleaved, signed 16-bit little-endian; take a reference to keep them */
} AbAudio;

typedef struct AbCued AbCued;

/* Any function may be NULL. All are called on the thread that is calling the scene, which they may
 * read but not change. */
typedef struct {
    /* Also called, with the same id, when a reload has changed its rig or layout. */
    void (*character_added)(const AbCharacterView *character, gpointer data);
    void (*character_removed)(const AbCharacterView *character, gpointer data);
    void (*event)(const AbEvent *event, gpointer data);
    void (*audio)(const AbAudio *audio, gpointer data);
    /* Request `id`'s audio falls silent at `time_us`, whether or not it has begun. */
    void (*audio_cancelled)(const AbCharacterView *character, const char *id, gint64 time_us,
                            gpointer data);
    void (*greta_order)(const AbCharacterView *character, const AbGretaOrder *order, gpointer data);
    gpointer data;
    /* A cue has run a line. Alone of these, it may change the scene as a host does after any
     * command, short of reloading it. */
    void (*cue_command)(const AbCued *cued, gpointer data);
} AbSceneListener;
