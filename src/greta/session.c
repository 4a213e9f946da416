#include "animblend/base/json.h"
#include "greta/session_internal.h"

AbGretaSession *ab_greta_session_new(AbGretaTiming timing, gboolean exact,
                                     const AbSessionListener *listener) {
    AbGretaSession *session = g_new0(AbGretaSession, 1);
    session->timing = timing;
    session->exact = exact;
    session->listener = *listener;
    session->presence.closed_us = AB_NEVER;
    session->stopped_us = AB_LONG_AGO;
    session->runs = (AbRuns){.first = G_MAXINT32, .last = G_MININT32};
    session->reading = g_array_new(FALSE, FALSE, sizeof(guint64));
    session->idle = ab_request_new(++session->last_serial, "", 0);
    session->requests = g_ptr_array_new_null_terminated(1, (GDestroyNotify)ab_request_unref, TRUE);
    for (int kind = 0; kind < AB_FRAME_TRACKS; kind++) {
        ab_frame_track_init(&session->playback.tracks[kind], kind);
    }
    return session;
}

static void interrupt_all(AbGretaSession *session, gint64 time_us, const char *detail) {
    AB_FOR_EACH_REQUEST(request, session) {
        ab_request_end(request, time_us, AB_ENDING_INTERRUPTED, detail);
        request->dropped_tracks = AB_TRACKS_ALL;
        request->parts = 0;
    }
    session->idle->parts = 0;
    session->holds_expression = FALSE;
    for (int kind = 0; kind < AB_FRAME_TRACKS; kind++) {
        ab_frame_track_discard(&session->playback.tracks[kind], NULL, AB_LONG_AGO);
    }
    ab_sounds_step(session, time_us);
    ab_progress_report(session, time_us);
    ab_commands_dispatch(session, time_us);
}

void ab_greta_session_free(AbGretaSession *session, gint64 time_us) {
    ab_request_unref(session->port.playing);
    session->port = (AbCommandPort){0};
    interrupt_all(session, time_us, "the character was removed");
    for (int kind = 0; kind < AB_FRAME_TRACKS; kind++) {
        ab_frame_track_clear(&session->playback.tracks[kind]);
    }
    g_ptr_array_unref(session->requests);
    g_array_unref(session->reading);
    ab_request_unref(session->idle);
    g_free(session);
}

void ab_greta_session_set_timing(AbGretaSession *session, AbGretaTiming timing) {
    session->timing = timing;
}

AbFramePlayback *ab_greta_session_playback(AbGretaSession *session) {
    return &session->playback;
}

void ab_greta_session_receive(AbGretaSession *session, gint64 time_us,
                              const AbGretaMessage *message) {
    ab_roster_prune(session, time_us);
    ab_presence_receive(session, time_us, message);
    if (message->stream == AB_GRETA_AUDIO) {
        ab_sounds_receive(session, time_us, message);
    } else {
        ab_frames_receive(session, time_us, message);
    }
}

gboolean ab_greta_session_notify(AbGretaSession *session, gint64 time_us,
                                 const AbGretaNotice *notice, GError **error) {
    if (notice->kind != AB_NOTICE_READING) { /* whose time means nothing */
        ab_roster_prune(session, time_us);
    }
    if (notice->kind == AB_NOTICE_STREAM_OPENED) {
        ab_presence_stream_opened(session, time_us, notice->stream);
    } else if (notice->kind == AB_NOTICE_STREAM_CLOSED) {
        ab_presence_stream_closed(session, time_us, notice->stream);
    } else {
        return ab_commands_notify(session, time_us, notice, error);
    }
    return TRUE;
}

/* A delay that a request has needed is kept until it ends. */
static gint64 needed_delay(const AbGretaSession *session) {
    gint64 delay_us = AB_PLAIN_DELAY_US;
    AB_FOR_EACH_REQUEST(request, session) {
        if (ab_request_is_open(request)) {
            gboolean spoke = ab_request_has(request, AB_TRACK_AUDIO);
            delay_us = MAX(delay_us, spoke ? session->sounds.delay_us : request->delay_us);
        }
    }
    return delay_us;
}

