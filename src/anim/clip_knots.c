/* Chooses the times at which a packed clip's rows must begin. */
#include <string.h>

#include "anim/clip_rows.h"

#define SAME_VALUE 1e-6F
#define SAME_TIME 2e-5F
#define DENSEST_RATE 240 /* rows per second, when tracks do not share their key times */
#define SPARE_KNOTS 1024

gboolean ab_track_leaves(const AbTrack *track, const float *value) {
    int width = ab_channel_width(track->kind);
    gboolean cubic = track->interpolation == AB_INTERPOLATION_CUBIC;
    value = value ? value : track->values + (cubic ? width : 0);
    for (int slot = 0; slot < track->key_count * (cubic ? 3 : 1); slot++) {
        const float *key = track->values + (gsize)slot * width;
        gboolean is_tangent = cubic && slot % 3 != 1;
        float apart = 0;
        float apart_negated = track->kind == AB_CHANNEL_ROTATION ? 0 : INFINITY;
        for (int i = 0; i < width; i++) {
            float expected = is_tangent ? 0 : value[i];
            float size = MAX(fabsf(expected), 1);
            apart = MAX(apart, fabsf(key[i] - expected) / size);
            apart_negated = MAX(apart_negated, fabsf(key[i] + expected));
        }
        if (MIN(apart, apart_negated) > SAME_VALUE) {
            return TRUE;
        }
    }
    return FALSE;
}

static int by_time(gconstpointer a, gconstpointer b) {
    float difference = *(const float *)a - *(const float *)b;
    return (difference > 0) - (difference < 0);
}

static gboolean same_times(const AbTrack *a, const AbTrack *b) {
    return b && a->key_count == b->key_count &&
           memcmp(a->times, b->times, a->key_count * sizeof(float)) == 0;
}

static void add_key_times(GArray *times, const AbRawClip *raw, gboolean steps_only) {
    const AbTrack *previous = NULL;
    for (guint i = 0; i < raw->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(raw, i);
        if ((steps_only && track->interpolation != AB_INTERPOLATION_STEP) ||
            same_times(track, previous) || !ab_track_leaves(track, NULL)) {
            continue;
        }
        for (int key = 0; key < track->key_count; key++) {
            float time = ab_clamp(track->times[key], 0, raw->duration);
            g_array_append_val(times, time);
        }
        previous = track;
    }
}

static GArray *merge_into_knots(GArray *times, float duration) {
    g_array_append_vals(times, (float[]){0, duration}, 2);
    g_array_sort(times, by_time);
    GArray *knots = g_array_new(FALSE, FALSE, sizeof(AbKnot));
    AbKnot knot = {0, 0};
    for (guint i = 0; i < times->len; i++) {
        float time = g_array_index(times, float, i);
        if (time - knot.first > SAME_TIME) {
            g_array_append_val(knots, knot);
            knot.first = time;
        }
        knot.last = time;
    }
    return g_array_append_val(knots, knot);
}

GArray *ab_clip_find_knots(const AbRawClip *raw, gboolean *has_every_key) {
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    add_key_times(times, raw, FALSE);
    g_autoptr(GArray) knots = merge_into_knots(times, raw->duration);
    double grid_count = ceil((double)raw->duration * DENSEST_RATE);
    *has_every_key = knots->len <= grid_count + SPARE_KNOTS;
    if (*has_every_key) {
        return g_steal_pointer(&knots);
    }
    /* A row for every key of every track would take memory quadratic in the tracks. */
    g_array_set_size(times, 0);
    add_key_times(times, raw, TRUE);
    for (int i = 1; i < grid_count; i++) {
        float time = (float)i / DENSEST_RATE;
        g_array_append_val(times, time);
    }
    return merge_into_knots(times, raw->duration);
}
