/* Carries an arm from one purpose to the next with a person's timing, and never with a jolt. */
#pragma once

#include "control/hands/angles.h"

typedef struct {
    AbArmAngles value, rate;
} AbMovingAngles;

/* Zeroed, it is idle. */
typedef struct {
    gboolean active;
    AbMovingAngles shown;
    AbMovingAngles left;     /* as the arm was when the present move began */
    AbMovingAngles goal;     /* as it was given */
    AbMovingAngles followed; /* the same, within the limits of acceleration */
    float elapsed, duration;
} AbGlide;

/* Notes how the arm is moving by itself. Two calls give its velocity. */
void ab_glide_watch(AbGlide *glide, const AbArmAngles *own, float seconds);

/* Begins a move from whatever is shown. It takes at least `duration`, after `delay`. */
void ab_glide_begin(AbGlide *glide, const AbArmAngles *goal, float duration, float delay);

/* Moves on towards a goal that may itself move, or even jump. */
void ab_glide_follow(AbGlide *glide, const AbArmAngles *goal, float seconds);

/* Moves on towards the arm's own motion, which is met exactly however rough it is. */
void ab_glide_return(AbGlide *glide, const AbArmAngles *own, float seconds);

/* From 0 to 1. */
float ab_glide_progress(const AbGlide *glide);

static inline gboolean ab_glide_is_over(const AbGlide *glide) {
    return glide->elapsed >= glide->duration;
}
