/* The smooth functions that both the shapes and the motions are made of. */
#pragma once

#include "animblend/math/vector.h"

#define MILLIMETRE 0.001F

static inline float lerp(float from, float to, float t) {
    return from + (to - from) * t;
}

/* 0 before `start` and 1 after `end`, with no jump in slope or curvature. */
static inline float ease(float start, float end, float x) {
    float t = ab_clamp((x - start) / (end - start), 0, 1);
    return t * t * t * (10 + t * (6 * t - 15));
}

/* 1 at 0, and exactly 0 from `reach` on. */
static inline float falloff(float distance, float reach) {
    float rest = 1 - fminf(distance * distance / (reach * reach), 1);
    return rest * rest * rest;
}

/* A cosine of period 1. */
static inline float cycle(float phase) {
    return cosf(2 * AB_PI * phase);
}

/* The cubic with these values and slopes at t = 0 and t = 1. */
static inline float hermite(float from, float from_slope, float to, float to_slope, float t) {
    return lerp(from, to, t * t * (3 - 2 * t)) + t * (1 - t) * lerp(from_slope, -to_slope, t);
}
