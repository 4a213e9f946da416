/* Whether to believe the range that an FBX take declares. */
#include "animblend/curves/retarget.h"
#include "import/draft.h"
#include "import/fbx.h"

#define STILL 1e-4F
#define SAME_FRAME 0.01

enum {
    LOOKS = 8
};

static gboolean moves_within(const AbRawClip *clip, float start, float stop) {
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        float first[4] = {0};
        ab_track_sample(track, start, first);
        for (int look = 1; look <= LOOKS; look++) {
            float now[4] = {0};
            ab_track_sample(track, start + (stop - start) * look / LOOKS, now);
            for (int k = 0; k < ab_channel_width(track->kind); k++) {
                if (fabsf(now[k] - first[k]) > STILL) {
                    return TRUE;
                }
            }
        }
    }
    return FALSE;
}

/* The time slider of a new Maya scene, by version, which an export declares unless it is moved. */
static gboolean is_untouched_slider(double first_frame, double last_frame) {
    static const int LAST_FRAMES[] = {24, 48, 120, 200};
    for (guint i = 0; i < G_N_ELEMENTS(LAST_FRAMES); i++) {
        if (fabs(first_frame - 1) < SAME_FRAME && fabs(last_frame - LAST_FRAMES[i]) < SAME_FRAME) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_sound(const AbRawClip *clip, double start, double stop, double frame_rate) {
    gboolean is_leftover = is_untouched_slider((clip->origin + start) * frame_rate,
                                               (clip->origin + stop) * frame_rate) &&
                           clip->duration > 2 * (stop - start);
    return stop > start && start > -AB_MAX_CLIP_SECONDS && start < clip->duration && !is_leftover &&
           moves_within(clip, (float)start, (float)MIN(stop, clip->duration));
}

static void delay(AbRawClip *clip, float seconds) {
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        for (int key = 0; key < track->key_count; key++) {
            track->times[key] += seconds;
        }
    }
    clip->duration += seconds;
    clip->origin -= seconds;
}

AbRawClip *ab_fbx_apply_range(AbRawClip *clip, double start, double stop, double frame_rate,
                              float *left_out) {
    if (!is_sound(clip, start, stop, frame_rate)) {
        start = 0;
        stop = clip->duration;
    }
    float early = (float)MAX(-start, 0);
    delay(clip, early);
    AbRawClip *part =
        ab_raw_clip_trim(clip, (float)MAX(start, 0), (float)MIN(stop + early, clip->duration));
    *left_out = clip->duration - part->duration;
    return part;
}
