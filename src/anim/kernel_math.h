/* Quaternion arithmetic on a vector of lanes at a time. */
#pragma once

#include "anim/simd.h"
#include "animblend/math/lanes.h"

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

INLINE Floats dot(Quats a, Quats b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

INLINE Quats scaled(Quats q, Floats factor) {
    return (Quats){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

/* a + b * factor */
INLINE Quats add_scaled(Quats a, Quats b, Floats factor) {
    return (Quats){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor, a.w + b.w * factor};
}

INLINE Quats multiply(Quats a, Quats b) {
    return (Quats){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                   a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                   a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                   a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/* inverse(a) * b */
INLINE Quats relative(Quats a, Quats b) {
    return (Quats){a.w * b.x - a.x * b.w - a.y * b.z + a.z * b.y,
                   a.w * b.y + a.x * b.z - a.y * b.w - a.z * b.x,
                   a.w * b.z - a.x * b.y + a.y * b.x - a.z * b.w,
                   a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z};
}

INLINE Quats normalized(Quats q) {
    return scaled(q, 1 / square_root(dot(q, q)));
}

/* What brings q to length 1, given that it is within a few percent of `length`: one Newton step. */
INLINE Floats unit_factor(Quats q, float length) {
    return 1.5F / length - dot(q, q) * (0.5F / (length * length * length));
}

/* The rotation by a vector of length up to about 2 pi, by the series of sine and cosine. */
INLINE Quats exponential(Floats x, Floats y, Floats z) {
    Floats half_squared = (x * x + y * y + z * z) * 0.25F;
    Floats sine = splat(1);
    Floats cosine = splat(1);
#pragma GCC unroll 7
    for (int n = 14; n > 0; n -= 2) {
        sine = 1 - sine * half_squared * (1.0F / (float)(n * (n + 1)));
        cosine = 1 - cosine * half_squared * (1.0F / (float)(n * (n - 1)));
    }
    sine *= 0.5F;
    return (Quats){x * sine, y * sine, z * sine, cosine};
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
