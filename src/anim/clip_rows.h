/* Inside a packed clip. */
#pragma once

#include "anim/kernel.h"
#include "animblend/anim/clip.h"
#include "animblend/curves/stride.h"

/* Tick times and float key times miss each other by about this much. */
#define AB_TIME_SLACK 1e-5

struct AbClip {
    float *rows;
    int row_size;  /* floats */
    int last_row;  /* holds the pose at `duration`, standing still */
    double rate;   /* rows per second, on average */
    float *starts; /* of each row; NULL if they are evenly spaced */
    int *index;    /* with `starts`: the row that holds time i / rate */
    AbBlocks rotations, scalars;
    float *coverage;
    double duration;
    gboolean whole; /* covers every lane */

    float *first_pose;
    GArray *markers; /* shared with the raw clip */
    AbTravel travel;
    float stride; /* metres per cycle */
    AbGaitCycle cycle;
    gboolean jumps_at_wrap; /* as in AbClipOptions */
};

/* The row that holds `time`, when they are not evenly spaced. */
int ab_clip_find_row(const AbClip *clip, double time);

/* For 0 <= time <= duration. */
static inline int ab_clip_row_at(const AbClip *clip, double time) {
    int row = clip->starts ? ab_clip_find_row(clip, time + AB_TIME_SLACK)
                           : (int)((time + AB_TIME_SLACK) * clip->rate);
    return MIN(row, clip->last_row);
}

static inline const float *ab_clip_row(const AbClip *clip, int row) {
    return clip->rows + (gsize)row * clip->row_size;
}

/* The clip at 0 <= time <= duration, carried on for `ahead` seconds at the velocity that it has
 * there. With `ended`, the last pose stands still; else it still has the velocity that led to it.
 */
static inline AbSample ab_clip_sample(const AbClip *clip, double time, double ahead,
                                      gboolean ended) {
    int row = ab_clip_row_at(clip, time);
    if (row == clip->last_row && row > 0 && !ended) {
        row--;
    }
    double fraction = 0;
    if (!clip->starts) {
        fraction = (time + ahead) * clip->rate - row;
    } else if (row < clip->last_row) {
        fraction = (time + ahead - clip->starts[row]) / (clip->starts[row + 1] - clip->starts[row]);
    }
    return (AbSample){ab_clip_row(clip, row), ab_clamp((float)fraction, -0.99F, 1.99F),
                      clip->rotations, clip->scalars, clip->coverage};
}

/* Where rows begin. Keys that all but coincide make one knot, from `first` to `last`: a row ends
 * just before the one and the next starts at the other, so a step falls between rows. */
typedef struct {
    float first, last;
} AbKnot;

/* At least one knot, from 0 to the clip's duration. Every key is on one, unless they are too many.
 */
GArray *ab_clip_find_knots(const AbRawClip *raw, gboolean *has_every_key);

/* Whether a track ever differs from `value`; a NULL `value` stands for its first key. */
gboolean ab_track_leaves(const AbTrack *track, const float *value);
