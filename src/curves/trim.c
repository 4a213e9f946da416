/* Cuts raw clips without changing their curves. */
#include <string.h>

#include "animblend/curves/retarget.h"

enum {
    CUBIC_PARTS = 3
}; /* in-tangent, value, out-tangent */

static gsize floats_per_key(const AbTrack *track) {
    return (gsize)ab_channel_width(track->kind) *
           (track->interpolation == AB_INTERPOLATION_CUBIC ? CUBIC_PARTS : 1);
}

/* How many keys come at or before `time`. */
static int count_keys_until(const AbTrack *track, float time) {
    int count = 0;
    while (count < track->key_count && track->times[count] <= time) {
        count++;
    }
    return count;
}

/* The value and slope of a spline, before any normalising. Outside its keys it is flat. */
static void split_cubic(const AbTrack *track, float time, float *key) {
    int width = ab_channel_width(track->kind);
    int next = count_keys_until(track, time);
    const float *from = track->values + MAX(next - 1, 0) * floats_per_key(track) + width;
    memcpy(key + width, from, width * sizeof(float));
    if (next == 0 || next == track->key_count) {
        return;
    }
    float span = track->times[next] - track->times[next - 1];
    float t = (time - track->times[next - 1]) / span;
    for (int i = 0; i < width; i++) {
        float rise = (from[3 * width + i] - from[i]) / span;
        float out = from[width + i];
        float in = from[2 * width + i];
        float square = 3 * rise - 2 * out - in;
        float cube = out + in - 2 * rise;
        key[width + i] += span * t * (out + t * (square + t * cube));
        key[i] = key[2 * width + i] = out + t * (2 * square + 3 * t * cube);
    }
}

/* The keys from `first` to before `last` lie inside the cut; a key is made on either edge where
 * the curve goes on beyond it. */
static void trim_track(const AbTrack *track, float start, float end, AbRawClip *clip) {
    int first = count_keys_until(track, start);
    int last = count_keys_until(track, end);
    gboolean cut_start = first > 0 || last == 0;
    gboolean cut_end =
        end > start && last > 0 && last < track->key_count && track->times[last - 1] < end;
    AbTrack *trimmed = ab_raw_clip_add_track(clip, track->kind, track->target, track->interpolation,
                                             cut_start + (last - first) + cut_end);
    gsize size = floats_per_key(track);
    for (int key = 0; key < trimmed->key_count; key++) {
        int source = first + key - cut_start;
        float *value = trimmed->values + key * size;
        float time = source < first ? start : (source < last ? track->times[source] : end);
        trimmed->times[key] = time - start;
        if (source >= first && source < last) {
            memcpy(value, track->values + source * size, size * sizeof(float));
        } else if (track->interpolation == AB_INTERPOLATION_CUBIC) {
            split_cubic(track, time, value);
        } else {
            ab_track_sample(track, time, value);
        }
    }
}

AbRawClip *ab_raw_clip_trim(const AbRawClip *clip, float start, float end) {
    g_assert(start >= 0 && start <= end);
    AbRawClip *trimmed = ab_raw_clip_new(clip->name, end - start);
    for (guint i = 0; i < clip->tracks->len; i++) {
        trim_track(ab_raw_clip_track(clip, i), start, end, trimmed);
    }
    trimmed->origin = clip->origin + start;
    trimmed->keeps_place = clip->keeps_place;
    for (guint i = 0; i < clip->markers->len; i++) {
        AbMarker marker = g_array_index(clip->markers, AbMarker, i);
        if (marker.time >= start && marker.time <= end) {
            ab_raw_clip_add_marker(trimmed, marker.name, marker.time - start);
        }
    }
    return trimmed;
}
