/* GRETA replies alike whether or not a request played, so failure is read from what is missing. */
#include "greta/session_internal.h"

/* How long after an exception to give up on frames. */
#define FAULT_TIMEOUT_US G_USEC_PER_SEC

/* Speech that has lost more than this has lost words. */
#define MAX_LOST_SPEECH_US 400000

static const char *explain_silence(AbContent content) {
    switch (content) {
    case AB_CONTENT_NOTHING:
        return "the document has nothing that GRETA plays; see `animblend check`";
    case AB_CONTENT_FACE:
        return "GRETA replied but the face did not change. Likely causes: a type is not in its "
               "lexicon, the face already looks so, or it cannot read the file (check spool and "
               "remote-spool)";
    default:
        return "GRETA replied but played nothing. Likely causes: it cannot read the file (check "
               "spool and remote-spool), a type is not in its lexicon, or its FAP, BAP and audio "
               "senders are not connected here";
    }
}

const char *ab_verdict_on_silence(const AbGretaSession *session, const AbRequest *request,
                                  gint64 time_us) {
    gint64 timeout_us = session->timing.start_timeout_us;
    gint64 due_us = request->expected_us + request->outline.first_ms * G_TIME_SPAN_MILLISECOND;
    gint64 silent_us = time_us - MAX(due_us, request->heard_us);
    if (request->fault && silent_us >= MIN(timeout_us, FAULT_TIMEOUT_US)) {
        return request->fault;
    }
    return silent_us >= timeout_us ? explain_silence(request->outline.content) : NULL;
}

/* Without audio to say how long it should be, frames that end with the connection were cut. */
static gboolean ended_with_connection(const AbGretaSession *session, const AbRequest *request) {
    return request->has_document && request->audio_count == 0 &&
           ABS(session->presence.closed_us - request->heard_us) < AB_SLACK_US;
}

static gboolean lacks_its_speech(const AbGretaSession *session, const AbRequest *request) {
    return request->outline.content == AB_CONTENT_SPEECH && request->audio_count == 0 &&
           (session->timing.streams & AB_STREAM_BIT(AB_GRETA_AUDIO));
}

static const char *note_seconds(AbRequest *request, const char *before, gint64 length_us,
                                const char *after) {
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(seconds, sizeof seconds, "%.1f", (double)length_us / G_USEC_PER_SEC);
    g_snprintf(request->note, sizeof request->note, "%s %s s %s", before, seconds, after);
    return request->note;
}

const char *ab_verdict_on_ending(const AbGretaSession *session, AbRequest *request) {
    if (ended_with_connection(session, request)) {
        return "GRETA went away";
    }
    if (!request->has_effect) {
        return explain_silence(request->outline.content);
    }
    if (lacks_its_speech(session, request)) {
        return request->fault ? request->fault
                              : "its speech was not heard: no audio came from GRETA. Is its audio "
                                "sender connected here, and has it a voice?";
    }
    if (request->unreadable) {
        return "its speech was not heard: GRETA's audio is not a sound file that can be read";
    }
    if (request->lost_speech_us > MAX_LOST_SPEECH_US) {
        return note_seconds(request, "its audio came late, and the first", request->lost_speech_us,
                            "were not heard");
    }
    if (request->audio_count == 0 && request->least_late_us > AB_SILENCE_US && !session->exact) {
        return note_seconds(request, "its frames came", request->least_late_us,
                            "too late to be played");
    }
    return NULL;
}
