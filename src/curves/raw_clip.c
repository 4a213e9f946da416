#include "animblend/curves/raw_clip.h"

#include <string.h>

static void clear_track(gpointer data) {
    AbTrack *track = data;
    g_free(track->times);
    g_free(track->values);
}

static void clear_marker(gpointer marker) {
    g_free(((AbMarker *)marker)->name);
}

AbRawClip *ab_raw_clip_new(const char *name, float duration) {
    AbRawClip *clip = g_new(AbRawClip, 1);
    *clip = (AbRawClip){.name = g_strdup(name),
                        .duration = duration,
                        .tracks = g_array_new(FALSE, FALSE, sizeof(AbTrack)),
                        .markers = g_array_new(FALSE, FALSE, sizeof(AbMarker))};
    g_array_set_clear_func(clip->markers, clear_marker);
    g_array_set_clear_func(clip->tracks, clear_track);
    return clip;
}

void ab_raw_clip_free(AbRawClip *clip) {
    if (clip) {
        g_array_unref(clip->tracks);
        g_array_unref(clip->markers);
        g_free(clip->name);
        g_free(clip);
    }
}

AbRawClip *ab_raw_clip_new_like(const AbRawClip *other) {
    AbRawClip *clip = ab_raw_clip_new(other->name, other->duration);
    clip->origin = other->origin;
    clip->keeps_place = other->keeps_place;
    for (guint i = 0; i < other->markers->len; i++) {
        AbMarker marker = g_array_index(other->markers, AbMarker, i);
        ab_raw_clip_add_marker(clip, marker.name, marker.time);
    }
    return clip;
}

AbRawClip *ab_raw_clip_copy(const AbRawClip *other) {
    AbRawClip *clip = ab_raw_clip_new_like(other);
    for (guint i = 0; i < other->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(other, i);
        ab_raw_clip_copy_track(clip, track, track->target);
    }
    return clip;
}

void ab_raw_clip_add_marker(AbRawClip *clip, const char *name, float time) {
    g_assert(time >= 0 && time <= clip->duration);
    guint place = clip->markers->len;
    while (place > 0 && g_array_index(clip->markers, AbMarker, place - 1).time > time) {
        place--;
    }
    AbMarker marker = {g_strdup(name), time};
    g_array_insert_val(clip->markers, place, marker);
}

AbTrack *ab_raw_clip_copy_track(AbRawClip *clip, const AbTrack *track, int target) {
    AbTrack *copy =
        ab_raw_clip_add_track(clip, track->kind, target, track->interpolation, track->key_count);
    gsize size = track->key_count * sizeof(float);
    memcpy(copy->times, track->times, size);
    size *= track->interpolation == AB_INTERPOLATION_CUBIC ? 3 : 1;
    memcpy(copy->values, track->values, size * ab_channel_width(track->kind));
    return copy;
}

AbTrack *ab_raw_clip_add_track(AbRawClip *clip, AbChannelKind kind, int target,
                               AbInterpolation interpolation, int key_count) {
    g_assert(key_count > 0);
    gsize per_key = ab_channel_width(kind) * (interpolation == AB_INTERPOLATION_CUBIC ? 3 : 1);
    AbTrack track = {.kind = kind,
                     .target = target,
                     .interpolation = interpolation,
                     .key_count = key_count,
                     .times = g_new0(float, key_count),
                     .values = g_new0(float, per_key *key_count)};
    g_array_append_val(clip->tracks, track);
    return ab_raw_clip_track(clip, clip->tracks->len - 1);
}

float *ab_raw_clip_add_keys(AbRawClip *clip, AbChannelKind kind, int target,
                            AbInterpolation interpolation, const GArray *times) {
    AbTrack *track = ab_raw_clip_add_track(clip, kind, target, interpolation, (int)times->len);
    memcpy(track->times, times->data, times->len * sizeof(float));
    return track->values;
}

