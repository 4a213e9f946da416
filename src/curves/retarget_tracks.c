/* Resampling tracks. */
#include "curves/retarget_internal.h"

#define SAME_TIME 1e-4F /* seconds */

/* Keys per second. */
enum {
    LEAST_LINEAR_RATE = 24,
    LEAST_CUBIC_RATE = 120,
    MOST_RATE = 480
};

GArray *ab_retarget_choose_times(const GPtrArray *tracks) {
    int rate = LEAST_LINEAR_RATE;
    for (guint i = 0; i < tracks->len; i++) {
        const AbTrack *track = g_ptr_array_index(tracks, i);
        rate = track->interpolation == AB_INTERPOLATION_CUBIC ? LEAST_CUBIC_RATE : rate;
    }
    g_autoptr(GArray) keys = ab_tracks_merge_times(tracks);
    gboolean is_dense = keys->len > MOST_RATE * (1 + g_array_index(keys, float, keys->len - 1));
    GArray *times = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(float)), 1);
    for (guint i = 0; i < keys->len; i++) {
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
