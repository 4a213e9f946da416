/* The C library's functions, and a few more, for every lane. They are good to about 2e-7. */
#pragma once

#include "animblend/math/angle.h"
#include "animblend/math/simd.h"
#include "animblend/math/spring.h"

INLINE Floats at_least(Floats value, float low) {
    return maximum(value, splat(low));
}

INLINE Floats at_most(Floats value, float high) {
    return minimum(value, splat(high));
}

INLINE Floats clamp(Floats value, float low, float high) {
    return at_most(at_least(value, low), high);
}

INLINE Floats mix(Floats from, Floats to, Floats t) {
    return from + (to - from) * t;
}

INLINE Floats hypotenuse(Floats a, Floats b) {
    return square_root(a * a + b * b);
}

/* The same angle within -pi..pi. */
INLINE Floats wrapped(Floats angle) {
    return angle - (angle * (0.5F / AB_PI) + AB_ROUNDER - AB_ROUNDER) * (2 * AB_PI);
}

typedef struct {
    Floats sine, cosine;
} Phases;

/* Takes out the nearest multiple of pi, and sums the series. */
INLINE Phases phases_of(Floats angle) {
    typedef guint32 Bits __attribute__((vector_size(sizeof(Floats))));
    Floats rounded = angle * (1 / AB_PI) + AB_ROUNDER;
    Floats odd = (Floats)((Bits)rounded << 31);
    Floats x = angle - (rounded - AB_ROUNDER) * AB_PI;
    Floats s = x * x;
    return (Phases){flip(AB_SINE_SERIES(x, s), odd), flip(AB_COSINE_SERIES(s), odd)};
}

/* Of twice the angle. */
INLINE Phases doubled(Phases half) {
    return (Phases){2 * half.sine * half.cosine, 1 - 2 * half.sine * half.sine};
}

/* As atan2f(). It folds the angle to within pi / 8 of 0, where eight terms of the series do. */
static inline Floats arc_tangent(Floats y, Floats x) {
    Floats low = minimum(absolute(x), absolute(y));
    Floats high = at_least(maximum(absolute(x), absolute(y)), 1e-30F);
    Ints folded = low > high * (float)(G_SQRT2 - 1);
    Floats t = (low - only(folded, high)) / (high + only(folded, low));
    Floats s = t * t;
    Floats sum = ((s * (-1.0F / 15) + 1.0F / 13) * s - 1.0F / 11) * s + 1.0F / 9;
    sum = ((sum * s - 1.0F / 7) * s + 1.0F / 5) * s - 1.0F / 3;
    Floats angle = t + t * s * sum + only(folded, splat(AB_PI / 4));
    angle = choose(absolute(y) > absolute(x), AB_PI / 2 - angle, angle);
    return flip(choose(x < 0, AB_PI - angle, angle), y);
}

/* e to the power of -x, for x >= 0; it stays above 1e-26. */
INLINE Floats decay(Floats x) {
    x = at_most(x, 60);
    Floats halvings = x * (float)(1 / G_LN2) + AB_ROUNDER - AB_ROUNDER;
    Floats r = halvings * (float)G_LN2 - x;
    Floats sum = ((r * (1.0F / 720) + 1.0F / 120) * r + 1.0F / 24) * r + 1.0F / 6;
    sum = ((sum * r + 0.5F) * r + 1) * r + 1;
    return sum * (Floats)((127 - __builtin_convertvector(halvings, Ints)) << 23);
}

/* As math/spring.h. */
typedef struct {
    Floats value, rate;
} Springs;

typedef struct {
    Floats stiffness, seconds, decay;
} SpringSteps;

INLINE SpringSteps spring_steps(Floats stiffness, Floats seconds) {
    return (SpringSteps){stiffness, seconds, decay(stiffness * seconds)};
}

INLINE Springs follow(Springs springs, Floats target, SpringSteps steps) {
    Floats gap = springs.value - target;
    Floats push = (springs.rate + steps.stiffness * gap) * steps.seconds;
    Floats left = only(absolute(gap) + absolute(springs.rate) > AB_SPRING_AT_REST, steps.decay);
    return (Springs){target + (gap + push) * left, (springs.rate - steps.stiffness * push) * left};
}
