/* Keeps the clips that walk or run in time with footsteps that are planned elsewhere. */
#pragma once

#include "animblend/anim/mixer.h"

/* Paces every looping layer that shows such a clip, so that after `seconds` it is at `phase` of
 * its cycle (curves/stride.h) and going at `rate` cycles a second. Call it before each advance,
 * after any other change. Where a layer is not nearly in step already, it jumps, with a fade. */
void ab_mixer_keep_step(AbMixer *mixer, double phase, double rate, double seconds);

/* The speed in m/s at which the layer's foremost such clip was made to go; 0 if it shows none. */
float ab_mixer_gait_speed(const AbMixer *mixer, int layer);
