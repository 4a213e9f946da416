/* The vector type that kernel_body.h is written in: eight floats where the file is compiled for
 * AVX2, else four, which the compiler turns into SSE2, NEON or plain code. */
#pragma once

#include <glib.h>
#include <math.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#ifdef __AVX2__
#define WIDTH 8
#else
#define WIDTH 4
#endif

#define INLINE static inline __attribute__((always_inline))

typedef float Floats __attribute__((vector_size(4 * WIDTH), may_alias));
typedef gint32 Ints __attribute__((vector_size(4 * WIDTH), may_alias));

typedef struct {
    Floats x, y, z, w;
} Quats;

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

/* `mask` is the result of a comparison. */
INLINE Floats choose(Ints mask, Floats yes, Floats no) {
    return (Floats)((mask & (Ints)yes) | (~mask & (Ints)no));
}

/* `value`, negated in the lanes where `sign` is negative. */
INLINE Floats flip(Floats value, Floats sign) {
    return (Floats)((Ints)value ^ ((Ints)sign & G_MININT32));
}

INLINE Floats absolute(Floats value) {
    return (Floats)((Ints)value & G_MAXINT32);
}

/* any() tells whether a comparison held in any lane. mix_pairs() reads each lane as two int16 and
 * gives low * low + high * high. The square root is exact, because the processors' estimates differ
 * by maker and are rough enough to be seen as jitter. */
#if defined(__AVX2__)

#define minimum _mm256_min_ps
#define maximum _mm256_max_ps
#define square_root _mm256_sqrt_ps

INLINE gboolean any(Ints mask) {
    return _mm256_movemask_ps((Floats)mask) != 0;
}

INLINE Floats mix_pairs(Ints pairs, Ints weights) {
    return _mm256_cvtepi32_ps(_mm256_madd_epi16((__m256i)pairs, (__m256i)weights));
}

#elif defined(__SSE2__)

#define minimum _mm_min_ps
#define maximum _mm_max_ps
#define square_root _mm_sqrt_ps

INLINE gboolean any(Ints mask) {
    return _mm_movemask_ps((Floats)mask) != 0;
}

INLINE Floats mix_pairs(Ints pairs, Ints weights) {
    return _mm_cvtepi32_ps(_mm_madd_epi16((__m128i)pairs, (__m128i)weights));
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

INLINE gboolean any(Ints mask) {
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
}

INLINE Ints low_halves(Ints pairs) {
    return ((pairs & 0xffff) ^ 0x8000) - 0x8000;
}

INLINE Floats mix_pairs(Ints pairs, Ints weights) {
    Ints sums = low_halves(pairs) * low_halves(weights) + (pairs >> 16) * (weights >> 16);
    return __builtin_convertvector(sums, Floats);
}

#endif
