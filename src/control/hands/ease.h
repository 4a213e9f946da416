/* Curves without corners, since a corner in a pose's formula shows as a jolt. */
#pragma once

#include "animblend/math/ease.h"
#include "animblend/math/quaternion.h"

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
