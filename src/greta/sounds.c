/* Holds each audio clip until its turn is near, then ties the playback delay to it. */
#include <math.h>

#include "animblend/base/limits.h"
#include "animblend/greta/name.h"
#include "animblend/import/sound.h"
#include "greta/session_internal.h"

#define MAX_CLIPS AB_MAX_WAITING_REQUESTS
#define MAX_BYTES (256 * AB_MIB)

/* How long before it sounds an early clip goes to the renderers. */
#define LEAD_US 500000

/* How long a clip waits for a frame to tell it the time. */
#define CLOCK_WAIT_US 600000

/* Loudness is measured over this long, and is 1 at this level. */
#define LOUDNESS_WINDOW_US 30000
#define LOUDNESS_RATE 6000 /* about this many samples a second tell it well enough */
#define VOWEL_LEVEL (0.08 * G_MAXINT16)

typedef struct {
    AbRequest *request;
    gint64 first_frame; /* as GRETA numbers it, so that it follows a jump while it waits */
    gint64 duration_us;
    gint64 arrived_us;
    gint64 start_us; /* AB_NEVER until it is scheduled */
    AbSound sound;   /* without samples if GRETA sent none */
    gint64 lost_us;  /* of its start, which had passed when it was scheduled */
    gboolean cut;    /* `duration_us` has been shortened */
    gboolean told_started, told_ended;
} Clip;

static gsize size_of(const Clip *clip) {
    return clip->sound.samples ? g_bytes_get_size(clip->sound.samples) : 0;
}

static gboolean is_scheduled(const Clip *clip) {
    return clip->start_us != AB_NEVER;
}

static gint64 start_at(const AbGretaSession *session, const Clip *clip) {
    return ab_greta_clock_frame_at(&session->clock, clip->first_frame);
}

static Clip *read_clip(AbGretaSession *session, gint64 time_us, AbRequest *request,
                       const AbGretaMessage *message, gint64 first_frame) {
    gint64 last_frame = CLAMP(MIN(message->last_frame, G_MAXINT32) + session->runs.shift,
                              first_frame, first_frame + AB_MAX_QUEUED_FRAMES);
    Clip *clip = g_new(Clip, 1);
    *clip = (Clip){.request = ab_request_ref(request),
                   .first_frame = first_frame,
                   .duration_us = (last_frame - first_frame) * AB_MPEG4_FRAME_US,
                   .arrived_us = time_us,
                   .start_us = AB_NEVER};
    g_autoptr(GError) error = NULL;
    if (!message->data || g_bytes_get_size(message->data) == 0) {
        return clip;
    }
    if (!ab_sound_decode(message->data, &clip->sound, &error)) {
        request->unreadable = TRUE;
        session->counters.dropped_clips++;
        ab_warn_limited(&session->audio_warnings, time_us, "cannot play the speech of \"%s\": %s",
                        message->text, error->message);
    } else if (size_of(clip) > 0) {
        clip->duration_us = ab_sound_duration_us(&clip->sound);
    }
    return clip;
}

static gboolean has_room(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message) {
    gsize size = message->data ? g_bytes_get_size(message->data) : 0;
    if (session->exact ||
        (session->sounds.clips.length < MAX_CLIPS && session->sounds.bytes + size <= MAX_BYTES)) {
        return TRUE;
    }
    session->counters.dropped_clips++;
    ab_warn_limited(&session->audio_warnings, time_us,
                    "dropped the speech of \"%s\": the limit is %d clips or %d MiB waiting",
                    message->text, MAX_CLIPS, (int)(MAX_BYTES / AB_MIB));
    return FALSE;
}

void ab_sounds_receive(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message) {
    if (ab_greta_name_is_hush(message->text) || !has_room(session, time_us, message)) {
        return;
    }
    gint64 stated = message->first_frame >= 0 ? message->first_frame : message->time;
    gint64 first_frame = CLAMP(stated, 0, G_MAXINT32) + session->runs.shift;
    AbRequest *request = ab_roster_find_speaker(session, time_us, message->text, first_frame);
    if (!request || (request->audio_count > 0 && request->audio_first_frame == first_frame)) {
        return;
    }
    Clip *clip = read_clip(session, time_us, request, message, first_frame);
    request->has_effect = TRUE;
    g_array_append_val(request->audio_starts, first_frame);
    request->heard_us = request->audio_heard_us = time_us;
    request->audio_first_frame = first_frame;
    request->audio_last_frame = first_frame + clip->duration_us / AB_MPEG4_FRAME_US;
    request->audio_count++;
    request->audio_waiting++;
    session->counters.clips++;
    session->sounds.bytes += size_of(clip);
    g_queue_push_tail(&session->sounds.clips, clip);
}

