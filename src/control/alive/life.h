/* The behaviours together: all that starts again at a reset. */
#pragma once

#include "control/alive/attention.h"
#include "control/alive/behaviours.h"
#include "control/alive/trunk.h"

typedef struct {
    float value, rate;
} AbFollower;

typedef struct {
    double began;
    float clip_offset; /* seconds */
    AbAttention attention;
    AbBreath breath;
    AbWeight weight;
    AbDrift trunk, head;
    AbBlinks blinks;
    AbGlances glances;

    AbChance nods;
    double nodded;
    gboolean in_pause;

    AbFollower standing, resting, eye_share, stress;
    AbAngles layers_eyes;
    gboolean begun;
} AbLife;

AbLife ab_life_start(guint32 seed, double time);

/* Starts a new life where the old one had got to, and takes it to its own start in that time. */
void ab_life_fade_from(AbLife *life, const AbLife *before, float fade);

/* What it acts on. */
typedef struct {
    const AbBinding *binding;
    const AbLegs *legs; /* or NULL */
    AbHead *head;
    float presence; /* 0..1: fades what does not scale with an amount, such as a blink's depth */
} AbLiving;

/* Moves the trunk, and tells the head what to show. */
void ab_life_apply(AbLife *life, const AbLiving *body, const AbSituation *now, AbPosing *posing,
                   float seconds);
