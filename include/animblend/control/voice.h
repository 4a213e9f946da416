/* A character's speech from any source but GRETA: a queue of requests, whose sound and mouths the
 * host supplies. It takes turns with GRETA's requests, and tells the character when either speaks.
 */
#pragma once

#include "animblend/control/controller.h"
#include "animblend/speech/mouth.h"

/* A stream that has run dry for this long fails. */
#define AB_STREAM_TIMEOUT_S 10

#define AB_MAX_SAID_BYTES 32768

typedef struct AbVoice AbVoice;

extern const AbControllerClass AB_VOICE_CONTROLLER;

/* What a character's <voice> says; the class's settings. */
typedef struct {
    GStrv command; /* NULL without the element */
    gint64 timeout_us;
} AbVoiceSettings;

typedef enum {
    AB_SPEECH_ASKED,    /* a request takes its turn: `id`, and `text` if known */
    AB_SPEECH_ACCEPTED, /* its command has been answered, so its events may follow... */
    AB_SPEECH_REFUSED,  /* ...or it has been refused, and there will be none */
    AB_SPEECH_PIECE,    /* more of its samples, mouths or words */
    AB_SPEECH_FAILED,   /* with the cause as `text` */
} AbSpeechNoticeKind;

/* An input of the engine. All is borrowed, and NULL where it does not apply. */
typedef struct {
    AbSpeechNoticeKind kind;
    gint64 serial; /* the host's number for the request */
    const char *id;
    const char *text;

    int rate, channels; /* the same in every piece */
    GBytes *samples;    /* whole frames, as in AbAudio */
    GBytes *mouths;     /* of AbMouth, going on from the last */
    GArray *words;      /* of AbTimedWord: all of them, once */
    gboolean is_last;   /* no more samples will come, though mouths may */
} AbSpeechNotice;

/* For whoever made a piece: releases its samples, mouths and words. */
void ab_speech_notice_clear(AbSpeechNotice *notice);

/* Only AB_SPEECH_ASKED can be refused, when too many requests wait. Notices of a request that has
 * ended are ignored. */
gboolean ab_voice_notify(AbVoice *voice, gint64 time_us, const AbSpeechNotice *notice,
                         GError **error);

/* The rest take any character. */

/* Whether the request with that serial has yet to end. */
gboolean ab_voice_is_open(const AbCharacterView *character, gint64 serial);

typedef void (*AbSpeechTeller)(const AbCharacterView *character, const AbSpeechNotice *notice,
                               gpointer data);

/* Gives the notices from which another scene, given them in the tick at `time_us`, would play what
 * is left of the open requests. TRUE if they are paused. */
gboolean ab_voice_retell(const AbCharacterView *character, gint64 time_us, AbSpeechTeller tell,
                         gpointer data);

/* Sets the mouth as of the last step. FALSE unless a request of this controller's is sounding. */
gboolean ab_voice_mouth(const AbCharacterView *character, AbMouth *mouth);

/* Whether an open request has that id, be it this controller's or GRETA's. */
gboolean ab_character_has_request(const AbCharacterView *character, const char *id);

/* Refuses a caller's id that an open request has. */
gboolean ab_character_check_request_id(const AbCharacterView *character, const char *id,
                                       GError **error);

/* For GRETA's side of the queue: see AbSessionListener. */
guint64 ab_voice_first_turn(const AbCharacterView *character);
void ab_voice_cut(const AbCharacterView *character, guint64 turn, const char *detail);
