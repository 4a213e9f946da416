/* One FML or BML document on its way through GRETA, whoever sent it.
 *
 * Two clocks are in use. Local time is the engine's. Line time is that of GRETA's frames, made
 * continuous across its restarts and jumps; names that end in `_at` are on the line. */
#pragma once

#include "animblend/greta/ending.h"
#include "animblend/greta/fml.h"
#include "animblend/rig/part.h"

/* Far enough from the ends of the range to add durations to. */
#define AB_LONG_AGO (G_MININT64 / 4)
#define AB_NEVER (G_MAXINT64 / 4)

#define AB_NOTE_BYTES 96
#define AB_NO_TURN G_MAXUINT64
#define AB_NO_COUNTER (-1)

/* GRETA's producers, each of which keeps its own order. */
typedef enum {
    AB_TRACK_BODY,
    AB_TRACK_EXPRESSION,
    AB_TRACK_LIPS,
    AB_TRACK_AUDIO,
    AB_TRACK_KINDS,
} AbTrackKind;

#define AB_FRAME_TRACKS AB_TRACK_AUDIO
#define AB_TRACK_BIT(kind) (1U << (kind))
#define AB_TRACKS_ALL (AB_TRACK_BIT(AB_TRACK_KINDS) - 1)
#define AB_TRACKS_SPEECH (AB_TRACK_BIT(AB_TRACK_LIPS) | AB_TRACK_BIT(AB_TRACK_AUDIO))

/* Empty while first_at is AB_NEVER. */
typedef struct {
    gint64 first_at, last_at;
} AbSpan;

typedef struct {
    guint64 serial;         /* from 1, in order of creation */
    guint64 turn;           /* its place in the queue that it shares with other speech */
    char *id;               /* for events; no other open request has it */
    char *name;             /* "" until known */
    gint64 counter;         /* that follows the name in its frames' ids */
    gboolean keeps_counter; /* two messages running have borne it */
    AbFmlOutline outline;
    char *words; /* or NULL */

    gboolean has_document; /* the host is keeping one for it */
    gboolean sent;
    gboolean awaits_senders;
    gboolean commanded; /* through the command port, rather than begun inside GRETA */
    gboolean started;
    gboolean obsolete; /* it belongs to an earlier run of GRETA */
    AbEnding ending;
    const char *detail; /* of the ending: static, `fault` or `note` */
    char *fault;        /* what went wrong with its command, or NULL */
    char note[AB_NOTE_BYTES];
    gboolean told_accepted, told_started, told_ended;

    gint64 unhindered_us; /* when it was made, or GRETA was last connected as it needs */
    gint64 sent_at;
    gint64 expected_us;   /* since when GRETA should be playing it; AB_NEVER before its reply */
    gint64 heard_us;      /* when something of it last arrived */
    gint64 hold_until_us; /* the longest that its frames wait for its audio */
    gint64 ended_us;

    AbSpan spans[AB_TRACK_KINDS]; /* of frames received, and of audio scheduled */
    gint64 cut_at;                /* where another's speech takes over, or AB_NEVER */
    gint64 kept_at;               /* of the last body frame that was wanted */

    /* GRETA sends frames that set nothing even for a request that has failed. */
    gboolean has_effect;   /* audio has come, or a frame that sets something */
    gint64 least_late_us;  /* of those frames, by the time at which each was to be shown */
    gint64 delay_us;       /* that it needs because it began late, or 0 */
    gint64 lost_speech_us; /* at the start of audio that came too late to be waited for */
    gboolean unreadable;   /* its audio was not sound */

    int audio_count;
    int audio_waiting; /* how many of those are not yet scheduled */
    gint64 audio_heard_us;
    gint64 audio_first_frame, audio_last_frame; /* of the latest, as GRETA numbers them */
    GArray *audio_starts;                       /* of gint64: the first frame of each */

    guint held_tracks;        /* whose frames must wait */
    guint dropped_tracks;     /* of which nothing more is wanted */
    gboolean lips_unfinished; /* the last of its lip frames so far is part of a word */
    AbPartSet parts;          /* that its frames have set so far */
} AbRequest;

AbRequest *ab_request_new(guint64 serial, const char *name, gint64 time_us);

/* Both take NULL. */
AbRequest *ab_request_ref(AbRequest *request);
void ab_request_unref(AbRequest *request);

/* Only the first ending counts. */
void ab_request_end(AbRequest *request, gint64 time_us, AbEnding ending, const char *detail);

/* Widens a track's span to include `at`. */
void ab_request_extend(AbRequest *request, AbTrackKind kind, gint64 at);

/* The span of all its tracks. */
AbSpan ab_request_span(const AbRequest *request);

static inline gboolean ab_request_is_open(const AbRequest *request) {
    return request->ending == AB_ENDING_NONE;
}

static inline gboolean ab_request_has(const AbRequest *request, AbTrackKind kind) {
    return request->spans[kind].first_at != AB_NEVER;
}

/* Whether any frame or audio of it has arrived. */
static inline gboolean ab_request_is_heard(const AbRequest *request) {
    return request->heard_us != AB_LONG_AGO;
}

/* Whether its name was made for it, which is so when its document has been seen. */
static inline gboolean ab_request_is_unique(const AbRequest *request) {
    return request->outline.content != AB_CONTENT_UNKNOWN;
}
