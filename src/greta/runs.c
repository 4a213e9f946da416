/* An exact session places frames by their numbers alone, and a GRETA that restarts numbers them
 * from 0 again. So each run is moved to just after the one before. */
#include "greta/session_internal.h"

#define MS_PER_FRAME (AB_MPEG4_FRAME_US / G_TIME_SPAN_MILLISECOND)

/* One stream may be this far behind another, and audio behind its start. */
#define MAX_LATENESS_MS 3000

#define FRAMES_BETWEEN_RUNS AB_MPEG4_RATE

static gint64 read_clock_ms(const AbGretaMessage *message) {
    gint64 time = CLAMP(message->time, 0, (gint64)G_MAXINT32 * MS_PER_FRAME);
    return message->stream == AB_GRETA_AUDIO ? time * MS_PER_FRAME : time;
}

static void begin_run(AbGretaSession *session, gint64 clock_ms) {
    AbRuns *runs = &session->runs;
    gint64 last = runs->last;
    AB_FOR_EACH_REQUEST(request, session) {
        request->obsolete = TRUE;
        last = MAX(last, request->audio_last_frame);
    }
    *runs = (AbRuns){last + FRAMES_BETWEEN_RUNS - clock_ms / MS_PER_FRAME, runs->first, runs->last,
                     .latest_ms = 0};
}

void ab_runs_receive(AbGretaSession *session, const AbGretaMessage *message) {
    AbRuns *runs = &session->runs;
    gint64 clock_ms = read_clock_ms(message);
    if (clock_ms + AB_SILENCE_US / G_TIME_SPAN_MILLISECOND < runs->last_ms[message->stream] ||
        clock_ms + MAX_LATENESS_MS < runs->latest_ms) {
        begin_run(session, clock_ms);
    }
    if (message->stream != AB_GRETA_AUDIO) { /* which may come long before its time */
        runs->last_ms[message->stream] = clock_ms;
        runs->latest_ms = MAX(runs->latest_ms, clock_ms);
    }
    for (int i = 0; i < message->frame_count; i++) {
        runs->first = MIN(runs->first, message->frames[i].number + runs->shift);
        runs->last = MAX(runs->last, message->frames[i].number + runs->shift);
    }
}

gint64 ab_greta_session_exact_length_us(const AbGretaSession *session) {
    return MAX(session->runs.last - session->runs.first, 0) * AB_MPEG4_FRAME_US;
}