gint64 ab_session_lag(const AbGretaSession *session) {
    if (ab_sounds_are_scheduled(session)) {
        return session->sounds.lag_us;
    }
    gint64 delay_us = session->exact ? 0 : session->timing.delay_us;
    if (ab_session_adapts(session)) {
        delay_us = needed_delay(session);
    }
    return session->clock.offset_us + delay_us;
}

gboolean ab_greta_session_is_playing(const AbGretaSession *session) {
    AB_FOR_EACH_REQUEST(request, session) {
        if (request->started && ab_request_is_open(request)) {
            return TRUE;
        }
    }
    return ab_sounds_are_scheduled(session);
}

void ab_session_drop(AbGretaSession *session, AbRequest *request, guint tracks, gint64 from_at) {
    request->dropped_tracks |= tracks;
    for (int kind = 0; kind < AB_FRAME_TRACKS && !session->exact; kind++) {
        if (tracks & AB_TRACK_BIT(kind)) {
            ab_frame_track_discard(&session->playback.tracks[kind], request, from_at);
        }
    }
}

void ab_session_cut(AbGretaSession *session, AbRequest *request, gint64 time_us, AbEnding ending,
                    const char *detail) {
    ab_request_end(request, time_us, ending, detail);
    if (session->exact) {
        request->dropped_tracks |= AB_TRACKS_SPEECH;
        return;
    }
    ab_session_drop(session, request, AB_TRACKS_ALL & ~AB_TRACK_BIT(AB_TRACK_BODY), AB_LONG_AGO);
    /* The body frames that are about to be played lead up to those of the next request. */
    request->kept_at = MIN(request->kept_at, session->playback.body.at + AB_SLACK_US);
    ab_session_drop(session, request, AB_TRACK_BIT(AB_TRACK_BODY), request->kept_at + 1);
    session->muted_until_us = time_us + AB_SILENCE_US;
}

/* Makes this tick show the earliest frame, if there is one yet. */
static void lock_exactly(AbGretaSession *session, gint64 time_us) {
    gint64 first_at = AB_NEVER;
    for (int kind = 0; kind < AB_FRAME_TRACKS; kind++) {
        const AbQueuedFrame *first = ab_frame_track_peek(&session->playback.tracks[kind]);
        first_at = first ? MIN(first_at, first->at) : first_at;
    }
    if (first_at != AB_NEVER) {
        session->clock.offset_us = time_us - first_at;
        session->clock.locked = TRUE;
    }
}

/* A playhead with nothing in motion can leap unseen. */
static void move(AbPlayhead *playhead, gint64 time_us, gint64 lag_us, gint64 taken_at,
                 gboolean at_once) {
    ab_playhead_advance(playhead, time_us, lag_us);
    if (at_once || playhead->at >= taken_at + AB_SLACK_US) {
        ab_playhead_leap(playhead, lag_us);
    }
}

static void move_playheads(AbGretaSession *session, gint64 time_us) {
    AbFramePlayback *playback = &session->playback;
    const AbFrameTrack *tracks = playback->tracks;
    gboolean speaking = ab_sounds_are_scheduled(session);
    gint64 lag_us = ab_session_lag(session);
    move(&playback->body, time_us, lag_us, tracks[AB_TRACK_BODY].taken_at, session->exact);
    move(&playback->face, time_us, lag_us,
         MAX(tracks[AB_TRACK_EXPRESSION].taken_at, tracks[AB_TRACK_LIPS].taken_at),
         session->exact || speaking);
}

void ab_greta_session_step(AbGretaSession *session, gint64 time_us) {
    if (session->exact && !session->clock.locked) {
        lock_exactly(session, time_us);
    }
    ab_presence_step(session, time_us);
    ab_sounds_step(session, time_us);
    move_playheads(session, time_us);
    ab_progress_step(session, time_us);
    ab_sounds_step(session, time_us); /* what has just been interrupted falls silent in this tick */
    ab_progress_report(session, time_us);
    ab_sounds_report_starts(session, time_us);
    ab_commands_dispatch(session, time_us);
}