static int compare_floats(gconstpointer a, gconstpointer b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Tracks mostly share their times. */
GArray *ab_tracks_merge_times(const GPtrArray *tracks) {
    GArray *times = g_array_new(FALSE, TRUE, sizeof(float));
    for (guint i = 0; i < tracks->len; i++) {
        const AbTrack *track = g_ptr_array_index(tracks, i);
        const AbTrack *last = g_ptr_array_index(tracks, MAX(i, 1) - 1);
        if (i == 0 || track->key_count != last->key_count ||
            memcmp(track->times, last->times, track->key_count * sizeof(float)) != 0) {
            g_array_append_vals(times, track->times, track->key_count);
        }
    }
    g_array_sort(times, compare_floats);
    float *time = (float *)times->data;
    guint count = 1;
    for (guint i = 1; i < times->len; i++) {
        if (time[i] != time[count - 1]) {
            time[count++] = time[i];
        }
    }
    return g_array_set_size(times, count);
}

/* The last key at or before `time`, or the first. */
static int key_before(const AbTrack *track, float time) {
    int low = 0;
    int high = track->key_count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (track->times[middle] <= time) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

static AbQuat load_quat(const float *value) {
    return ab_quat_normalize((AbQuat){value[0], value[1], value[2], value[3]});
}

/* `from` is a key's value; its out-tangent and the next key's in-tangent and value follow it. */
static void interpolate_cubic(const float *from, int width, float t, float span, float *value) {
    float ease = t * t * (3 - 2 * t);
    for (int i = 0; i < width; i++) {
        float tangents = t * (1 - t) * ((1 - t) * from[width + i] - t * from[2 * width + i]);
        value[i] = from[i] + (from[3 * width + i] - from[i]) * ease + tangents * span;
    }
}

static void interpolate_linear(const float *from, int width, float t, float *value) {
    if (width == ab_channel_width(AB_CHANNEL_ROTATION)) {
        AbQuat q = ab_quat_slerp(load_quat(from), load_quat(from + width), t);
        memcpy(value, &q, sizeof q);
        return;
    }
    for (int i = 0; i < width; i++) {
        value[i] = from[i] + (from[width + i] - from[i]) * t;
    }
}

void ab_track_sample(const AbTrack *track, float time, float *value) {
    int width = ab_channel_width(track->kind);
    int key = key_before(track, time);
    gboolean cubic = track->interpolation == AB_INTERPOLATION_CUBIC;
    const float *from = track->values + (gsize)width * (cubic ? 3 * key + 1 : key);
    if (key + 1 == track->key_count || time <= track->times[key] ||
        track->interpolation == AB_INTERPOLATION_STEP) {
        memcpy(value, from, width * sizeof(float));
    } else {
        float span = track->times[key + 1] - track->times[key];
        float t = (time - track->times[key]) / span;
        if (cubic) {
            interpolate_cubic(from, width, t, span, value);
        } else {
            interpolate_linear(from, width, t, value);
        }
    }
    if (track->kind == AB_CHANNEL_ROTATION) {
        AbQuat unit = load_quat(value);
        memcpy(value, &unit, sizeof unit);
    }
}

/* A spline's key has a tangent on either side of its value. */
gboolean ab_track_moves(const AbTrack *track) {
    const float rounding = 1e-5F;
    int width = ab_channel_width(track->kind);
    int parts = track->interpolation == AB_INTERPOLATION_CUBIC ? 3 : 1;
    const float *first = track->values + (gsize)(parts / 2) * width;
    for (int i = 0; track->key_count > 1 && i < track->key_count * parts * width; i++) {
        gboolean is_tangent = i / width % parts != parts / 2;
        if (fabsf(track->values[i] - (is_tangent ? 0 : first[i % width])) > rounding) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ab_raw_clip_moves(const AbRawClip *clip) {
    for (guint i = 0; i < clip->tracks->len; i++) {
        if (ab_track_moves(ab_raw_clip_track(clip, i))) {
            return TRUE;
        }
    }
    return FALSE;
}

void ab_raw_clip_sample(const AbRawClip *clip, float time, AbLocalPose *pose) {
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        float v[4] = {0};
        ab_track_sample(track, time, v);
        switch (track->kind) {
        case AB_CHANNEL_TRANSLATION:
            pose->joints[track->target].t = (AbVec3){v[0], v[1], v[2]};
            break;
        case AB_CHANNEL_ROTATION:
            pose->joints[track->target].r = (AbQuat){v[0], v[1], v[2], v[3]};
            break;
        case AB_CHANNEL_SCALE:
            pose->joints[track->target].s = (AbVec3){v[0], v[1], v[2]};
            break;
        default:
            pose->shapes[track->target] = v[0];
        }
    }
}

void ab_raw_clip_mark_channels(const AbRawClip *clip, AbChannels *channels) {
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        channels->has[track->kind][track->target] = 1;
    }
}
