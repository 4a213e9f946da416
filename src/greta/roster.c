/* Ties what GRETA sends to requests. It gives only a name, which need not be unique, and often
 * not even that. */
#include <string.h>

#include "animblend/base/limits.h"
#include "animblend/greta/name.h"
#include "greta/session_internal.h"

enum {
    MAX_ENDED = 64,
    MAX_REQUESTS = MAX_ENDED + 2 * AB_MAX_WAITING_REQUESTS,
};

/* After this long, a name that was not made for one request stands for a new one. */
#define NAME_MEMORY_US (2 * G_USEC_PER_SEC)

/* The clips of one document are sent together. */
#define AUDIO_BATCH_US 100000

/* Audio may follow the first frames of its request by this long. */
#define AUDIO_LAG_US G_USEC_PER_SEC

/* What GRETA appends to stopped speech this soon was on its way before the stop. */
#define STOP_ECHO_US G_USEC_PER_SEC

/* How well a message fits a request. */
typedef enum {
    FIT_NONE,
    FIT_POSSIBLE,
    FIT_LIKELY,
    FIT_AWAITED,
    FIT_TIMELY,
    FIT_CERTAIN,
} Fit;

typedef struct {
    AbRequest *request;
    Fit fit;
} Match;

/* Of equals the newest wins, but those that await their first message take turns. */
static void consider(Match *best, AbRequest *request, Fit fit) {
    if (fit > best->fit || (fit == best->fit && fit != FIT_NONE && fit != FIT_AWAITED)) {
        *best = (Match){request, fit};
    }
}

static gboolean is_id_taken(const AbGretaSession *session, const char *id) {
    return ab_greta_session_has_id(session, id) ||
           session->listener.is_other_id(id, session->listener.data);
}

/* Adds ".2", ".3"... to an id that an open request has. */
static void give_id(const AbGretaSession *session, AbRequest *request, const char *wanted) {
    g_clear_pointer(&request->id, g_free);
    wanted = *wanted ? wanted : "unnamed";
    char *id = g_strdup(wanted);
    /* To an exact session, all requests are open at once. */
    for (int number = 2; !session->exact && is_id_taken(session, id); number++) {
        g_free(id);
        id = g_strdup_printf("%s.%d", wanted, number);
    }
    request->id = id;
}

AbRequest *ab_roster_add(AbGretaSession *session, gint64 time_us, const char *name,
                         const char *id) {
    if (session->requests->len >= MAX_REQUESTS && !session->exact) {
        return NULL;
    }
    AbRequest *request = ab_request_new(++session->last_serial, name, time_us);
    request->turn = ab_greta_session_take_turn(session);
    give_id(session, request, id ? id : name);
    g_ptr_array_add(session->requests, request);
    return request;
}

static AbRequest *add_foreign(AbGretaSession *session, gint64 time_us, const char *name) {
    AbRequest *request = ab_roster_add(session, time_us, name, NULL);
    if (request) {
        request->sent = TRUE;
        request->expected_us = time_us;
    }
    return request;
}

static gboolean is_forgettable(const AbGretaSession *session, const AbRequest *request,
                               gint64 time_us) {
    gint64 last_at = ab_request_span(request).last_at;
    if (request->audio_count > 0) {
        last_at = MAX(last_at, ab_greta_clock_frame_at(&session->clock, request->audio_last_frame));
    }
    gint64 last_us = MAX(request->ended_us, request->heard_us);
    return !ab_request_is_unique(request) &&
           time_us > MAX(last_us, last_at + session->clock.offset_us) + NAME_MEMORY_US;
}

void ab_roster_prune(AbGretaSession *session, gint64 time_us) {
    int ended = 0;
    for (guint i = session->requests->len; i-- > 0;) {
        const AbRequest *request = g_ptr_array_index(session->requests, i);
        if (request->told_ended && !request->has_document && request != session->port.playing &&
            (!request->sent || is_forgettable(session, request, time_us) || ++ended > MAX_ENDED)) {
            g_ptr_array_remove_index(session->requests, i);
        }
    }
}

static gboolean is_in_greta(const AbRequest *request) {
    return request->sent && !request->obsolete;
}

