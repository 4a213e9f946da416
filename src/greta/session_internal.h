/* A session's state, and what each of its files does for the others. */
#pragma once

#include "animblend/base/warning.h"
#include "animblend/greta/session.h"
#include "greta/clock.h"

/* Nothing marks an end, so a track that has been silent for this long has ended. */
#define AB_SILENCE_US (5 * AB_MPEG4_FRAME_US)

/* GRETA rounds times down to frames, and its producers start a frame or two apart. */
#define AB_SLACK_US (2 * AB_MPEG4_FRAME_US)

#define AB_HORIZON_US ((gint64)AB_MAX_QUEUED_FRAMES * AB_MPEG4_FRAME_US)

typedef struct {
    int open_streams;
    gint64 closed_us; /* when the last of them closed, or AB_NEVER */
    gboolean present, told_present;
    gboolean reopened;  /* a stream has opened since the clock was last read */
    gboolean was_away;  /* it has been lost since then */
    gboolean draining;  /* it is lost, and the last of its frames are being played */
    gboolean restarted; /* not yet told; likewise `jumped` */
    gboolean jumped;
} AbPresence;

typedef struct {
    gboolean up;
    gboolean busy;      /* a command is unanswered */
    AbRequest *playing; /* whose it is; NULL for a hush */
    gboolean hush_wanted;
} AbCommandPort;

typedef struct {
    GQueue clips; /* waiting or sounding, in order of arrival */
    gsize bytes;
    gint64 lag_us;   /* that the clips scheduled so far are tied to */
    gint64 delay_us; /* the same, by the clock of that moment */
} AbVoice;

typedef struct {
    gint64 frames, late_frames, dropped_frames;
    gint64 clips, dropped_clips;
    gint64 clock_jumps;
} AbSessionCounters;

struct AbGretaSession {
    AbGretaTiming timing;
    gboolean exact;
    AbSessionListener listener;

    AbGretaClock clock;
    AbPlayback playback;
    AbPresence presence;
    AbCommandPort port;
    AbVoice voice;

    GPtrArray *requests; /* oldest first. Ended ones stay a while, to know their late frames */
    guint64 last_serial;

    gboolean body_breaks;  /* at its next frame */
    gint64 muted_until_us; /* nameless expressions are taken for those of a stopped request */

    AbSessionCounters counters;
    AbWarningLimit frame_warnings, audio_warnings;
};

// NOLINTBEGIN(bugprone-macro-parentheses): `request` is declared here
#define AB_FOR_EACH_REQUEST(request, session)                                                      \
    for (AbRequest **request##_place = (AbRequest **)(session)->requests->pdata, *request = NULL;  \
         (request = *request##_place); request##_place++)
// NOLINTEND(bugprone-macro-parentheses)

/* --- session.c --- */

/* Local time less the line time that should be on show. */
gint64 ab_session_lag(const AbGretaSession *session);

static inline gboolean ab_session_adapts(const AbGretaSession *session) {
    return session->timing.delay_us == AB_DELAY_ADAPTS && !session->exact;
}

/* Whether a request is being played. */
gboolean ab_session_is_playing(const AbGretaSession *session);

/* Wants no more of those tracks of a request, and discards their frames from `from_at` on. */
void ab_session_drop(AbGretaSession *session, AbRequest *request, guint tracks, gint64 from_at);

/* --- roster.c: which request a message belongs to. Those that find one may add one that began in
 * GRETA, and give NULL only if there are too many. --- */

AbRequest *ab_roster_add(AbGretaSession *session, gint64 time_us, const char *name);
void ab_roster_prune(AbGretaSession *session, gint64 time_us);
AbRequest *ab_roster_find_named(AbGretaSession *session, gint64 time_us, const char *name,
                                gint64 counter, AbTrackKind kind);
AbRequest *ab_roster_find_unnamed(AbGretaSession *session, gint64 time_us, gint64 at);
AbRequest *ab_roster_find_speaker(AbGretaSession *session, gint64 time_us, const char *name,
                                  gint64 first_frame);

/* The request that a nameless expression is likely to be part of, or NULL. */
AbRequest *ab_roster_find_expresser(const AbGretaSession *session);

/* --- frames.c --- */

void ab_frames_receive(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message);

/* --- voice.c --- */

void ab_voice_receive(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message);

/* Gives the listener the clips whose turn is near, and cancels those that are dropped. */
void ab_voice_step(AbGretaSession *session, gint64 time_us);

/* Whether voice.lag_us must be kept to. */
gboolean ab_voice_is_scheduled(const AbGretaSession *session);

/* --- progress.c --- */

/* Starts and ends requests as the playheads and the timeouts say. */
void ab_progress_step(AbGretaSession *session, gint64 time_us);

/* Gives the events that are owed. */
void ab_progress_report(AbGretaSession *session, gint64 time_us);

/* --- commands.c --- */

gboolean ab_commands_notify(AbGretaSession *session, gint64 time_us, const AbGretaNotice *notice,
                            GError **error);

/* Gives the orders that are owed. */
void ab_commands_dispatch(AbGretaSession *session, gint64 time_us);

/* --- presence.c --- */

void ab_presence_stream_opened(AbGretaSession *session);
void ab_presence_stream_closed(AbGretaSession *session, gint64 time_us);

/* Notes that GRETA is there, and reads its clock. */
void ab_presence_receive(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message);

void ab_presence_step(AbGretaSession *session, gint64 time_us);
gboolean ab_presence_is_quiet(const AbPresence *presence);
