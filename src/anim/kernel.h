/* The vector kernels. All arrays are whole blocks from ab_lanes_new(), laid out as in layout.h. */
#pragma once

#include "animblend/anim/layout.h"

#define AB_KEY_ONE 32767      /* a rotation key's value for 1 */
#define AB_FRACTION_ONE 16384 /* leaves room in an int16 for fractions up to 2 */

/* Rotations whose dot product is below this are near half a turn apart, where the short arc
 * between them flips. */
#define AB_NEAR_FLIP 0.35F

/* Blocks from `first` up to `end`. */
typedef struct {
    int first, end;
} AbBlocks;

/* A moment of a clip. A row holds, for each of `rotations`, a block of int16 pairs (the key at the
 * row's start in the low half, at its end in the high half); then, for each of `scalars`, a block
 * of starts and a block of differences. */
typedef struct {
    const float *row;
    float fraction; /* -1 up to 2: outside 0..1 it carries the row's motion on */
    AbBlocks rotations, scalars;
    const float *coverage; /* weights */
} AbSample;

/* A lane is blended with k = weight * mask * coverage. */
typedef struct {
    float weight;
    const float *mask;
    const float *reference; /* a pose, for additive blends; NULL if the input is a difference */
    float *near_flip;       /* weights, or NULL: overriding sets the lanes that are near one */
} AbBlend;

/* A fading gap for each lane; see fade.h. Arrays are indexed like weights. A scalar's gap is in
 * the first of the three components. */
typedef struct {
    float *gap[3];
    float *velocity[3];
    float *age;           /* seconds, less the `elapsed` that is passed along */
    float *gap_rate;      /* 1 / seconds that the gap takes to close */
    float *velocity_rate; /* 1 / seconds that its velocity takes to die */
} AbGaps;

/* Rotations in `pose` may come out shorter than 1. Overriding and completing need them of length 1,
 * or as nearly so as a sample's are; adding does not. */
typedef struct {
    /* Writes the blocks that the sample has, whatever its coverage. */
    void (*set_sample)(const AbLayout *, float *pose, const AbSample *);
    /* Writes the whole pose: the rest pose under one sample; or under two that have the same
     * blocks, of which the second has that share. */
    void (*start_sample)(const AbLayout *, float *pose, const AbSample *);
    void (*start_samples)(const AbLayout *, float *pose, const AbSample *, const AbSample *,
                          float share);
    /* Overrides return whether any two rotations were near a flip, whatever their weight. */
    gboolean (*override_sample)(const AbLayout *, float *pose, const AbSample *, const AbBlend *);
    void (*add_sample)(const AbLayout *, float *pose, const AbSample *, const AbBlend *);
    gboolean (*override_pose)(const AbLayout *, float *pose, const float *in, const float *coverage,
                              const AbBlend *);
    /* As `slerp` and then `override_pose`, on a pose of any length. It skips blocks of no weight.
     */
    gboolean (*override_between)(const AbLayout *, float *pose, const float *from, const float *to,
                                 float fraction, const float *coverage, const AbBlend *);
    void (*add_pose)(const AbLayout *, float *pose, const float *in, const float *coverage,
                     const AbBlend *);

    /* Adds the weighted sample, less the reference if there is one, to `sum`, and its weight to
     * `total`. The mask is not used. */
    void (*accumulate)(const AbLayout *, float *sum, float *total, const AbSample *,
                       const AbBlend *);
    /* Turns such a sum into a pose: `below` makes up a total under 1, and `neutral` is what a
     * total over 1 is measured from. */
    void (*complete)(const AbLayout *, float *sum, const float *total, const float *below,
                     const float *neutral);

    /* Rotations that `coverage` leaves out may be left at `from`. */
    void (*slerp)(const AbLayout *, float *pose, const float *from, const float *to, float fraction,
                  const float *coverage);
    void (*add_gaps)(const AbLayout *, float *pose, const AbGaps *, float elapsed);
    void (*normalize)(const AbLayout *, float *pose);
    /* Normalises, and clamps the blendshapes. */
    void (*finish)(const AbLayout *, float *pose);
} AbKernel;

extern const AbKernel AB_KERNEL_BUILDS(ab_blending);

static inline const AbKernel *ab_kernel(void) {
    return AB_CHOSEN(ab_blending);
}
