/* The vectors that a *_kernel.c is written in: as many floats as the instruction set that it is
 * being built for has room for. The portable four become SSE2, NEON or plain code. Only kernels
 * include this, so its names are short. */
#pragma once

#include <string.h>

#include "animblend/math/lanes.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

/* A kernel that works on a pose's own blocks defines AB_BLOCK_WIDE first. */
#if defined(__AVX512F__) && !defined(AB_BLOCK_WIDE)
#define WIDTH 16
#define EACH_LANE(v) v, v, v, v, v, v, v, v, v, v, v, v, v, v, v, v
#define X86(name) _mm512_##name
#elif defined(__AVX2__)
#define WIDTH 8
#define EACH_LANE(v) v, v, v, v, v, v, v, v
#define X86(name) _mm256_##name
#else
#define WIDTH 4
#define EACH_LANE(v) v, v, v, v
#ifdef __SSE2__
#define X86(name) _mm_##name
#endif
#endif

/* The name, in this build, of something declared with AB_KERNEL_BUILDS(). */
#ifndef AB_BUILT_FOR
#define AB_BUILT_FOR portable
#endif
#define KERNEL(name) G_PASTE(name##_, AB_BUILT_FOR)

#define INLINE static inline __attribute__((always_inline))

typedef float Floats __attribute__((vector_size(4 * WIDTH), may_alias));

/* A comparison gives these: -1 in the lanes where it holds, and 0 elsewhere. */
typedef gint32 Ints __attribute__((vector_size(4 * WIDTH), may_alias));

#define EVERYWHERE (~(Ints){0})

/* Addresses are aligned to the vector. */
INLINE Floats load(const float *from) {
    return *(const Floats *)from;
}

INLINE void store(float *to, Floats value) {
    *(Floats *)to = value;
}

INLINE Floats splat(float value) {
    return value - (Floats){0};
}

INLINE Floats choose(Ints mask, Floats yes, Floats no) {
    return (Floats)((mask & (Ints)yes) | (~mask & (Ints)no));
}

/* 0 outside the mask. */
INLINE Floats only(Ints mask, Floats value) {
    return (Floats)(mask & (Ints)value);
}

/* `value`, negated in the lanes where `sign` is negative. */
INLINE Floats flip(Floats value, Floats sign) {
    return (Floats)((Ints)value ^ ((Ints)sign & G_MININT32));
}

INLINE Floats absolute(Floats value) {
    return (Floats)((Ints)value & G_MAXINT32);
}

/* The square root is exact, because the processors' estimates differ by maker and are rough enough
 * to be seen as jitter. The zips interleave the halves of each four lanes. */
#ifdef X86

#define minimum X86(min_ps)
#define maximum X86(max_ps)
#define square_root X86(sqrt_ps)
#define zip_low X86(unpacklo_ps)
#define zip_high X86(unpackhi_ps)

INLINE gboolean any(Ints mask) {
#if WIDTH == 16
    return _mm512_movepi32_mask((__m512i)mask) != 0;
#else
    return X86(movemask_ps)((Floats)mask) != 0;
#endif
}

#else

INLINE Floats minimum(Floats a, Floats b) {
    return choose(a < b, a, b);
}

INLINE Floats maximum(Floats a, Floats b) {
    return choose(a > b, a, b);
}

INLINE Floats square_root(Floats v) {
    return (Floats){sqrtf(v[0]), sqrtf(v[1]), sqrtf(v[2]), sqrtf(v[3])};
}

INLINE Floats zip_low(Floats a, Floats b) {
    return (Floats){a[0], b[0], a[1], b[1]};
}

INLINE Floats zip_high(Floats a, Floats b) {
    return (Floats){a[2], b[2], a[3], b[3]};
}

INLINE gboolean any(Ints mask) {
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
}

#endif

/* --- Between structs of floats, one for each lane, and one struct of vectors --- */

