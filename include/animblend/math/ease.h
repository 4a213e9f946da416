/* Ways to go from 0 to 1 as a value passes from `start` to `end`, either of which may be greater.
 */
#pragma once

#include "animblend/math/vector.h"

/* How far `x` is from `start` to `end`, within 0..1. */
static inline float ab_share(float start, float end, float x) {
    return ab_clamp((x - start) / (end - start), 0, 1);
}

/* The same with no jump in slope, and with none in curvature either (minimum jerk). */
static inline float ab_smooth(float start, float end, float x) {
    float t = ab_share(start, end, x);
    return t * t * (3 - 2 * t);
}

static inline float ab_smoother(float start, float end, float x) {
    float t = ab_share(start, end, x);
    return t * t * t * (10 + t * (6 * t - 15));
}
