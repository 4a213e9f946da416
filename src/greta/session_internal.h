/* A session's state, and what each of its files does for the others. */
#pragma once

#include "animblend/base/warning.h"
#include "animblend/greta/session.h"
#include "greta/clock.h"

/* Nothing marks an end, so a track that has been silent for this long has ended. */
#define AB_SILENCE_US (5 * AB_MPEG4_FRAME_US)

/* GRETA rounds times down to frames, and its producers start a frame or two apart. */
#define AB_SLACK_US (2 * AB_MPEG4_FRAME_US)

/* A body frame is sent just after it is due, and is needed one frame before, to interpolate
 * towards. That leaves about 30 ms for jitter. */
#define AB_PLAIN_DELAY_US (2 * AB_MPEG4_FRAME_US)

/* What comes later than this is joined part of the way through. */
#define AB_MAX_DELAY_US (2 * G_USEC_PER_SEC)

#define AB_HORIZON_US ((gint64)AB_MAX_QUEUED_FRAMES * AB_MPEG4_FRAME_US)

typedef struct {
    int open_streams;
    int senders[AB_GRETA_AUDIO + 1]; /* those of them that are known to be of each stream */
    gint64 joined_us;                /* when the last of those opened or closed */
    gint64 closed_us;                /* when the last of them closed, or AB_NEVER */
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
} AbSounds;

typedef struct {
    gint64 frames, late_frames, dropped_frames;
    gint64 clips, dropped_clips;
    gint64 clock_jumps;
} AbSessionCounters;

/* An exact session lays GRETA's runs end to end. */
typedef struct {
    gint64 shift;                       /* added to this run's frame numbers */
    gint64 first, last;                 /* of all frames, once shifted */
    gint64 latest_ms;                   /* this run's highest reading of its clock... */
    gint64 last_ms[AB_GRETA_AUDIO + 1]; /* ...and each stream's last */
} AbRuns;

struct AbGretaSession {
    AbGretaTiming timing;
    gboolean exact;
    AbSessionListener listener;

    AbGretaClock clock;
    AbFramePlayback playback;
    AbPresence presence;
    AbCommandPort port;
    AbSounds sounds;

    GPtrArray *requests; /* oldest first. Ended ones stay a while, to know their late frames */
    guint64 last_serial;
    guint64 last_turn;
    GArray *reading; /* of guint64: the turns of documents that the host is reading */
    AbRequest *idle; /* stands for GRETA's idle modules. It is not listed, and has no events */
    AbRuns runs;

    gboolean body_breaks;  /* at its next frame */
    gint64 muted_until_us; /* nameless expressions are taken for those of a stopped request */
    gint64 stopped_us;
    gboolean holds_expression; /* a request has left one on purpose */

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

/* Wants no more of those tracks of a request, and discards their frames from `from_at` on. */
void ab_session_drop(AbGretaSession *session, AbRequest *request, guint tracks, gint64 from_at);

/* Ends a request before its time. Nothing more of it is played, whatever GRETA goes on to send. */
void ab_session_cut(AbGretaSession *session, AbRequest *request, gint64 time_us, AbEnding ending,
                    const char *detail);

/* --- roster.c: which request a message belongs to. Those that find one may add one that began in
 * GRETA, and give NULL only if there are too many. --- */

AbRequest *ab_roster_add(AbGretaSession *session, gint64 time_us, const char *name, const char *id);
void ab_roster_prune(AbGretaSession *session, gint64 time_us);
AbRequest *ab_roster_find_named(AbGretaSession *session, gint64 time_us, const char *name,
                                gint64 counter, AbTrackKind kind, gint64 at);
AbRequest *ab_roster_find_unnamed(AbGretaSession *session, gint64 time_us, gint64 at);
AbRequest *ab_roster_find_speaker(AbGretaSession *session, gint64 time_us, const char *name,
                                  gint64 first_frame);

/* The request that a nameless expression is likely to be part of, or NULL. */
AbRequest *ab_roster_find_expresser(const AbGretaSession *session, gint64 time_us,
                                    const AbFaps *faps);

/* --- frames.c --- */

void ab_frames_receive(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message);

/* --- sounds.c --- */

void ab_sounds_receive(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message);

/* Gives the listener the clips whose turn is near, and cancels those that are dropped. */
void ab_sounds_step(AbGretaSession *session, gint64 time_us);

/* Raises `speech` for those that have begun. Ends are raised by ab_sounds_step(). */
void ab_sounds_report_starts(AbGretaSession *session, gint64 time_us);

/* Whether sounds.lag_us must be kept to. */
gboolean ab_sounds_are_scheduled(const AbGretaSession *session);

/* --- progress.c --- */

/* Starts and ends requests as the playheads and the timeouts say. */
void ab_progress_step(AbGretaSession *session, gint64 time_us);

/* Gives the events that are owed. */
void ab_progress_report(AbGretaSession *session, gint64 time_us);

/* --- verdict.c: `finished` means that it happened --- */

/* For a request of which nothing has come: why it has failed, or NULL while it may yet play. */
const char *ab_verdict_on_silence(const AbGretaSession *session, const AbRequest *request,
                                  gint64 time_us);

/* For a request that has run out: why it has failed all the same, or NULL. */
const char *ab_verdict_on_ending(const AbGretaSession *session, AbRequest *request);

/* --- commands.c --- */

gboolean ab_commands_notify(AbGretaSession *session, gint64 time_us, const AbGretaNotice *notice,
                            GError **error);

/* Why a request cannot be sent yet, or NULL. */
const char *ab_commands_hindrance(const AbGretaSession *session, const AbRequest *request,
                                  gint64 time_us);

/* Gives the orders that are owed. */
void ab_commands_dispatch(AbGretaSession *session, gint64 time_us);

/* --- runs.c --- */

/* Notes a message's reading of the clock, and any restart that it shows. */
void ab_runs_receive(AbGretaSession *session, const AbGretaMessage *message);

/* --- presence.c --- */

/* `stream` may be 0. */
void ab_presence_stream_opened(AbGretaSession *session, gint64 time_us, AbGretaStream stream);
void ab_presence_stream_closed(AbGretaSession *session, gint64 time_us, AbGretaStream stream);

/* Notes that GRETA is there, and reads its clock. */
void ab_presence_receive(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message);

void ab_presence_step(AbGretaSession *session, gint64 time_us);
gboolean ab_presence_is_quiet(const AbPresence *presence);
