#include <string.h>

#include "anim/clip_rows.h"

AbClip *ab_clip_copy(const AbClip *clip, const AbLayout *layout, AbArena *arena) {
    gsize rows = (gsize)clip->last_row + 1;
    gsize size = rows * clip->row_size * sizeof(float);
    AbClip *copy = g_memdup2(clip, sizeof *clip);
    copy->rows = memcpy(ab_arena_take(arena, size), clip->rows, size);
    copy->starts = g_memdup2(clip->starts, rows * sizeof(float));
    copy->index = g_memdup2(clip->index, rows * sizeof(int));
    copy->coverage =
        memcpy(ab_weights_new(layout), clip->coverage, layout->weight_count * sizeof(float));
    copy->first_pose = memcpy(ab_pose_new(layout), clip->first_pose, layout->size * sizeof(float));
    copy->markers = g_array_ref(clip->markers);
    return copy;
}

void ab_clip_free(AbClip *clip) {
    if (clip) {
        g_array_unref(clip->markers);
        g_aligned_free(clip->coverage);
        g_aligned_free(clip->first_pose);
        g_free(clip->starts);
        g_free(clip->index);
        g_free(clip);
    }
}

const float *ab_clip_first_pose(const AbClip *clip) {
    return clip->first_pose;
}

int ab_clip_find_row(const AbClip *clip, double time) {
    int cell = MIN((int)(time * clip->rate), clip->last_row);
    int low = clip->index[cell];
    int high = cell < clip->last_row ? clip->index[cell + 1] : low;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (clip->starts[middle] <= time) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

static const float *rest_value(const AbRig *rig, const AbTrack *track) {
    if (track->kind == AB_CHANNEL_SHAPE) {
        return &rig->shapes[track->target].rest;
    }
    const AbTransform *rest = &rig->joints[track->target].rest;
    return track->kind == AB_CHANNEL_ROTATION      ? (const float *)&rest->r
           : track->kind == AB_CHANNEL_TRANSLATION ? (const float *)&rest->t
                                                   : (const float *)&rest->s;
}

void ab_clip_mark_live(const AbRawClip *raw, const AbRig *rig, const AbClipOptions *options,
                       AbChannels *live) {
    for (guint i = 0; i < raw->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(raw, i);
        live->has[track->kind][track->target] |= ab_track_leaves(track, rest_value(rig, track));
    }
    if (options->path.carrier >= 0) {
        int hips = rig->role_joints[AB_ROLE_HIPS];
        live->has[AB_CHANNEL_ROTATION][options->path.carrier] = 1;
        live->has[AB_CHANNEL_TRANSLATION][options->path.carrier] = 1;
        /* A layer moves the root as far as it owns this channel. */
        live->has[AB_CHANNEL_TRANSLATION][hips < 0 ? options->path.carrier : hips] = 1;
    }
}
