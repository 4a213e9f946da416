/* The arithmetic that only blending needs. */
#pragma once

#define AB_BLOCK_WIDE
#include "animblend/math/simd_space.h"

/* Reads each lane as two int16, and gives low * low + high * high. */
#if defined(__AVX2__)
INLINE Floats mix_pairs(Ints pairs, Ints weights) {
    return _mm256_cvtepi32_ps(_mm256_madd_epi16((__m256i)pairs, (__m256i)weights));
}
#elif defined(__SSE2__)
INLINE Floats mix_pairs(Ints pairs, Ints weights) {
    return _mm_cvtepi32_ps(_mm_madd_epi16((__m128i)pairs, (__m128i)weights));
}
#else
INLINE Ints low_halves(Ints pairs) {
    return ((pairs & 0xffff) ^ 0x8000) - 0x8000;
}

INLINE Floats mix_pairs(Ints pairs, Ints weights) {
    Ints sums = low_halves(pairs) * low_halves(weights) + (pairs >> 16) * (weights >> 16);
    return __builtin_convertvector(sums, Floats);
}
#endif

/* `at` points to the x of the vector's first lane. */
INLINE Quats load_quats(const float *at) {
    return (Quats){load(at), load(at + AB_LANES), load(at + 2 * AB_LANES), load(at + 3 * AB_LANES)};
}

INLINE void store_quats(float *at, Quats q) {
    store(at, q.x);
    store(at + AB_LANES, q.y);
    store(at + 2 * AB_LANES, q.z);
    store(at + 3 * AB_LANES, q.w);
}

/* What brings q to length 1, given that it is within a few percent of `length`: one Newton step. */
INLINE Floats unit_factor(Quats q, float length) {
    return 1.5F / length - dot(q, q) * (0.5F / (length * length * length));
}

/* sin(t a) / sin(a), by its series in cos(a) - 1, which is exact to 1e-6 for neighbouring frames
 * and to 1e-3 for a half turn between them. */
#define SLERP_TERMS 6

typedef struct {
    float t;
    float terms[SLERP_TERMS];
} SlerpSeries;

INLINE SlerpSeries slerp_series(float t) {
    SlerpSeries series = {.t = t};
#pragma GCC unroll 6
    for (int i = 1; i <= SLERP_TERMS; i++) {
        series.terms[i - 1] = (t * t - (float)(i * i)) * (1.0F / (float)(i * (2 * i + 1)));
    }
    return series;
}

INLINE Floats slerp_weight(const SlerpSeries *series, Floats cosine) {
    Floats sum = splat(1);
#pragma GCC unroll 6
    for (int i = SLERP_TERMS - 1; i >= 0; i--) {
        sum = 1 + sum * ((cosine - 1) * series->terms[i]);
    }
    return sum * series->t;
}

/* The series are for 1 - t, and for t. */
INLINE Quats slerp_quats(const SlerpSeries series[2], Quats a, Quats b) {
    Floats signed_cosine = dot(a, b);
    Floats cosine = absolute(signed_cosine);
    return add_scaled(scaled(a, slerp_weight(&series[0], cosine)), b,
                      flip(slerp_weight(&series[1], cosine), signed_cosine));
}
