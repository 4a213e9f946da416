#include "anim/clip_rows.h"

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

const AbMarker *ab_clip_markers(const AbClip *clip, int *count) {
    *count = (int)clip->markers->len;
    return (const AbMarker *)clip->markers->data;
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
