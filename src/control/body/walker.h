/* Steers a character over the ground to a point: it turns, gathers speed, slows down and stops. */
#pragma once

#include <glib.h>

#include "animblend/control/placement.h"

typedef struct {
    AbVec3 target;   /* its height is ignored */
    float top_speed; /* m/s */

    float speed;  /* over the ground, now */
    float cruise; /* the speed that it would have with no need to brake */
    float cruise_rate;
    float turn_rate;
} AbWalker;

/* Sets off from a standstill or from whatever `speed` the legs already have. To change the target
 * or the top speed on the way, just set them. */
AbWalker ab_walker_start(AbVec3 target, float top_speed, float speed);

/* Moves the placement on. Returns TRUE once it stands at the target. */
gboolean ab_walker_advance(AbWalker *walker, AbPlacement *placement, double seconds);
