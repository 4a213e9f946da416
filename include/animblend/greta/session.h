/* All that passes between one character and GRETA, short of poses: the clock, the frames waiting
 * to be played, speech, and requests. Like the rest of the engine it is handed its times. */
#pragma once

#include "animblend/greta/notice.h"
#include "animblend/greta/playhead.h"
#include "animblend/greta/settings.h"
#include "animblend/greta/track.h"

/* Per track: 20 minutes. Frames further ahead than that are dropped too. */
#define AB_MAX_QUEUED_FRAMES 30000

typedef struct AbGretaSession AbGretaSession;

/* As in control/listener.h. None may be NULL. */
typedef struct {
    void (*event)(const char *name, const char *id, const char *state, const char *detail,
                  gint64 time_us, gpointer data);
    void (*audio)(const char *id, gint64 start_us, int rate, int channels, GBytes *samples,
                  gpointer data);
    void (*audio_cancelled)(const char *id, gint64 time_us, gpointer data);
    void (*order)(const AbGretaOrder *order, gpointer data);

    /* The character's other speech, with which GRETA's requests take turns. */
    guint64 (*first_other_turn)(gpointer data); /* that is still open, or AB_NO_TURN */
    gboolean (*is_other_id)(const char *id, gpointer data);
    /* Interrupts what has begun, and what has a turn before `turn`. */
    void (*cut_others)(guint64 turn, const char *detail, gpointer data);
    gpointer data;
} AbSessionListener;

/* What the players work from. They take frames from the tracks as the playheads reach them. */
typedef struct {
    AbFrameTrack tracks[AB_FRAME_TRACKS];

    /* The face must keep to the sound at once; the body eases into the same delay. */
    AbPlayhead body, face;

    /* Set when a source has left the face, or only the lips, as they should not stay. The player
     * clears them. */
    gboolean face_abandoned, lips_abandoned;
    gboolean expression_abandoned; /* the rest of the face, while the lips go on */
} AbFramePlayback;

/* An exact session has no clock and no limits: see ab_greta_driver_receive(). */
AbGretaSession *ab_greta_session_new(AbGretaTiming timing, gboolean exact,
                                     const AbSessionListener *listener);

/* Ends open requests as interrupted. */
void ab_greta_session_free(AbGretaSession *session, gint64 time_us);

void ab_greta_session_set_timing(AbGretaSession *session, AbGretaTiming timing);
AbFramePlayback *ab_greta_session_playback(AbGretaSession *session);

void ab_greta_session_receive(AbGretaSession *session, gint64 time_us,
                              const AbGretaMessage *message);
gboolean ab_greta_session_notify(AbGretaSession *session, gint64 time_us,
                                 const AbGretaNotice *notice, GError **error);

/* Moves the playheads to a tick, and gives that tick's events and audio. Never allocates. */
void ab_greta_session_step(AbGretaSession *session, gint64 time_us);

/* Interrupts every request, and drops what is left of them. */
void ab_greta_session_stop(AbGretaSession *session, gint64 time_us);

/* The body parts that requests are holding. */
AbPartSet ab_greta_session_active_parts(const AbGretaSession *session);

/* Whether a request is being played. */
gboolean ab_greta_session_is_playing(const AbGretaSession *session);

/* For an exact session: from its first frame to its last, over all of GRETA's runs. */
gint64 ab_greta_session_exact_length_us(const AbGretaSession *session);

/* --- Taking turns with other speech --- */

/* A place in the queue, after every request so far. */
guint64 ab_greta_session_take_turn(AbGretaSession *session);

/* Whether speech with that turn must wait, since GRETA is speaking or is to speak first. */
gboolean ab_greta_session_speaks_before(const AbGretaSession *session, guint64 turn);

/* Whether an open request has that id. */
gboolean ab_greta_session_has_id(const AbGretaSession *session, const char *id);

/* Whether its speech is sounding; if so, sets how loudly, with 1 for an ordinary vowel. */
gboolean ab_greta_session_is_speaking(const AbGretaSession *session, gint64 time_us,
                                      float *loudness);

/* --- Status --- */

/* TRUE while nothing can happen without new input. */
gboolean ab_greta_session_is_quiet(const AbGretaSession *session);

/* Of AbGretaNotice: those that would bring a new session to the same connections. */
GArray *ab_greta_session_list_connections(const AbGretaSession *session);

/* Adds members to the object that is open in `json`. */
void ab_greta_session_describe(const AbGretaSession *session, gint64 time_us, JsonBuilder *json);
