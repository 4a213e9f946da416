/* When requests start and end. GRETA announces neither, so both are read from what it sends. */
#include "greta/session_internal.h"

static gint64 played_at(const AbGretaSession *session, AbTrackKind kind) {
    return kind == AB_TRACK_BODY ? session->playback.body.at : session->playback.face.at;
}

static gboolean is_playing(const AbRequest *request) {
    return request->started && ab_request_is_open(request);
}

static gboolean shows_only_face(const AbRequest *request) {
    return request->audio_count == 0 && !ab_request_has(request, AB_TRACK_BODY) &&
           !ab_request_has(request, AB_TRACK_LIPS);
}

/* The lips wait for audio that is likely to come, and so does the body if it has yet to move. */
static guint tracks_to_hold(const AbGretaSession *session, const AbRequest *request,
                            gint64 time_us) {
    AbContent content = request->outline.content;
    gboolean likely = ab_request_has(request, AB_TRACK_LIPS) || content == AB_CONTENT_SPEECH ||
                      (content == AB_CONTENT_UNKNOWN && request == session->port.playing);
    if (!ab_session_adapts(session) || !likely || request->audio_count > 0 ||
        time_us >= request->hold_until_us) {
        return 0;
    }
    return request->started ? AB_TRACK_BIT(AB_TRACK_LIPS) : AB_TRACKS_ALL;
}

