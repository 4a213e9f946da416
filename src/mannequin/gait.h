/* Walking and running on the spot. The left heel strikes at phase 0 and the right at 0.5. */
#pragma once

#include "mannequin/posture.h"

#define WALK_SECONDS (62 / 60.0F)
#define RUN_SECONDS (44 / 60.0F)

Posture gait_walk(float phase);
Posture gait_run(float phase);
