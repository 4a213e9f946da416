/* Where a character's root stands. */
#pragma once

#include "animblend/math/vector.h"

typedef struct {
    AbVec3 position;
    float yaw; /* radians; 0 faces +Z, and positive turns towards +X */

    /* What rounding has left out of `position`. At 20 km a float moves in steps of 2 mm, so a slow
     * walk would get nowhere without it. */
    AbVec3 remainder;
} AbPlacement;

static inline void ab_add_exactly(float *sum, float *remainder, float more) {
    double exact = (double)*sum + *remainder + more;
    *sum = (float)exact;
    *remainder = (float)(exact - *sum);
}

static inline void ab_placement_move(AbPlacement *placement, AbVec3 by) {
    ab_add_exactly(&placement->position.x, &placement->remainder.x, by.x);
    ab_add_exactly(&placement->position.y, &placement->remainder.y, by.y);
    ab_add_exactly(&placement->position.z, &placement->remainder.z, by.z);
}

/* From the root to a point, along the world's axes. */
static inline AbVec3 ab_placement_way_to(const AbPlacement *placement, AbVec3 point) {
    return ab_vec3_sub(ab_vec3_sub(point, placement->position), placement->remainder);
}