/* Whether its body frames are still being played, which they may be after its end. */
static gboolean is_moving(const AbGretaSession *session, const AbRequest *request) {
    return session->playback.body.at < request->kept_at + AB_SILENCE_US;
}

static gboolean is_running_in_greta(const AbGretaSession *session, const AbRequest *request) {
    return request->sent &&
           (ab_request_is_open(request) ||
            session->playback.body.at < request->spans[AB_TRACK_BODY].last_at + AB_SILENCE_US);
}

void ab_greta_session_stop(AbGretaSession *session, gint64 time_us) {
    AB_FOR_EACH_REQUEST(request, session) {
        if (is_running_in_greta(session, request)) {
            session->port.hush_wanted = TRUE;
            session->muted_until_us = time_us + AB_SILENCE_US;
        }
    }
    session->stopped_us = time_us;
    interrupt_all(session, time_us, "stopped");
}

AbPartSet ab_greta_session_active_parts(const AbGretaSession *session) {
    AbPartSet parts = is_moving(session, session->idle) ? session->idle->parts : 0;
    AB_FOR_EACH_REQUEST(request, session) {
        if (ab_request_is_open(request) || is_moving(session, request)) {
            parts |= request->parts;
        }
    }
    return parts;
}

static int count_queued_frames(const AbGretaSession *session) {
    int count = 0;
    for (int kind = 0; kind < AB_FRAME_TRACKS; kind++) {
        count += ab_frame_track_length(&session->playback.tracks[kind]);
    }
    return count;
}

gboolean ab_greta_session_is_quiet(const AbGretaSession *session) {
    AB_FOR_EACH_REQUEST(request, session) {
        if (!request->told_ended || is_moving(session, request)) {
            return FALSE;
        }
    }
    return ab_presence_is_quiet(&session->presence) && session->sounds.clips.length == 0 &&
           count_queued_frames(session) == 0 && !is_moving(session, session->idle);
}

static void describe_requests(const AbGretaSession *session, JsonBuilder *json) {
    ab_json_begin_array(json, "requests");
    AB_FOR_EACH_REQUEST(request, session) {
        if (ab_request_is_open(request) && (request->commanded || request->has_effect)) {
            const char *before_start = request->sent ? "sent" : "waiting";
            json_builder_begin_object(json);
            ab_json_add_string(json, "id", request->id);
            ab_json_add_string(json, "state", request->started ? "playing" : before_start);
            json_builder_end_object(json);
        }
    }
    json_builder_end_array(json);
}

void ab_greta_session_describe(const AbGretaSession *session, gint64 time_us, JsonBuilder *json) {
    const AbSessionCounters *counters = &session->counters;
    double delay_us = ab_session_lag(session) - session->clock.offset_us;
    ab_json_add_boolean(json, "connected", session->presence.present);
    ab_json_add_boolean(json, "command_connected", session->port.up);
    ab_json_add_double(json, "delay", delay_us / G_USEC_PER_SEC);
    if (counters->frames > 0) {
        double age_us = MAX(time_us - session->clock.read_us, 0);
        ab_json_add_double(json, "last_frame_age", age_us / G_USEC_PER_SEC);
    }
    ab_json_add_int(json, "frames", counters->frames);
    ab_json_add_int(json, "queued_frames", count_queued_frames(session));
    ab_json_add_int(json, "late_frames", counters->late_frames);
    ab_json_add_int(json, "dropped_frames", counters->dropped_frames);
    ab_json_add_int(json, "audio_clips", counters->clips);
    ab_json_add_int(json, "dropped_audio_clips", counters->dropped_clips);
    ab_json_add_int(json, "clock_jumps", counters->clock_jumps);
    describe_requests(session, json);
}
