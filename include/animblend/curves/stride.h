/* Where the steps are in a clip that walks or runs. */
#pragma once

#include "animblend/curves/raw_clip.h"

/* One pair of steps, in shares of the clip. It starts as the left foot swings past the right, and
 * may run on past the clip's end if the clip loops. */
typedef struct {
    float start;
    float length; /* 1 for a loop of one cycle; 0 for a clip that does not walk */
} AbGaitCycle;

AbGaitCycle ab_clip_measure_cycle(const AbRawClip *clip, const AbRig *rig);
