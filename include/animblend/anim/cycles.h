/* A layer's time in cycles of its motion, for whatever drives a layer in place of commands. The
 * setters make the pose jump, so they go inside a bracket. */
#pragma once

#include "animblend/anim/mixer.h"

/* Multiplies the layer's own speed, until another motion is played. */
void ab_mixer_set_tempo(AbMixer *mixer, int layer, float tempo);

/* From 0 to 1. Other values wrap for a loop, and stop at the ends otherwise. */
void ab_mixer_set_phase(AbMixer *mixer, int layer, double phase);

/* These are 0 for an empty layer. */
double ab_mixer_phase(const AbMixer *mixer, int layer);
double ab_mixer_cycle(const AbMixer *mixer, int layer);      /* its seconds at speed 1 */
double ab_mixer_cycle_rate(const AbMixer *mixer, int layer); /* per second, as it is now played */