static gboolean has_begun(const AbGretaSession *session, const AbRequest *request) {
    for (int kind = 0; kind < AB_TRACK_KINDS; kind++) {
        if (played_at(session, kind) >= request->spans[kind].first_at) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Whether all that has come of it was played at least `margin_us` ago. */
static gboolean has_run_out(const AbGretaSession *session, const AbRequest *request,
                            gint64 margin_us) {
    for (int kind = 0; kind < AB_TRACK_KINDS; kind++) {
        if (played_at(session, kind) < request->spans[kind].last_at + margin_us) {
            return FALSE;
        }
    }
    return request->audio_waiting == 0 && request->held_tracks == 0;
}

/* A blended request's body frames take the place of those under it, which resume after it. */
static gboolean is_covered(const AbGretaSession *session, const AbRequest *request) {
    gint64 last_at = request->spans[AB_TRACK_BODY].last_at;
    AB_FOR_EACH_REQUEST(later, session) {
        AbSpan cover = later->spans[AB_TRACK_BODY];
        if (later->serial > request->serial && later->outline.composition == AB_COMPOSITION_BLEND &&
            cover.first_at <= last_at + AB_SLACK_US &&
            session->playback.body.at < cover.last_at + AB_SILENCE_US) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Frames may pause between two expressions. */
static gboolean has_more_to_express(const AbGretaSession *session, const AbRequest *request) {
    const AbFmlOutline *outline = &request->outline;
    gint64 wait_us = (gint64)(outline->last_ms - outline->first_ms) * G_TIME_SPAN_MILLISECOND;
    return outline->content == AB_CONTENT_FACE &&
           session->playback.face.at < ab_request_span(request).first_at + wait_us;
}

static gboolean is_over(const AbGretaSession *session, const AbRequest *request, gint64 margin_us) {
    return has_run_out(session, request, margin_us) && !is_covered(session, request) &&
           !has_more_to_express(session, request);
}

/* For lips that stop short, unless another request's will take over. */
static void close_mouth(AbGretaSession *session, const AbRequest *request) {
    AB_FOR_EACH_REQUEST(later, session) {
        if (later->serial > request->serial && ab_request_is_open(later) &&
            (later->audio_count > 0 || ab_request_has(later, AB_TRACK_LIPS))) {
            return;
        }
    }
    session->playback.lips_abandoned |= ab_request_has(request, AB_TRACK_LIPS);
}

static void interrupt(AbGretaSession *session, AbRequest *request, gint64 time_us,
                      const char *detail) {
    ab_session_cut(session, request, time_us, AB_ENDING_INTERRUPTED, detail);
    close_mouth(session, request);
    session->playback.expression_abandoned |= !session->holds_expression;
}

/* A document without speech or movement replaces neither. */
static gboolean replaces(const AbRequest *request, const AbRequest *earlier) {
    return request->outline.composition == AB_COMPOSITION_REPLACE &&
           (!shows_only_face(request) || request->outline.content > AB_CONTENT_FACE ||
            (earlier->started && shows_only_face(earlier)));
}

/* Body frames come too late to show that more will follow, unless they reach past the start of a
 * request that leaves the body alone. */
static gboolean moves_on_under(const AbRequest *earlier, const AbRequest *request) {
    return !ab_request_has(request, AB_TRACK_BODY) &&
           earlier->spans[AB_TRACK_BODY].last_at > ab_request_span(request).first_at;
}

static void conclude(AbGretaSession *session, AbRequest *request, gint64 time_us) {
    const char *fault = ab_verdict_on_ending(session, request);
    ab_request_end(request, time_us, fault ? AB_ENDING_FAILED : AB_ENDING_FINISHED,
                   fault ? fault : "");
    gboolean spoke = request->audio_count > 0 || ab_request_has(request, AB_TRACK_LIPS);
    session->holds_expression |=
        request->outline.shifts || (!spoke && ab_request_has(request, AB_TRACK_EXPRESSION));
}

static void start(AbGretaSession *session, AbRequest *request, gint64 time_us) {
    request->started = TRUE;
    AB_FOR_EACH_REQUEST(earlier, session) {
        if (earlier->serial >= request->serial || !earlier->sent || !ab_request_is_open(earlier)) {
            continue;
        }
        gboolean replaced = replaces(request, earlier);
        if (earlier->started && !moves_on_under(earlier, request) &&
            is_over(session, earlier, replaced ? AB_SLACK_US : -AB_SLACK_US)) {
            conclude(session, earlier, time_us);
        } else if (replaced) {
            interrupt(session, earlier, time_us, "replaced");
        }
    }
}

/* Whether its lips ended well before its audio. */
static gboolean has_lost_its_lips(const AbGretaSession *session, const AbRequest *request) {
    gint64 at = MIN(session->playback.face.at, request->spans[AB_TRACK_AUDIO].last_at);
    return ab_request_has(request, AB_TRACK_LIPS) && request->audio_count == 1 &&
           at > request->spans[AB_TRACK_LIPS].last_at + AB_SILENCE_US;
}

/* The only sign that a document which we have not seen has replaced speech with a gesture. */
static gboolean is_replaced_unseen(const AbGretaSession *session, const AbRequest *request) {
    AB_FOR_EACH_REQUEST(later, session) {
        if (later->serial > request->serial && later->started && !ab_request_is_unique(later) &&
            later->spans[AB_TRACK_BODY].last_at > request->spans[AB_TRACK_LIPS].last_at) {
            return has_lost_its_lips(session, request) && !has_run_out(session, request, 0);
        }
    }
    return FALSE;
}

static gboolean is_any_playing(const AbGretaSession *session) {
    AB_FOR_EACH_REQUEST(request, session) {
        if (is_playing(request)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* GRETA delivers the audio before it replies, and slow synthesis may outlast the first gesture. */
static gboolean awaits_audio(const AbGretaSession *session, const AbRequest *request) {
    return request == session->port.playing && request->outline.content == AB_CONTENT_SPEECH &&
           request->audio_count == 0;
}

/* Whether an expression has been left on the face that nobody asked to be held. */
static gboolean leaves_expression(const AbGretaSession *session) {
    const AbFrameTrack *track = &session->playback.tracks[AB_TRACK_EXPRESSION];
    return !session->holds_expression && !is_any_playing(session) &&
           ab_frame_track_length(track) == 0;
}

static void finish(AbGretaSession *session, AbRequest *request, gint64 time_us) {
    conclude(session, request, time_us);
    if (request->lips_unfinished || has_lost_its_lips(session, request)) {
        close_mouth(session, request);
    }
    session->playback.expression_abandoned |= leaves_expression(session);
}

static void follow_unsent(AbGretaSession *session, AbRequest *request, gint64 time_us) {
    const char *hindrance = ab_commands_hindrance(session, request, time_us);
    if (!hindrance) {
        request->unhindered_us = time_us;
    } else if (time_us >= request->unhindered_us + session->timing.wait_timeout_us) {
        ab_request_end(request, time_us, AB_ENDING_FAILED, hindrance);
    }
}

static void follow_silent(AbGretaSession *session, AbRequest *request, gint64 time_us) {
    if (!request->commanded) {
        if (has_run_out(session, request, AB_SILENCE_US)) {
            ab_request_end(request, time_us, AB_ENDING_FINISHED, "");
            request->obsolete = TRUE;
        }
        return;
    }
    const char *fault = ab_verdict_on_silence(session, request, time_us);
    if (fault) {
        ab_request_end(request, time_us, AB_ENDING_FAILED, fault);
        ab_session_drop(session, request, AB_TRACKS_ALL, AB_LONG_AGO);
    }
}

/* A gaze may open with half a second of frames that set nothing. A failure has only two. */
static gboolean is_alive(const AbRequest *request) {
    AbSpan body = request->spans[AB_TRACK_BODY];
    return request->has_effect ||
           (request->commanded && !request->fault && body.last_at >= body.first_at + AB_SLACK_US);
}

static void follow(AbGretaSession *session, AbRequest *request, gint64 time_us) {
    request->held_tracks = tracks_to_hold(session, request, time_us);
    if (!request->sent) {
        follow_unsent(session, request, time_us);
    } else if (session->playback.face.at >= request->cut_at) {
        interrupt(session, request, time_us, "another request began to speak");
    } else if (!request->started && is_alive(request)) {
        if (!request->held_tracks && has_begun(session, request)) {
            start(session, request, time_us);
        }
    } else if (!request->has_effect) {
        follow_silent(session, request, time_us);
    } else if (is_replaced_unseen(session, request)) {
        interrupt(session, request, time_us, "replaced");
    } else if (is_over(session, request, AB_SILENCE_US) && !awaits_audio(session, request)) {
        finish(session, request, time_us);
    }
}

void ab_progress_step(AbGretaSession *session, gint64 time_us) {
    gboolean busy = FALSE;
    AB_FOR_EACH_REQUEST(request, session) {
        if (!ab_request_is_open(request)) {
            continue;
        }
        AbComposition composition = request->outline.composition;
        if (busy && !request->fault &&
            (composition == AB_COMPOSITION_APPEND || composition == AB_COMPOSITION_UNKNOWN)) {
            request->expected_us = MAX(request->expected_us, time_us); /* its turn is yet to come */
        }
        follow(session, request, time_us);
        busy |= is_playing(request) || (ab_request_is_open(request) && request->audio_count > 0);
    }
}

static void tell(const AbGretaSession *session, const AbRequest *request, gint64 time_us,
                 const char *state, const char *detail) {
    session->listener.event("request", request->id, state, detail, time_us, session->listener.data);
}

void ab_progress_report(AbGretaSession *session, gint64 time_us) {
    AB_FOR_EACH_REQUEST(request, session) {
        gboolean open = ab_request_is_open(request);
        if (!request->commanded && !request->has_effect) {
            request->told_ended = !open; /* so far it is only frames that set nothing */
            continue;
        }
        gboolean id_is_final = request->commanded || *request->name || request->started || !open;
        if (id_is_final && !request->told_accepted) {
            request->told_accepted = TRUE;
            tell(session, request, time_us, "accepted", request->commanded ? "" : "begun in GRETA");
        }
        if (request->started && !request->told_started) {
            request->told_started = TRUE;
            tell(session, request, time_us, "started", "");
        }
        if (!open && !request->told_ended) {
            request->told_ended = TRUE;
            tell(session, request, time_us, ab_ending_name(request->ending), request->detail);
        }
    }
}
