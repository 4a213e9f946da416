/* Copying and resampling tracks. */
#include <string.h>

#include "curves/retarget_internal.h"

#define SAME_TIME 1e-4F /* seconds */

/* Keys per second. */
enum {
    LEAST_LINEAR_RATE = 24,
    LEAST_CUBIC_RATE = 120,
    MOST_RATE = 480
};

float *ab_retarget_add_keys(AbRetarget *job, AbChannelKind kind, int target,
                            AbInterpolation interpolation, const GArray *times) {
    AbTrack *track =
        ab_raw_clip_add_track(job->result, kind, target, interpolation, (int)times->len);
    memcpy(track->times, times->data, times->len * sizeof(float));
    return track->values;
}

gboolean ab_track_is_constant(const AbTrack *track) {
    int width = ab_channel_width(track->kind);
    for (int i = width; i < track->key_count * width; i++) {
        if (track->interpolation == AB_INTERPOLATION_CUBIC ||
            track->values[i] != track->values[i - width]) {
            return FALSE;
        }
    }
    return TRUE;
}

static int compare_floats(gconstpointer a, gconstpointer b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Every key's time, sorted, after a 0. Tracks mostly share their times. */
static GArray *gather_times(const GPtrArray *tracks) {
    GArray *times = g_array_new(FALSE, TRUE, sizeof(float));
    g_array_set_size(times, 1);
    for (guint i = 0; i < tracks->len; i++) {
        const AbTrack *track = g_ptr_array_index(tracks, i);
        const AbTrack *last = g_ptr_array_index(tracks, MAX(i, 1) - 1);
        if (i == 0 || track->key_count != last->key_count ||
            memcmp(track->times, last->times, track->key_count * sizeof(float)) != 0) {
            g_array_append_vals(times, track->times, track->key_count);
        }
    }
    g_array_sort(times, compare_floats);
    return times;
}

GArray *ab_retarget_choose_times(const GPtrArray *tracks) {
    int rate = LEAST_LINEAR_RATE;
    for (guint i = 0; i < tracks->len; i++) {
        const AbTrack *track = g_ptr_array_index(tracks, i);
        rate = track->interpolation == AB_INTERPOLATION_CUBIC ? LEAST_CUBIC_RATE : rate;
    }
    g_autoptr(GArray) keys = gather_times(tracks);
    gboolean is_dense = keys->len > MOST_RATE * (1 + g_array_index(keys, float, keys->len - 1));
    GArray *times = g_array_new(FALSE, FALSE, sizeof(float));
    g_array_append_vals(times, keys->data, 1);
    for (guint i = 1; i < keys->len; i++) {
        float start = g_array_index(times, float, times->len - 1);
        float end = g_array_index(keys, float, i);
        float gap = end - start;
        int pieces = gap < (is_dense ? 1.0F / MOST_RATE : SAME_TIME)
                         ? 0
                         : MAX(1, (int)ceilf((gap - SAME_TIME) * rate));
        for (int piece = 1; piece <= pieces; piece++) {
            float time = piece == pieces ? end : start + gap * piece / pieces;
            g_array_append_val(times, time);
        }
    }
    return times;
}
