/* Seeded chance, and smooth changes. Each behaviour draws from a stream of its own, at times that
 * it works out exactly, so none depends on another or on the tick rate. */
#pragma once

#include <glib.h>

#include "animblend/math/vector.h"

typedef struct {
    guint32 key, drawn;
} AbChance;

AbChance ab_chance_new(guint32 seed, guint32 stream);

/* Uniform between the two. */
float ab_chance_between(AbChance *chance, float low, float high);

static inline gboolean ab_chance_of(AbChance *chance, float probability) {
    return ab_chance_between(chance, 0, 1) < probability;
}

/* 1 or -1. */
static inline float ab_chance_sign(AbChance *chance) {
    return ab_chance_of(chance, 0.5F) ? 1 : -1;
}

/* About log-normal, with a mean of 1 and that deviation of the logarithm. Every five draws take one
 * value from each fifth of the range, so that a minute's count stays near its mean. */
float ab_chance_interval(AbChance *chance, float deviation);

/* A change from one value to another, with the least jerk. Times are in seconds. */
typedef struct {
    AbVec3 from, to;
    double start;
    float seconds;
} AbGlide;

/* 0 up to 0, and 1 from 1 on. */
static inline float ab_ease(float s) {
    s = ab_clamp(s, 0, 1);
    return s * s * s * (10 + s * (6 * s - 15));
}

static inline AbVec3 ab_glide_at(const AbGlide *glide, double time) {
    double gone = time - glide->start;
    return gone >= glide->seconds
               ? glide->to
               : ab_vec3_lerp(glide->from, glide->to, ab_ease((float)gone / glide->seconds));
}

/* Goes on from where it is at `start`. */
static inline void ab_glide_to(AbGlide *glide, AbVec3 to, double start, float seconds) {
    *glide = (AbGlide){ab_glide_at(glide, start), to, start, seconds};
}

static inline double ab_glide_end(const AbGlide *glide) {
    return glide->start + glide->seconds;
}
