/* A clip as a file gives it: curves on the channels of one rig, evaluated exactly. Readers,
 * retargeting and writers work on these; ticks play packed clips (anim/clip.h). */
#pragma once

#include "animblend/rig/local_pose.h"

typedef enum {
    AB_INTERPOLATION_LINEAR, /* slerp for rotations */
    AB_INTERPOLATION_STEP,
    AB_INTERPOLATION_CUBIC, /* glTF's: each key is in-tangent, value, out-tangent */
} AbInterpolation;

typedef struct {
    AbChannelKind kind;
    int target; /* a joint or a shape */
    AbInterpolation interpolation;
    int key_count; /* at least 1 */
    float *times;  /* seconds, never decreasing */
    float *values; /* finite; ab_channel_width() floats per key, and three times that if cubic */
} AbTrack;

/* A named moment, which raises an event when it is passed. */
typedef struct {
    char *name;
    float time; /* seconds, from 0 to the clip's duration */
} AbMarker;

typedef struct {
    char *name;
    float duration;       /* seconds; 0 for a single pose */
    GArray *tracks;       /* of AbTrack, at most one per channel */
    GArray *markers;      /* of AbMarker, in time order */
    double origin;        /* the file's own time at the clip's time 0 */
    gboolean keeps_place; /* its file's settings say where it stands, however far away */
} AbRawClip;

static inline int ab_channel_width(AbChannelKind kind) {
    return kind == AB_CHANNEL_SHAPE ? 1 : (kind == AB_CHANNEL_ROTATION ? 4 : 3);
}

AbRawClip *ab_raw_clip_new(const char *name, float duration);
void ab_raw_clip_free(AbRawClip *clip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbRawClip, ab_raw_clip_free)

/* A clip without tracks that is otherwise as `other`. */
AbRawClip *ab_raw_clip_new_like(const AbRawClip *other);
AbRawClip *ab_raw_clip_copy(const AbRawClip *other);

/* Copies the name. It goes after those at the same time. */
void ab_raw_clip_add_marker(AbRawClip *clip, const char *name, float time);

/* Adds a copy of another clip's track, aimed at `target`. */
AbTrack *ab_raw_clip_copy_track(AbRawClip *clip, const AbTrack *track, int target);

/* Adds a track of zeroed keys for the caller to fill. The struct moves when the next is added;
 * its times and values do not. */
AbTrack *ab_raw_clip_add_track(AbRawClip *clip, AbChannelKind kind, int target,
                               AbInterpolation interpolation, int key_count);

/* Adds a track of zeroes at those times, which are floats, and returns its values. */
float *ab_raw_clip_add_keys(AbRawClip *clip, AbChannelKind kind, int target,
                            AbInterpolation interpolation, const GArray *times);

/* The time of every key of these tracks, once each and in order; a 0 if there are none. */
GArray *ab_tracks_merge_times(const GPtrArray *tracks);

static inline AbTrack *ab_raw_clip_track(const AbRawClip *clip, guint index) {
    return &g_array_index(clip->tracks, AbTrack, index);
}

/* Writes ab_channel_width() floats. Outside its keys a track holds the nearest. */
void ab_track_sample(const AbTrack *track, float time, float *value);

/* Whether its value ever changes by more than rounding; and whether any of a clip's does. */
gboolean ab_track_moves(const AbTrack *track);
gboolean ab_raw_clip_moves(const AbRawClip *clip);

/* Writes the channels that the clip has, and leaves the rest of `pose` alone. */
void ab_raw_clip_sample(const AbRawClip *clip, float time, AbLocalPose *pose);

/* Adds the channels that the clip has to `channels`. */
void ab_raw_clip_mark_channels(const AbRawClip *clip, AbChannels *channels);
