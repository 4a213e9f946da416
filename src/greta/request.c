#include "animblend/greta/request.h"

#define EMPTY_SPAN ((AbSpan){AB_NEVER, AB_LONG_AGO})

AbRequest *ab_request_new(guint64 serial, const char *name, gint64 time_us) {
    AbRequest *request = g_rc_box_new(AbRequest);
    *request = (AbRequest){
        .serial = serial,
        .name = g_strdup(name),
        .counter = AB_NO_COUNTER,
        .unhindered_us = time_us,
        .sent_at = AB_LONG_AGO,
        .expected_us = AB_NEVER,
        .heard_us = AB_LONG_AGO,
        .hold_until_us = AB_LONG_AGO,
        .cut_at = AB_NEVER,
        .kept_at = AB_LONG_AGO,
        .least_late_us = AB_NEVER,
        .audio_starts = g_array_new(FALSE, FALSE, sizeof(gint64)),
    };
    for (int kind = 0; kind < AB_TRACK_KINDS; kind++) {
        request->spans[kind] = EMPTY_SPAN;
    }
    return request;
}

AbRequest *ab_request_ref(AbRequest *request) {
    return request ? g_rc_box_acquire(request) : NULL;
}

static void clear(gpointer data) {
    AbRequest *request = data;
    g_free(request->id);
    g_free(request->name);
    g_free(request->fault);
    g_free(request->words);
    g_array_unref(request->audio_starts);
}

void ab_request_unref(AbRequest *request) {
    if (request) {
        g_rc_box_release_full(request, clear);
    }
}

void ab_request_end(AbRequest *request, gint64 time_us, AbEnding ending, const char *detail) {
    if (ab_request_is_open(request)) {
        request->ending = ending;
        request->detail = detail;
        request->ended_us = time_us;
        request->held_tracks = 0;
    }
}

static AbSpan join(AbSpan a, AbSpan b) {
    return (AbSpan){MIN(a.first_at, b.first_at), MAX(a.last_at, b.last_at)};
}

void ab_request_extend(AbRequest *request, AbTrackKind kind, gint64 at) {
    request->spans[kind] = join(request->spans[kind], (AbSpan){at, at});
}

AbSpan ab_request_span(const AbRequest *request) {
    AbSpan whole = EMPTY_SPAN;
    for (int kind = 0; kind < AB_TRACK_KINDS; kind++) {
        whole = join(whole, request->spans[kind]);
    }
    return whole;
}
