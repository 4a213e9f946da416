/* Poses are stored in lanes, so that vector code treats eight channels at once.
 * Rotations come in blocks of eight: xxxxxxxx yyyyyyyy zzzzzzzz wwwwwwww. */
#pragma once

#include <glib.h>

#include "animblend/math/quaternion.h"

#define AB_LANES 8
#define AB_QUAT_BLOCK (4 * AB_LANES) /* floats in a block of rotations */

static inline int ab_lanes_blocks(int lanes) {
    return (lanes + AB_LANES - 1) / AB_LANES;
}

/* Where a rotation's x is; y, z and w follow at steps of AB_LANES. */
static inline int ab_lanes_quat_offset(int lane) {
    return (int)((guint)lane / AB_LANES * AB_QUAT_BLOCK + (guint)lane % AB_LANES);
}

static inline AbQuat ab_lanes_get_quat(const float *rotations, int lane) {
    const float *x = rotations + ab_lanes_quat_offset(lane);
    return (AbQuat){x[0], x[AB_LANES], x[2 * AB_LANES], x[3 * AB_LANES]};
}

static inline void ab_lanes_set_quat(float *rotations, int lane, AbQuat q) {
    float *x = rotations + ab_lanes_quat_offset(lane);
    x[0] = q.x;
    x[AB_LANES] = q.y;
    x[2 * AB_LANES] = q.z;
    x[3 * AB_LANES] = q.w;
}

/* Zeroed floats that start on a cache line. Free them with g_aligned_free(). */
static inline float *ab_lanes_new(gsize count) {
    return g_aligned_alloc0(MAX(count, 1), sizeof(float), 64);
}

/* Whether vector code runs its AVX2+FMA build or its portable one. It is chosen at start-up, from
 * the processor, unless ANIMBLEND_KERNEL=portable is in the environment. */
gboolean ab_lanes_use_avx2(void);

/* Overrides that choice, for tests and benchmarks, while no other thread runs vector code.
 * Returns FALSE, changing nothing, if the processor cannot follow. */
gboolean ab_lanes_choose_avx2(gboolean avx2);
