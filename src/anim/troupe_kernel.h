/* What ab_troupe_flush() and ab_troupe_locate() run. */
#pragma once

#include "animblend/anim/troupe.h"

AB_KERNEL_FUNCTION(ab_troupe_write_back, AbTroupe *troupe);
AB_KERNEL_FUNCTION(ab_troupe_find_point, AbTroupe *troupe, int joint, AbVec3 point,
                   const AbRows *places);
