/* Slows or stops a layer's resting clips while they loop, alone or as a tree's unsynced children.
 * The tree's other children keep their pace. */
#pragma once

#include "animblend/anim/mixer.h"

#define AB_IDLING_MOTIONS 2

typedef struct {
    const AbMotion *motions[AB_IDLING_MOTIONS]; /* any may be NULL */
    float paces[AB_IDLING_MOTIONS];
} AbIdling;

/* Borrows `idling`, which may be NULL; call it again after changing that. */
void ab_mixer_set_idling(AbMixer *mixer, int layer, const AbIdling *idling);
