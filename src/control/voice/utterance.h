/* One request of a voice, from its command to its last event. A frame is a sample of each channel,
 * and frames are numbered from the start of the sound. */
#pragma once

#include "animblend/control/voice.h"
#include "animblend/greta/request.h"

typedef struct {
    gint64 serial;
    guint64 turn;
    char *id, *text;

    gboolean accepted;
    AbEnding ending;
    const char *detail; /* of the ending: static, or `fault` */
    char *fault;
    gboolean told_accepted, told_started;

    int rate, channels;          /* 0 before the first piece */
    GQueue waiting;              /* of GBytes that the renderers have yet to be given */
    GQueue given;                /* of GBytes that they have, until they have sounded */
    gint64 given_from, given_to; /* the frames in those */
    gboolean is_whole;           /* no more samples will come */
    gint64 fed_us;               /* when a piece last came, or it was last not free to play */
    gint64 ready_us;             /* when enough of a stream should have come to go on with */

    /* The sound runs without a break from frame `run_from`, and frame f sounds at
     * (f + offset) / rate seconds. */
    gboolean running;
    gint64 run_from, offset;

    GArray *mouths; /* of AbMouth */
    GArray *words;  /* of AbTimedWord, or NULL */
    guint next_word;
} AbUtterance;

AbUtterance *ab_utterance_new(const AbSpeechNotice *asked, guint64 turn, gint64 time_us);
void ab_utterance_free(AbUtterance *utterance);

void ab_utterance_add(AbUtterance *utterance, gint64 time_us, const AbSpeechNotice *piece);

/* Only the first ending counts. It takes effect at the next report. */
void ab_utterance_end(AbUtterance *utterance, AbEnding ending, const char *detail);

static inline gboolean ab_utterance_is_open(const AbUtterance *utterance) {
    return utterance->ending == AB_ENDING_NONE;
}

/* Whether any of it has sounded, or is about to. */
static inline gboolean ab_utterance_has_begun(const AbUtterance *utterance) {
    return utterance->told_started || utterance->running;
}

/* For the one whose turn it is, in each tick: gives the renderers what is nearly due. */
void ab_utterance_play(AbUtterance *utterance, const AbBinding *binding);

/* Takes back what has not sounded, to be played later. Allocates. */
void ab_utterance_pause(AbUtterance *utterance, const AbBinding *binding);

/* Raises the events that are owed. TRUE once the last has been. */
gboolean ab_utterance_report(AbUtterance *utterance, const AbBinding *binding);

/* See ab_voice_retell(). */
void ab_utterance_retell(const AbUtterance *utterance, const AbCharacterView *character,
                         gint64 time_us, AbSpeechTeller tell, gpointer data);

/* FALSE unless it is sounding. */
gboolean ab_utterance_mouth(const AbUtterance *utterance, gint64 time_us, AbMouth *mouth);

/* How much has sounded. */
gint64 ab_utterance_heard_us(const AbUtterance *utterance, gint64 time_us);