/* Four floats from that far into each of the rows 0, 4, 8 and 12, as far as there are lanes. */
INLINE Floats load_fours(gpointer const *rows, gsize at) {
#if WIDTH == 16
    __m512 all = _mm512_castps128_ps512(_mm_loadu_ps((float *)rows[0] + at));
    all = _mm512_insertf32x4(all, _mm_loadu_ps((float *)rows[4] + at), 1);
    all = _mm512_insertf32x4(all, _mm_loadu_ps((float *)rows[8] + at), 2);
    return _mm512_insertf32x4(all, _mm_loadu_ps((float *)rows[12] + at), 3);
#elif WIDTH == 8
    return _mm256_loadu2_m128((float *)rows[4] + at, (float *)rows[0] + at);
#else
    Floats all;
    memcpy(&all, (float *)rows[0] + at, sizeof all);
    return all;
#endif
}

INLINE void store_fours(gpointer const *rows, gsize at, Floats all) {
#if WIDTH == 16
    _mm_storeu_ps((float *)rows[0] + at, _mm512_castps512_ps128(all));
    _mm_storeu_ps((float *)rows[4] + at, _mm512_extractf32x4_ps(all, 1));
    _mm_storeu_ps((float *)rows[8] + at, _mm512_extractf32x4_ps(all, 2));
    _mm_storeu_ps((float *)rows[12] + at, _mm512_extractf32x4_ps(all, 3));
#elif WIDTH == 8
    _mm256_storeu2_m128((float *)rows[4] + at, (float *)rows[0] + at, all);
#else
    memcpy((float *)rows[0] + at, &all, sizeof all);
#endif
}

INLINE void transpose(Floats out[4], Floats a, Floats b, Floats c, Floats d) {
    out[0] = zip_low(zip_low(a, c), zip_low(b, d));
    out[1] = zip_high(zip_low(a, c), zip_low(b, d));
    out[2] = zip_low(zip_high(a, c), zip_high(b, d));
    out[3] = zip_high(zip_high(a, c), zip_high(b, d));
}

/* Between four vectors and the floats `at` to `at` + 3 of every row. */
INLINE void gather_four(Floats *vectors, const AbRows *rows, gsize at) {
    transpose(vectors, load_fours(rows->of, at), load_fours(rows->of + 1, at),
              load_fours(rows->of + 2, at), load_fours(rows->of + 3, at));
}

INLINE void scatter_four(const Floats *vectors, const AbRows *rows, gsize at) {
    Floats turned[4];
    transpose(turned, vectors[0], vectors[1], vectors[2], vectors[3]);
    store_fours(rows->of, at, turned[0]);
    store_fours(rows->of + 1, at, turned[1]);
    store_fours(rows->of + 2, at, turned[2]);
    store_fours(rows->of + 3, at, turned[3]);
}

/* `count` is at least 4; the last step overlaps the one before. */
static inline void gather_floats(Floats *vectors, gsize count, const AbRows *rows) {
    for (gsize at = 0; at < count; at += 4) {
        gather_four(vectors + MIN(at, count - 4), rows, MIN(at, count - 4));
    }
}

static inline void scatter_floats(const Floats *vectors, gsize count, const AbRows *rows) {
    for (gsize at = 0; at < count; at += 4) {
        scatter_four(vectors + MIN(at, count - 4), rows, MIN(at, count - 4));
    }
}

#define VECTORS_IN(twin) (sizeof *(twin) / (sizeof(Floats)))

/* `twin` points to a struct that has a vector wherever each row's struct has a float. */
#define GATHER(twin, rows) gather_floats((Floats *)(twin), VECTORS_IN(twin), rows)
#define SCATTER(twin, rows) scatter_floats((const Floats *)(twin), VECTORS_IN(twin), rows)
#define ASSERT_TWINS(Vectors, Plain)                                                               \
    G_STATIC_ASSERT(sizeof(Vectors) == WIDTH * sizeof(Plain) && sizeof(Plain) >= 4 * sizeof(float))

/* Gives such a struct the lanes of another, within the mask. */
static inline void choose_floats(Ints mask, Floats *own, const Floats *other, gsize count) {
    for (gsize i = 0; i < count; i++) {
        own[i] = choose(mask, other[i], own[i]);
    }
}

#define TAKE_WHERE(mask, own, other)                                                               \
    choose_floats(mask, (Floats *)(own), (const Floats *)(other), VECTORS_IN(own))
