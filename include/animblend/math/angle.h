/* For what runs in every tick: these are a few times quicker than the C library's, and good to
 * about 2e-7 for angles of a few turns. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "animblend/math/vector.h"

/* Adding it rounds a float to a whole number, which is then in the low bits. */
#define AB_ROUNDER 12582912.0F

/* The series, for x within pi / 2 of 0, where s is x * x; of floats or of vectors. */
#define AB_SINE_SERIES(x, s)                                                                       \
    ((x) + (x) * (s) *                                                                             \
               (-1.0F / 6 +                                                                        \
                (s) * (1.0F / 120 +                                                                \
                       (s) * (-1.0F / 5040 + (s) * (1.0F / 362880 - (s) * (1.0F / 39916800))))))
#define AB_COSINE_SERIES(s)                                                                        \
    (1 + (s) * (-0.5F + (s) * (1.0F / 24 +                                                         \
                               (s) * (-1.0F / 720 +                                                \
                                      (s) * (1.0F / 40320 + (s) * (-1.0F / 3628800 +               \
                                                                   (s) * (1.0F / 479001600)))))))

/* The same angle within -pi..pi. */
static inline float ab_angle_wrap(float angle) {
    float size = fabsf(angle);
    if (size <= AB_PI) {
        return angle;
    }
    return size < 3 * AB_PI ? angle - copysignf(2 * AB_PI, angle) : remainderf(angle, 2 * AB_PI);
}

typedef struct {
    float sine, cosine;
} AbPhase;

static inline AbPhase ab_phase_of(float angle) {
    float rounded = angle * (1 / AB_PI) + AB_ROUNDER;
    uint32_t half_turns;
    memcpy(&half_turns, &rounded, sizeof half_turns);
    float x = angle - (rounded - AB_ROUNDER) * AB_PI;
    float s = x * x;
    AbPhase phase = {AB_SINE_SERIES(x, s), AB_COSINE_SERIES(s)};
    return half_turns & 1 ? (AbPhase){-phase.sine, -phase.cosine} : phase;
}

/* Of twice the angle. */
static inline AbPhase ab_phase_doubled(AbPhase half) {
    return (AbPhase){2 * half.sine * half.cosine, 1 - 2 * half.sine * half.sine};
}
