/* Files arriving frames under their tracks and requests. */
#include <string.h>

#include "animblend/greta/name.h"
#include "greta/session_internal.h"

/* Audio may come 230 ms after its start, and lips 80 ms before it. */
#define AUDIO_WAIT_US 350000

/* The first frames of any request may be this late, and are caught up with. */
#define USUAL_LATENESS_US 400000

/* What a message's id says. */
typedef struct {
    char *name; /* NULL if it names no request */
    gint64 counter;
} Label;

static gboolean is_clock_reading(const char *id) {
    return strchr(id, '.') && id[strspn(id, "0123456789.E")] == '\0';
}

static Label read_label(const char *id) {
    if (!*id || is_clock_reading(id) || g_str_has_prefix(id, "AU Interpolation")) {
        return (Label){NULL, AB_NO_COUNTER};
    }
    const char *mark = strrchr(id, '_');
    guint64 counter = 0;
    if (mark && g_ascii_string_to_unsigned(mark + 1, 10, 0, G_MAXINT64, &counter, NULL)) {
        return (Label){g_strndup(id, mark - id), (gint64)counter};
    }
    return (Label){g_strdup(id), AB_NO_COUNTER};
}

static AbTrackKind track_of(AbGretaStream stream, const AbMpeg4Frame *frame) {
    if (stream == AB_GRETA_BAP) {
        return AB_TRACK_BODY;
    }
    return ab_faps_are_speech(&frame->faps) ? AB_TRACK_LIPS : AB_TRACK_EXPRESSION;
}

/* Whether a request is under way that may have an expression of its own. */
static gboolean is_expression_expected(const AbGretaSession *session) {
    AB_FOR_EACH_REQUEST(request, session) {
        if (request->sent && ab_request_is_open(request) && !request->outline.only_speaks) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Sets the frame's request, if it has one. Returns FALSE if the frame is not wanted. */
static gboolean attribute(AbGretaSession *session, gint64 time_us, Label label, AbTrackKind kind,
                          AbQueuedFrame *frame) {
    if (label.name && ab_greta_name_is_hush(label.name)) {
        return FALSE;
    }
    if (label.name) {
        frame->request =
            ab_roster_find_named(session, time_us, label.name, label.counter, kind, frame->at);
    } else if (kind != AB_TRACK_EXPRESSION) {
        frame->request = ab_roster_find_unnamed(session, time_us, frame->at);
    } else if (ab_faps_exceed_blink(&frame->frame.faps)) {
        frame->request = ab_roster_find_expresser(session, time_us, &frame->frame.faps);
        return time_us >= session->muted_until_us || is_expression_expected(session);
    }
    return !frame->request || !(frame->request->dropped_tracks & AB_TRACK_BIT(kind));
}

static void note_arrival(const AbQueuedFrame *frame, gint64 time_us, AbTrackKind kind) {
    AbRequest *request = frame->request;
    if (!ab_request_is_heard(request) ||
        (kind == AB_TRACK_LIPS && !ab_request_has(request, AB_TRACK_LIPS))) {
        request->hold_until_us = time_us + AUDIO_WAIT_US;
    }
    request->heard_us = time_us;
    if (kind == AB_TRACK_LIPS && frame->at >= request->spans[kind].last_at) {
        request->lips_unfinished = frame->frame.faps.values[1] != 0;
    }
    ab_request_extend(request, kind, frame->at);
}

/* A request that begins well after its time is played late rather than skipped. */
static void note_effect(AbGretaSession *session, gint64 time_us, const AbQueuedFrame *frame,
                        AbTrackKind kind) {
    AbRequest *request = frame->request;
    gint64 late_us = time_us - session->clock.offset_us - frame->at;
    if (!request->has_effect && late_us > USUAL_LATENESS_US && late_us <= AB_MAX_DELAY_US &&
        !ab_greta_session_is_playing(session)) {
        request->delay_us = late_us + (kind == AB_TRACK_LIPS ? 0 : AB_PLAIN_DELAY_US);
    }
    request->has_effect = TRUE;
    request->least_late_us =
        MIN(request->least_late_us, time_us - ab_session_lag(session) - frame->at);
}

static gboolean has_room(AbGretaSession *session, gint64 time_us, const AbFrameTrack *track,
                         gint64 at) {
    gint64 ahead_us = at - (time_us - session->clock.offset_us);
    if (session->exact ||
        (ahead_us < AB_HORIZON_US && ab_frame_track_length(track) < AB_MAX_QUEUED_FRAMES)) {
        return TRUE;
    }
    session->counters.dropped_frames++;
    ab_warn_limited(&session->frame_warnings, time_us,
                    "dropped a frame from GRETA: the limit is %d frames waiting, or as many ahead "
                    "of its clock",
                    AB_MAX_QUEUED_FRAMES);
    return FALSE;
}

/* GRETA's labels alternate within one expression, so the start of a blink may have been played
 * under another. Its end must not be lost with the frame. */
static void refuse(AbGretaSession *session, gint64 time_us, AbFrameTrack *track,
                   AbQueuedFrame *frame) {
    if (!frame->request || frame->request->dropped_tracks == AB_TRACKS_ALL) {
        session->muted_until_us = time_us + AB_SILENCE_US;
    }
    if (track->kind == AB_TRACK_EXPRESSION && !is_expression_expected(session)) {
        ab_faps_undo_blink(&frame->frame.faps);
        ab_frame_track_add(track, frame);
    }
}

static void receive(AbGretaSession *session, gint64 time_us, Label label, AbTrackKind kind,
                    const AbMpeg4Frame *sent) {
    AbFrameTrack *track = &session->playback.tracks[kind];
    AbQueuedFrame frame = {
        ab_greta_clock_frame_at(&session->clock, sent->number + session->runs.shift),
        .frame = *sent};
    if (!has_room(session, time_us, track, frame.at) || !ab_frame_track_keep_news(track, &frame)) {
        return;
    }
    gboolean wanted = attribute(session, time_us, label, kind, &frame);
    if (frame.request) {
        note_arrival(&frame, time_us, kind);
    }
    if (!wanted) {
        refuse(session, time_us, track, &frame);
        return;
    }
    if (frame.request && ab_frame_sets_anything(sent, kind)) {
        note_effect(session, time_us, &frame, kind);
    } else if (frame.request == session->idle) {
        return; /* it would only break up the frames of a request */
    }
    if (kind == AB_TRACK_BODY && frame.request) {
        frame.request->kept_at = MAX(frame.request->kept_at, frame.at);
    }
    if (kind == AB_TRACK_BODY) {
        frame.breaks = session->body_breaks;
        session->body_breaks = FALSE;
    }
    session->counters.late_frames +=
        !session->exact && frame.at < time_us - ab_session_lag(session);
    ab_frame_track_add(track, &frame);
}

void ab_frames_receive(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message) {
    session->counters.frames += message->frame_count;
    Label label = read_label(message->id);
    for (int i = 0; i < message->frame_count; i++) {
        const AbMpeg4Frame *frame = &message->frames[i];
        receive(session, time_us, label, track_of(message->stream, frame), frame);
    }
    g_free(label.name);
}
