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

/* --- Kernels ---
 *
 * A file named *_kernel.c is written in the vectors of math/simd.h, and is built once for each of
 * these. The best that the processor has is chosen at start-up, unless ANIMBLEND_KERNEL names a
 * lesser one. */
typedef enum {
    AB_SET_PORTABLE,
    AB_SET_AVX2, /* with FMA */
    AB_SET_AVX512,
    AB_INSTRUCTION_SETS,
} AbInstructionSet;

#define AB_MOST_LANES 16

static inline AbInstructionSet ab_instruction_set(void) {
    extern AbInstructionSet ab_chosen_instruction_set;
    return ab_chosen_instruction_set;
}

/* The floats in one of its vectors. */
static inline int ab_instruction_set_width(void) {
    return 4 << ab_instruction_set();
}

/* "portable", "avx2" or "avx512". */
const char *ab_instruction_set_name(void);

/* Overrides the choice, for tests and benchmarks, while no other thread runs a kernel. Returns
 * FALSE, changing nothing, if the processor cannot follow. */
gboolean ab_instruction_set_choose(AbInstructionSet set);

/* Declare every build of something that a kernel defines as KERNEL(name); and pick one. */
#define AB_KERNEL_BUILDS(name) name##_portable, name##_avx2, name##_avx512
#define AB_KERNEL_FUNCTION(name, ...)                                                              \
    void name##_portable(__VA_ARGS__), name##_avx2(__VA_ARGS__), name##_avx512(__VA_ARGS__)
#define AB_CHOSEN(name)                                                                            \
    (ab_instruction_set() == AB_SET_AVX512 ? &name##_avx512                                        \
     : ab_instruction_set() == AB_SET_AVX2 ? &name##_avx2                                          \
                                           : &name##_portable)

/* A pointer for each lane. Lanes to spare repeat the last, and so work out the same as it does. */
typedef struct {
    gpointer of[AB_MOST_LANES];
} AbRows;

static inline void ab_rows_pad(AbRows *rows, int count) {
    for (int i = count; i < AB_MOST_LANES; i++) {
        rows->of[i] = rows->of[count - 1];
    }
}

static inline AbRows ab_rows_moved(const AbRows *rows, gsize bytes) {
    AbRows moved;
    for (int i = 0; i < AB_MOST_LANES; i++) {
        moved.of[i] = (char *)rows->of[i] + bytes;
    }
    return moved;
}

/* From rows of structs, the rows of one of their members. */
#define AB_ROWS_OF(rows, Type, member) ab_rows_moved(rows, G_STRUCT_OFFSET(Type, member))
