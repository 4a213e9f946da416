/* Holds each audio clip until its turn is near, then ties the playback delay to it. */
#include "animblend/base/limits.h"
#include "animblend/greta/name.h"
#include "animblend/import/sound.h"
#include "greta/session_internal.h"

#define MAX_CLIPS AB_MAX_WAITING_REQUESTS
#define MAX_BYTES (256 * AB_MIB)

/* How long before it sounds an early clip goes to the renderers. */
#define LEAD_US 500000

/* Audio later than this is joined part of the way through. */
#define MAX_DELAY_US (2 * G_USEC_PER_SEC)

/* How long a clip waits for a frame to tell it the time. */
#define CLOCK_WAIT_US 600000

typedef struct {
    AbRequest *request;
    gint64 first_frame; /* as GRETA numbers it, so that it follows a jump while it waits */
    gint64 duration_us;
    gint64 arrived_us;
    gint64 start_us; /* AB_NEVER until it is scheduled */
    AbSound sound;   /* without samples if GRETA sent none */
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

static Clip *read_clip(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message,
                       gint64 first_frame) {
    gint64 last_frame = CLAMP(message->last_frame, first_frame, first_frame + AB_MAX_QUEUED_FRAMES);
    Clip *clip = g_new(Clip, 1);
    *clip = (Clip){.first_frame = first_frame,
                   .duration_us = (last_frame - first_frame) * AB_MPEG4_FRAME_US,
                   .arrived_us = time_us,
                   .start_us = AB_NEVER};
    g_autoptr(GError) error = NULL;
    if (!message->data || g_bytes_get_size(message->data) == 0) {
        return clip;
    }
    if (!ab_sound_decode(message->data, &clip->sound, &error)) {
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
    if (session->voice.clips.length < MAX_CLIPS && session->voice.bytes + size <= MAX_BYTES) {
        return TRUE;
    }
    session->counters.dropped_clips++;
    ab_warn_limited(&session->audio_warnings, time_us,
                    "dropped the speech of \"%s\": the limit is %d clips or %d MiB waiting",
                    message->text, MAX_CLIPS, (int)(MAX_BYTES / AB_MIB));
    return FALSE;
}

void ab_voice_receive(AbGretaSession *session, gint64 time_us, const AbGretaMessage *message) {
    if (ab_greta_name_is_hush(message->text) || !has_room(session, time_us, message)) {
        return;
    }
    gint64 stated = message->first_frame >= 0 ? message->first_frame : message->time;
    gint64 first_frame = CLAMP(stated, 0, G_MAXINT32);
    AbRequest *request = ab_roster_find_speaker(session, time_us, message->text, first_frame);
    if (!request || (request->audio_count > 0 && request->audio_first_frame == first_frame)) {
        return;
    }
    Clip *clip = read_clip(session, time_us, message, first_frame);
    clip->request = ab_request_ref(request);
    request->heard_us = request->audio_heard_us = time_us;
    request->audio_first_frame = first_frame;
    request->audio_last_frame = first_frame + clip->duration_us / AB_MPEG4_FRAME_US;
    request->audio_count++;
    request->audio_waiting++;
    session->counters.clips++;
    session->voice.bytes += size_of(clip);
    g_queue_push_tail(&session->voice.clips, clip);
}

static void remove_clip(AbGretaSession *session, GList *link) {
    Clip *clip = link->data;
    session->voice.bytes -= size_of(clip);
    clip->request->audio_waiting -= !is_scheduled(clip);
    ab_request_unref(clip->request);
    g_clear_pointer(&clip->sound.samples, g_bytes_unref);
    g_free(clip);
    g_queue_delete_link(&session->voice.clips, link);
}

static void silence(AbGretaSession *session, Clip *clip, gint64 time_us) {
    if (is_scheduled(clip) && size_of(clip) > 0 && time_us < clip->start_us + clip->duration_us) {
        session->listener.audio_cancelled(ab_request_id(clip->request), time_us,
                                          session->listener.data);
        clip->duration_us = time_us - clip->start_us;
    }
}

/* One voice cannot say two things, whatever the composition. */
static void cut_overlapped(AbGretaSession *session, const Clip *clip) {
    gint64 at = start_at(session, clip);
    for (GList *link = session->voice.clips.head; link->data != clip; link = link->next) {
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
    gboolean can_wait = needed_us - session->clock.offset_us <= MAX_DELAY_US;
    return ab_session_adapts(session) && can_wait ? MAX(lag_us, needed_us) : lag_us;
}

/* Audio bears no reading of the clock, so a clip that makes no sense by it waits for a frame. If
 * none has confirmed the clock by then, the clip's start is taken for the moment it arrived. */
static gboolean settle_clock(AbGretaSession *session, const Clip *clip, gint64 time_us) {
    AbGretaClock *clock = &session->clock;
    gint64 late_us = clip->arrived_us - clock->offset_us - start_at(session, clip);
    gboolean plausible = late_us < MAX_DELAY_US && late_us > -AB_HORIZON_US;
    if (session->exact || (clock->locked && (plausible || clock->read_us >= clip->arrived_us))) {
        return TRUE;
    }
    if (time_us < clip->arrived_us + CLOCK_WAIT_US) {
        return FALSE;
    }
    if (!clock->locked || clock->read_us <= clip->arrived_us - MAX_DELAY_US) {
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
    session->voice.lag_us = lag_us;
    session->voice.delay_us = lag_us - session->clock.offset_us;
    clip->start_us = at + lag_us;
    cut_overlapped(session, clip);
    request->audio_waiting--;
    ab_request_extend(request, AB_TRACK_AUDIO, at);
    ab_request_extend(request, AB_TRACK_AUDIO, at + clip->duration_us);
    if (size_of(clip) > 0 && time_us < clip->start_us + clip->duration_us) {
        session->listener.audio(ab_request_id(request), clip->start_us, clip->sound.rate,
                                clip->sound.channels, clip->sound.samples, session->listener.data);
    }
}

static gboolean is_unwanted(const Clip *clip) {
    return (clip->request->dropped_tracks & AB_TRACK_BIT(AB_TRACK_AUDIO)) ||
           (clip->request->cut_at != AB_NEVER && !is_scheduled(clip));
}

void ab_voice_step(AbGretaSession *session, gint64 time_us) {
    GList *next = NULL;
    for (GList *link = session->voice.clips.head; link; link = next) {
        Clip *clip = link->data;
        next = link->next;
        if (is_unwanted(clip)) {
            silence(session, clip, time_us);
            remove_clip(session, link);
        } else if (!is_scheduled(clip)) {
            schedule_if_near(session, clip, time_us);
        } else if (time_us >= clip->start_us + clip->duration_us + AB_SILENCE_US) {
            remove_clip(session, link); /* only now, since the lips close after the sound */
        }
    }
}

gboolean ab_voice_is_scheduled(const AbGretaSession *session) {
    for (const GList *link = session->voice.clips.head; link; link = link->next) {
        if (is_scheduled(link->data)) {
            return TRUE;
        }
    }
    return FALSE;
}
