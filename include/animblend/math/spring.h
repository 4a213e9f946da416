/* A critically damped spring, solved exactly, so that it behaves alike at any tick rate. */
#pragma once

#include <math.h>

/* A spring that is this near its target, and this slow, stops there. */
#define AB_SPRING_AT_REST 1e-7F

/* A stretch of time, for any number of springs of one stiffness. */
typedef struct {
    float stiffness, seconds, decay;
} AbSpringStep;

/* `stiffness` is in 1/s: a step is 95% done after 4.7 / stiffness seconds. */
static inline AbSpringStep ab_spring_step(float stiffness, float seconds) {
    return (AbSpringStep){stiffness, seconds, expf(-stiffness * seconds)};
}

static inline void ab_spring_move(float *value, float *velocity, float target, AbSpringStep step) {
    float gap = *value - target;
    float push = (*velocity + step.stiffness * gap) * step.seconds;
    float left = fabsf(gap) + fabsf(*velocity) > AB_SPRING_AT_REST ? step.decay : 0;
    *value = target + (gap + push) * left;
    *velocity = (*velocity - step.stiffness * push) * left;
}

static inline void ab_spring_follow(float *value, float *velocity, float target, float stiffness,
                                    float seconds) {
    if (fabsf(*value - target) + fabsf(*velocity) > AB_SPRING_AT_REST) {
        ab_spring_move(value, velocity, target, ab_spring_step(stiffness, seconds));
    } else {
        *value = target;
        *velocity = 0;
    }
}
