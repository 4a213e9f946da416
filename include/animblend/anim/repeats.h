/* Commands that come again before the fade of the last one is over. An engine may send the same
 * command in every frame, and each fade starts from the velocity of the one before, so without care
 * they would carry a limb far outside the poses that are blended.
 *
 * `now` is in seconds, on any clock that keeps pace with the mixer. */
#pragma once

#include "animblend/anim/mixer.h"

/* Whether the layer was told to play this a moment ago, and still is; it should then play on. */
gboolean ab_mixer_repeats_motion(AbMixer *mixer, int layer, const AbMotion *motion, AbPlayMode mode,
                                 double now);

/* Inside the bracket, after a command has started or sought the layer's motion. While such jumps
 * keep coming, the motion stands still between them. */
void ab_mixer_note_jump(AbMixer *mixer, int layer, double now);

/* Outside a bracket. These make running fades end within `fade` seconds: all, or one shape's. */
void ab_mixer_hurry_all(AbMixer *mixer, float fade);
void ab_mixer_hurry_shape(AbMixer *mixer, int shape, float fade);

/* What a command changes in a layer. An AbPartSet stands for the weight of those parts. */
enum {
    AB_SETTING_MOTION = -1,
    AB_SETTING_WEIGHT = -2,
    AB_SETTING_SPEED = -3,
};

/* Before each change to a layer. If the last was to the same setting, its fades are hurried. */
void ab_mixer_hurry_layer(AbMixer *mixer, int layer, int setting, float fade, double now);
