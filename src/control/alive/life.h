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

/* What it acts on, as the layers have it. */
typedef struct {
    const AbBinding *binding;
    AbHead *head;
    AbFaceReading face;
    gboolean standing; /* upright on its legs, and not sitting down */
    gboolean moving;   /* by `walk` and the like */
    float presence;    /* 0..1: fades what does not scale with an amount, such as a blink's depth */
} AbLiving;

/* Tells the head what to show, and gives the trunk's part. */
void ab_life_advance(AbLife *life, const AbLiving *body, const AbSituation *now, float seconds,
                     AbTrunkLife *trunk);
