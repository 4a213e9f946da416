/* GRETA's comings and goings, and those of its clock. */
#include "greta/session_internal.h"

/* GRETA replaces a connection at once, which is no loss. */
#define GRACE_US 250000

/* Audio this recent may be the first word from a GRETA that has restarted. */
#define RECENT_US 500000

void ab_presence_stream_opened(AbGretaSession *session, gint64 time_us, AbGretaStream stream) {
    AbPresence *presence = &session->presence;
    presence->open_streams++;
    presence->senders[stream]++;
    presence->joined_us = time_us;
    presence->closed_us = AB_NEVER;
    presence->present = presence->reopened = TRUE;
}

void ab_presence_stream_closed(AbGretaSession *session, gint64 time_us, AbGretaStream stream) {
    AbPresence *presence = &session->presence;
    presence->senders[stream] = MAX(presence->senders[stream] - 1, 0);
    presence->joined_us = time_us;
    if (presence->open_streams > 0 && --presence->open_streams == 0) {
        presence->closed_us = time_us;
    }
}

static void abandon(AbGretaSession *session, AbRequest *request, gint64 time_us,
                    const char *detail) {
    ab_request_end(request, time_us, AB_ENDING_FAILED, detail);
    ab_session_drop(session, request, AB_TRACKS_SPEECH, AB_LONG_AGO);
}

static gboolean has_speech_left(const AbGretaSession *session, const AbRequest *request) {
    return request->audio_waiting > 0 ||
           request->spans[AB_TRACK_AUDIO].last_at > session->playback.face.at + AB_SILENCE_US;
}

static void let_go(AbGretaSession *session) {
    session->playback.face_abandoned = TRUE;
    session->holds_expression = FALSE;
    session->presence.draining = FALSE;
}

static void restart(AbGretaSession *session, gint64 time_us) {
    AB_FOR_EACH_REQUEST(request, session) {
        gboolean only_new_audio = ab_request_span(request).first_at == AB_NEVER &&
                                  request->heard_us > time_us - RECENT_US;
        if (ab_request_is_heard(request) && !only_new_audio) {
            abandon(session, request, time_us, "GRETA restarted");
            request->obsolete = TRUE;
        }
    }
    for (int kind = 0; kind < AB_FRAME_TRACKS; kind++) {
        ab_frame_track_discard(&session->playback.tracks[kind], NULL, AB_LONG_AGO);
    }
    let_go(session);
}

static void read_clock(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message) {
    AbPresence *presence = &session->presence;
    gint64 silent_ms = (time_us - session->clock.read_us + RECENT_US) / G_TIME_SPAN_MILLISECOND;
    AbClockChange change = ab_greta_clock_read(&session->clock, time_us, message->stream,
                                               message->time, ab_greta_session_is_playing(session));
    if (change == AB_CLOCK_WENT_BACK && (presence->reopened || message->time <= silent_ms)) {
        restart(session, time_us);
        presence->restarted = !presence->was_away;
    } else if (change != AB_CLOCK_STEADY) {
        presence->jumped = !presence->was_away;
    }
    if (change != AB_CLOCK_STEADY) {
        session->counters.clock_jumps++;
        session->body_breaks = TRUE;
    }
    presence->reopened = presence->was_away = FALSE;
}

void ab_presence_receive(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message) {
    session->presence.present = TRUE;
    if (session->exact) {
        ab_runs_receive(session, message);
    } else if (message->stream != AB_GRETA_AUDIO) {
        read_clock(session, time_us, message);
    }
}

/* What was delivered is played. Then speech whose lips will never come is cut. */
static void drain(AbGretaSession *session, gint64 time_us) {
    for (int kind = 0; kind < AB_FRAME_TRACKS; kind++) {
        if (ab_frame_track_length(&session->playback.tracks[kind]) > 0) {
            return;
        }
    }
    AB_FOR_EACH_REQUEST(request, session) {
        if (has_speech_left(session, request)) {
            abandon(session, request, time_us, "GRETA went away");
        }
    }
    let_go(session);
}

static void tell(const AbGretaSession *session, gint64 time_us, const char *state,
                 const char *detail) {
    session->listener.event("source", "greta", state, detail, time_us, session->listener.data);
}

static void report(AbGretaSession *session, gint64 time_us) {
    AbPresence *presence = &session->presence;
    if (presence->restarted && presence->told_present) {
        presence->told_present = FALSE;
        tell(session, time_us, "lost", "it restarted");
    }
    if (presence->present != presence->told_present) {
        presence->told_present = presence->present;
        tell(session, time_us, presence->present ? "connected" : "lost", "");
    }
    if (presence->jumped) {
        char detail[sizeof "its clock moved by -9223372036854775808 ms"];
        g_snprintf(detail, sizeof detail, "its clock moved by %+" G_GINT64_FORMAT " ms",
                   session->clock.jump_us / G_TIME_SPAN_MILLISECOND);
        tell(session, time_us, "jumped", detail);
    }
    presence->restarted = presence->jumped = FALSE;
}

void ab_presence_step(AbGretaSession *session, gint64 time_us) {
    AbPresence *presence = &session->presence;
    if (presence->told_present && time_us >= presence->closed_us + GRACE_US && !session->exact) {
        presence->closed_us = AB_NEVER;
        presence->present = FALSE;
        presence->was_away = presence->draining = TRUE;
    }
    report(session, time_us);
    if (presence->draining) {
        drain(session, time_us);
    }
}

gboolean ab_presence_is_quiet(const AbPresence *presence) {
    return presence->present == presence->told_present && presence->closed_us == AB_NEVER &&
           !presence->draining && !presence->restarted && !presence->jumped;
}

GArray *ab_greta_session_list_connections(const AbGretaSession *session) {
    GArray *notices = g_array_new(FALSE, FALSE, sizeof(AbGretaNotice));
    for (AbGretaStream stream = AB_GRETA_FAP; stream <= AB_GRETA_AUDIO; stream++) {
        const AbGretaNotice opened = {AB_NOTICE_STREAM_OPENED, .stream = stream};
        for (int i = 0; i < session->presence.senders[stream]; i++) {
            g_array_append_val(notices, opened);
        }
    }
    const AbGretaNotice up = {.kind = AB_NOTICE_COMMAND_UP};
    return g_array_append_vals(notices, &up, session->port.up);
}