/* Whether a frame is at the start of audio of the request's whose frames have yet to come. */
static gboolean begins_its_audio(const AbGretaSession *session, const AbRequest *request,
                                 gint64 at) {
    for (guint i = request->counter == AB_NO_COUNTER ? 0 : 1; i < request->audio_starts->len; i++) {
        gint64 frame = g_array_index(request->audio_starts, gint64, i);
        if (ABS(at - ab_greta_clock_frame_at(&session->clock, frame)) <= AB_SILENCE_US) {
            return TRUE;
        }
    }
    return FALSE;
}

static Fit fit_named(const AbGretaSession *session, const AbRequest *request, gint64 counter,
                     AbTrackKind kind, gint64 at) {
    gboolean same = request->counter == counter && ab_request_is_heard(request);
    gboolean uncounted = request->counter == AB_NO_COUNTER;
    if (ab_request_is_unique(request)) {
        return FIT_CERTAIN;
    }
    if (!same && begins_its_audio(session, request, at)) {
        return FIT_TIMELY;
    }
    if (ab_request_is_open(request)) {
        if (same || uncounted) {
            return same ? FIT_CERTAIN : FIT_AWAITED;
        }
        /* GRETA counts requests, so this is the same document played again. */
        return request->keeps_counter && ab_request_has(request, kind) ? FIT_NONE : FIT_LIKELY;
    }
    if (request->dropped_tracks && same && counter != AB_NO_COUNTER) {
        return FIT_CERTAIN;
    }
    return same || (request->dropped_tracks && uncounted) ? FIT_POSSIBLE : FIT_NONE;
}

AbRequest *ab_roster_find_named(AbGretaSession *session, gint64 time_us, const char *name,
                                gint64 counter, AbTrackKind kind, gint64 at) {
    Match best = {0};
    AB_FOR_EACH_REQUEST(request, session) {
        if (is_in_greta(request) && strcmp(request->name, name) == 0) {
            consider(&best, request, fit_named(session, request, counter, kind, at));
        }
    }
    if (!best.request && ab_greta_name_is_idle(name)) {
        return session->idle;
    }
    AbRequest *request = best.request ? best.request : add_foreign(session, time_us, name);
    if (request) {
        request->keeps_counter = request->counter == counter;
        request->counter = counter;
    }
    return request;
}

/* Pulled frames have no name, and go by their time. */
static Fit fit_unnamed(const AbGretaSession *session, const AbRequest *request, gint64 at) {
    gboolean open = ab_request_is_open(request);
    if (!ab_request_is_heard(request)) {
        gboolean takes_over = open && request->expected_us != AB_NEVER &&
                              request->outline.composition != AB_COMPOSITION_APPEND;
        if (at < request->sent_at - AB_SLACK_US || !(open || request == session->port.playing)) {
            return FIT_NONE;
        }
        return takes_over ? FIT_LIKELY : FIT_POSSIBLE;
    }
    AbSpan span = ab_request_span(request);
    if (request->audio_count > 0) {
        gint64 audio_at = ab_greta_clock_frame_at(&session->clock, request->audio_first_frame);
        span = (AbSpan){MIN(span.first_at, audio_at), MAX(span.last_at, audio_at)};
    }
    gboolean begun = at >= span.first_at - AB_SLACK_US;
    return begun && (open || at <= span.last_at + AB_SILENCE_US) ? FIT_LIKELY : FIT_NONE;
}

AbRequest *ab_roster_find_unnamed(AbGretaSession *session, gint64 time_us, gint64 at) {
    Match best = {0};
    AB_FOR_EACH_REQUEST(request, session) {
        if (is_in_greta(request)) {
            consider(&best, request, fit_unnamed(session, request, at));
        }
    }
    return best.request ? best.request : add_foreign(session, time_us, "");
}

