/* What ab_legs_shift_pelvis() runs, with the same move for all of a troupe. */
#pragma once

#include "animblend/anim/troupe.h"
#include "animblend/control/legs.h"

AB_KERNEL_FUNCTION(ab_legs_shift, AbTroupe *troupe, const AbLegs *legs, AbVec3 shift, AbQuat turn);
