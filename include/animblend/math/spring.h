/* A critically damped spring, solved exactly, so that it behaves alike at any tick rate. */
#pragma once

#include <math.h>

/* `stiffness` is in 1/s: a step is 95% done after 4.7 / stiffness seconds. */
static inline void ab_spring_follow(float *value, float *velocity, float target, float stiffness,
                                    float seconds) {
    float gap = *value - target;
    float push = *velocity + stiffness * gap;
    float decay = expf(-stiffness * seconds);
    *value = target + (gap + push * seconds) * decay;
    *velocity = (*velocity - stiffness * push * seconds) * decay;
}