static void remove_clip(AbGretaSession *session, GList *link) {
    Clip *clip = link->data;
    session->sounds.bytes -= size_of(clip);
    clip->request->audio_waiting -= !is_scheduled(clip);
    ab_request_unref(clip->request);
    g_clear_pointer(&clip->sound.samples, g_bytes_unref);
    g_free(clip);
    g_queue_delete_link(&session->sounds.clips, link);
}

static gint64 end_us(const Clip *clip) {
    return clip->start_us + clip->duration_us;
}

static void silence(AbGretaSession *session, Clip *clip, gint64 time_us) {
    if (!is_scheduled(clip) || time_us >= end_us(clip)) {
        return;
    }
    if (size_of(clip) > 0) {
        session->listener.audio_cancelled(clip->request->id, time_us, session->listener.data);
    }
    clip->duration_us = time_us - clip->start_us;
    clip->cut = TRUE;
}

static void tell(const AbGretaSession *session, const Clip *clip, gint64 time_us, const char *state,
                 const char *detail) {
    session->listener.event("speech", clip->request->id, state, detail, time_us,
                            session->listener.data);
}

static void report_end(const AbGretaSession *session, Clip *clip, gint64 time_us) {
    if (clip->told_started && !clip->told_ended) {
        char heard[G_ASCII_DTOSTR_BUF_SIZE];
        clip->told_ended = TRUE;
        tell(session, clip, time_us, clip->cut ? "cut" : "ended",
             ab_format_heard(heard, MAX(clip->duration_us - clip->lost_us, 0)));
    }
}

/* One voice cannot say two things, whatever the composition. */
static void cut_overlapped(AbGretaSession *session, const Clip *clip) {
    gint64 at = start_at(session, clip);
    for (GList *link = session->sounds.clips.head; link->data != clip; link = link->next) {
        Clip *old = link->data;
        gint64 old_at = is_scheduled(old) ? old->request->spans[AB_TRACK_AUDIO].first_at
                                          : start_at(session, old);
        gint64 old_end_at = is_scheduled(old) ? old->request->spans[AB_TRACK_AUDIO].last_at
                                              : old_at + old->duration_us;
        if (old->request != clip->request && at + AB_SLACK_US < old_end_at &&
            old_at <= at + clip->duration_us) {
            old->request->cut_at = MIN(old->request->cut_at, at);
            silence(session, old, clip->start_us);
        }
    }
}

/* The least lag that loses none of the clip, and disturbs no other. */
static gint64 choose_lag(const AbGretaSession *session, const Clip *clip, gint64 time_us) {
    gint64 lag_us = ab_session_lag(session);
    gint64 needed_us = time_us - start_at(session, clip);
    gboolean can_wait = needed_us - session->clock.offset_us <= AB_MAX_DELAY_US;
    return ab_session_adapts(session) && can_wait ? MAX(lag_us, needed_us) : lag_us;
}

/* Audio bears no reading of the clock, so a clip that makes no sense by it waits for a frame. If
 * none has confirmed the clock by then, the clip's start is taken for the moment it arrived. */
static gboolean settle_clock(AbGretaSession *session, const Clip *clip, gint64 time_us) {
    AbGretaClock *clock = &session->clock;
    gint64 late_us = clip->arrived_us - clock->offset_us - start_at(session, clip);
    gboolean plausible = late_us < AB_MAX_DELAY_US && late_us > -AB_HORIZON_US;
    if (session->exact || (clock->locked && (plausible || clock->read_us >= clip->arrived_us))) {
        return TRUE;
    }
    if (time_us < clip->arrived_us + CLOCK_WAIT_US) {
        return FALSE;
    }
    if (!clock->locked || clock->read_us <= clip->arrived_us - AB_MAX_DELAY_US) {
        ab_greta_clock_set(clock, clip->arrived_us, clip->first_frame * AB_MPEG4_FRAME_US);
    }
    return TRUE;
}

