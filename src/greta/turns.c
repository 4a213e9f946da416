/* GRETA's requests share a queue, and their ids, with the character's other speech. */
#include "greta/session_internal.h"

/* Other speech waits this long for a request to end after its sound, but not for a long gesture. */
#define MAX_TAIL_US 500000

guint64 ab_greta_session_take_turn(AbGretaSession *session) {
    return ++session->last_turn;
}

static gboolean has_yet_to_speak(const AbGretaSession *session, const AbRequest *request) {
    if (request->audio_count > 0) {
        return session->playback.face.at < request->spans[AB_TRACK_AUDIO].last_at + MAX_TAIL_US;
    }
    return request->outline.content == AB_CONTENT_SPEECH ||
           ab_request_has(request, AB_TRACK_LIPS) ||
           (request->commanded && !ab_request_is_unique(request) && !request->started);
}

gboolean ab_greta_session_speaks_before(const AbGretaSession *session, guint64 turn) {
    AB_FOR_EACH_REQUEST(request, session) {
        if (request->turn < turn && ab_request_is_open(request) &&
            has_yet_to_speak(session, request)) {
            return TRUE;
        }
    }
    return session->sounds.clips.length > 0 ||
           (session->reading->len > 0 && g_array_index(session->reading, guint64, 0) < turn);
}

gboolean ab_greta_session_has_id(const AbGretaSession *session, const char *id) {
    AB_FOR_EACH_REQUEST(request, session) {
        if (ab_request_is_open(request) && g_strcmp0(request->id, id) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}
