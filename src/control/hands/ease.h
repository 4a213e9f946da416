/* Curves without corners, since a corner in a pose's formula shows as a jolt. */
#pragma once

#include "animblend/math/quaternion.h"

/* 0 at `from` and 1 at `to`, either of which may be the greater. */
static inline float ab_ramp(float value, float from, float to) {
    float t = ab_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* The minimum-jerk curve, which people's hands follow. */
static inline float ab_least_jerk(float t) {
    t = ab_clamp(t, 0, 1);
    return t * t * t * (10 + t * (6 * t - 15));
}

/* `value` up to `exact`; from there it only approaches `most`. */
static inline float ab_soft_cap(float value, float exact, float most) {
    return value <= exact ? value
                          : exact + (most - exact) * tanhf((value - exact) / (most - exact));
}

static inline float ab_soft_floor(float value, float exact, float least) {
    return -ab_soft_cap(-value, -exact, -least);
}

/* The same both ways, exact over two thirds of the range. */
static inline float ab_soft_limit(float value, float most) {
    return copysignf(ab_soft_cap(fabsf(value), most * 2 / 3, most), value);
}

static inline AbVec3 ab_vec3_along(AbVec3 from, AbVec3 way, float distance) {
    return ab_vec3_add(from, ab_vec3_scale(way, distance));
}

static inline AbVec3 ab_vec3_level(AbVec3 v) {
    return (AbVec3){v.x, 0, v.z};
}

static inline AbVec3 ab_quat_unrotate(AbQuat q, AbVec3 v) {
    return ab_quat_rotate(ab_quat_inverse(q), v);
}

/* `b` in the axes of `a`. */
static inline AbQuat ab_quat_between(AbQuat a, AbQuat b) {
    return ab_quat_mul(ab_quat_inverse(a), b);
}
