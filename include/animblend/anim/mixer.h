/* One character's layers, blended in order onto the rest pose. */
#pragma once

#include "animblend/anim/feed.h"

typedef struct AbMixer AbMixer;

#define AB_DEFAULT_FADE 0.3F

/* Brackets anything that makes the pose jump. The channels that it changed then go on from where
 * they were, at the velocity they had, and meet their new motion `fade` seconds later; the others
 * are untouched. A fade of 0 cuts. Brackets do not nest, and do not allocate. */
void ab_mixer_begin_change(AbMixer *mixer);
void ab_mixer_end_change(AbMixer *mixer, float fade);
