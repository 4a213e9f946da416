/* The baseline: H67 as one would first write it. A struct per joint, a binary search in each of 253
 * tracks, and slerp by acosf and sinf, for keys and for layers. */
#pragma once

#include "bench/h67.h"

typedef struct {
    AbTransform joints[AB_H67_JOINTS];
    float curves[AB_H67_CURVES];
} AbNaivePose;

typedef struct AbNaive AbNaive;

AbNaive *ab_naive_new(int character_count);
void ab_naive_free(AbNaive *naive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbNaive, ab_naive_free)

/* Poses every character for the next tick, starting from 0. */
void ab_naive_tick(AbNaive *naive);
const AbNaivePose *ab_naive_pose(const AbNaive *naive, int character);