static void schedule_if_near(AbGretaSession *session, Clip *clip, gint64 time_us) {
    AbRequest *request = clip->request;
    if (!settle_clock(session, clip, time_us)) {
        return;
    }
    gint64 at = start_at(session, clip);
    gint64 lag_us = choose_lag(session, clip, time_us);
    if (at + lag_us > time_us + AB_HORIZON_US) {
        ab_request_end(request, time_us, AB_ENDING_FAILED, "its audio is too far ahead");
        ab_session_drop(session, request, AB_TRACKS_SPEECH, AB_LONG_AGO);
    }
    if (at + lag_us > time_us + LEAD_US) {
        return;
    }
    session->sounds.lag_us = lag_us;
    session->sounds.delay_us = lag_us - session->clock.offset_us;
    clip->start_us = at + lag_us;
    cut_overlapped(session, clip);
    clip->lost_us = CLAMP(time_us - clip->start_us, 0, clip->duration_us);
    request->lost_speech_us += session->exact ? 0 : clip->lost_us;
    if (request->outline.content == AB_CONTENT_SPEECH || !ab_request_is_unique(request)) {
        session->listener.cut_others(0, "another request began to speak", session->listener.data);
    }
    request->audio_waiting--;
    ab_request_extend(request, AB_TRACK_AUDIO, at);
    ab_request_extend(request, AB_TRACK_AUDIO, at + clip->duration_us);
    if (size_of(clip) > 0 && time_us < end_us(clip)) {
        session->listener.audio(request->id, clip->start_us, clip->sound.rate, clip->sound.channels,
                                clip->sound.samples, session->listener.data);
    }
}

static gboolean is_unwanted(const Clip *clip) {
    return (clip->request->dropped_tracks & AB_TRACK_BIT(AB_TRACK_AUDIO)) ||
           (clip->request->cut_at != AB_NEVER && !is_scheduled(clip));
}

/* GRETA rounds starts down to frames, so one sentence may overlap the next by a little. */
static gboolean has_ended(const GList *link, gint64 time_us) {
    const Clip *next = link->next ? link->next->data : NULL;
    gint64 ends_us = end_us(link->data);
    return time_us >= ends_us ||
           (next && time_us >= next->start_us && next->start_us + AB_SLACK_US >= ends_us);
}

void ab_sounds_step(AbGretaSession *session, gint64 time_us) {
    GList *next = NULL;
    for (GList *link = session->sounds.clips.head; link; link = next) {
        Clip *clip = link->data;
        next = link->next;
        if (is_unwanted(clip)) {
            silence(session, clip, time_us);
            report_end(session, clip, time_us);
            remove_clip(session, link);
        } else if (!is_scheduled(clip)) {
            schedule_if_near(session, clip, time_us);
        } else if (has_ended(link, time_us)) {
            report_end(session, clip, time_us);
            if (time_us >= end_us(clip) + AB_SILENCE_US) {
                remove_clip(session, link); /* only now, since the lips close after the sound */
            }
        }
    }
}

void ab_sounds_report_starts(AbGretaSession *session, gint64 time_us) {
    for (const GList *link = session->sounds.clips.head; link; link = link->next) {
        Clip *clip = link->data;
        const AbRequest *request = clip->request;
        if (!clip->told_started && time_us >= clip->start_us && request->told_started &&
            !request->told_ended && clip->duration_us > clip->lost_us && !request->unreadable) {
            clip->told_started = TRUE;
            tell(session, clip, time_us, "started", request->words ? request->words : "");
        }
    }
}

static float measure_loudness(const AbSound *sound, gint64 into_us) {
    gint64 first = MIN(into_us * sound->rate / G_USEC_PER_SEC, ab_sound_frames(sound));
    gint64 count = MIN((gint64)LOUDNESS_WINDOW_US * sound->rate / G_USEC_PER_SEC,
                       ab_sound_frames(sound) - first);
    const gint16 *samples = g_bytes_get_data(sound->samples, NULL);
    int stride = sound->rate / LOUDNESS_RATE | 1;
    gint64 energy = 0;
    for (gint64 i = first; i < first + count; i += stride) {
        gint64 sample = GINT16_FROM_LE(samples[i * sound->channels]);
        energy += sample * sample;
    }
    return (float)MIN(sqrt((double)energy * stride / (double)MAX(count, 1)) / VOWEL_LEVEL, 1);
}

gboolean ab_greta_session_is_speaking(const AbGretaSession *session, gint64 time_us,
                                      float *loudness) {
    for (const GList *link = session->sounds.clips.head; link; link = link->next) {
        const Clip *clip = link->data;
        if (clip->told_started && !clip->told_ended) {
            *loudness =
                size_of(clip) > 0 ? measure_loudness(&clip->sound, time_us - clip->start_us) : 1;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ab_sounds_are_scheduled(const AbGretaSession *session) {
    for (const GList *link = session->sounds.clips.head; link; link = link->next) {
        if (is_scheduled(link->data)) {
            return TRUE;
        }
    }
    return FALSE;
}