static Fit fit_speaker(const AbGretaSession *session, const AbRequest *request, gint64 time_us,
                       gint64 first_frame) {
    /* GRETA delivers the audio before it replies. */
    if (ab_request_is_unique(request) || request == session->port.playing) {
        return FIT_CERTAIN;
    }
    if (request->audio_count == 0) {
        if (ab_request_is_open(request)) {
            return FIT_AWAITED;
        }
        return request->dropped_tracks && time_us < request->heard_us + AUDIO_LAG_US ? FIT_POSSIBLE
                                                                                     : FIT_NONE;
    }
    gboolean repeats = first_frame == request->audio_first_frame;
    gboolean follows = !session->exact && time_us < request->audio_heard_us + AUDIO_BATCH_US &&
                       first_frame >= request->audio_last_frame;
    return repeats ? FIT_CERTAIN : (follows ? FIT_LIKELY : FIT_NONE);
}

static gboolean continues_stopped_speech(const AbGretaSession *session, gint64 time_us,
                                         const char *name, gint64 first_frame) {
    gint64 at = ab_greta_clock_frame_at(&session->clock, first_frame);
    if (time_us > session->stopped_us + STOP_ECHO_US || at < time_us - session->clock.offset_us) {
        return FALSE;
    }
    AB_FOR_EACH_REQUEST(request, session) {
        if (request->ended_us >= session->stopped_us && request->audio_count > 0 &&
            ABS(first_frame - request->audio_last_frame) * AB_MPEG4_FRAME_US <= AB_SLACK_US &&
            request->dropped_tracks && strcmp(request->name, name) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

static AbRequest *add_speaker(AbGretaSession *session, gint64 time_us, const char *name,
                              gint64 first_frame) {
    gboolean stopped = continues_stopped_speech(session, time_us, name, first_frame);
    AbRequest *request = add_foreign(session, time_us, name);
    if (request && stopped) {
        ab_session_cut(session, request, time_us, AB_ENDING_INTERRUPTED, "stopped");
    }
    return request;
}

AbRequest *ab_roster_find_speaker(AbGretaSession *session, gint64 time_us, const char *name,
                                  gint64 first_frame) {
    Match best = {0};
    AB_FOR_EACH_REQUEST(request, session) {
        if (!is_in_greta(request)) {
            continue;
        }
        gboolean awaits = ab_request_is_open(request) && request->audio_count == 0;
        if (strcmp(request->name, name) == 0) {
            consider(&best, request, fit_speaker(session, request, time_us, first_frame));
        } else if (awaits && !request->started && (!*request->name || !*name)) {
            consider(&best, request, FIT_POSSIBLE);
        }
    }
    if (best.request && !*best.request->name) {
        g_free(best.request->name);
        best.request->name = g_strdup(name);
        if (!best.request->told_accepted) {
            give_id(session, best.request, name);
        }
    }
    return best.request ? best.request : add_speaker(session, time_us, name, first_frame);
}

/* GRETA's blinks set much of the face to what it already is, and its idle modules move the eyes.
 * Neither shows that a request has begun. */
static gboolean could_be_of(const AbGretaSession *session, const AbRequest *request, gint64 time_us,
                            const AbFaps *faps) {
    gboolean idles = time_us < session->idle->heard_us + NAME_MEMORY_US;
    return (ab_faps_moved_parts(faps) & AB_PART_BIT(AB_PART_MOUTH)) ||
           (!idles && (request->has_effect || ab_faps_turn_eyes(faps)));
}

AbRequest *ab_roster_find_expresser(const AbGretaSession *session, gint64 time_us,
                                    const AbFaps *faps) {
    AbRequest *newest = NULL;
    int count = 0;
    AB_FOR_EACH_REQUEST(request, session) {
        if (request->sent && ab_request_is_open(request)) {
            newest = request;
            count++;
        }
    }
    if (!newest || newest->outline.content == AB_CONTENT_SPEECH || newest->audio_count > 0 ||
        newest->outline.content == AB_CONTENT_NOTHING || ab_request_has(newest, AB_TRACK_LIPS) ||
        !could_be_of(session, newest, time_us, faps)) {
        return NULL;
    }
    gboolean alone = count == 1;
    if (newest->outline.content == AB_CONTENT_FACE) {
        return alone || newest->outline.composition != AB_COMPOSITION_APPEND ? newest : NULL;
    }
    gboolean due = ab_request_is_heard(newest) || (alone && newest->expected_us != AB_NEVER);
    return due && !ab_request_has(newest, AB_TRACK_BODY) ? newest : NULL;
}
