#include "control/body/walker.h"

#include "animblend/math/ease.h"
#include "animblend/math/spring.h"

#define LONGEST_STEP (1.0 / 60)
#define LONGEST_CATCH_UP 60.0 /* seconds that one call walks through */
#define ARRIVED_WITHIN 0.002F

#define CRUISE_STIFFNESS 4.5F
#define BRAKING 2.0F         /* speed = BRAKING * distance^(2/3), which ends with no jolt */
#define HARDEST_BRAKING 4.0F /* m/s^2, for a new target that is too near */

/* A planted foot pivots with the body, so a faster turn would drag it. */
#define FASTEST_TURN (80 * AB_DEGREE)
#define TURN_GAIN 4.0F
#define TURN_EASING 10.0F

#define TURNING_SPEED 0.25F /* m/s while facing away, so that it steps round */
#define SHUFFLE_WITHIN 0.3F /* metres from which it moves straight at the target, not ahead */

AbWalker ab_walker_start(AbVec3 target, float top_speed, float speed) {
    return (AbWalker){.target = target, .top_speed = top_speed, .speed = speed, .cruise = speed};
}

/* The smaller of the two, without a corner where they cross. */
static float smooth_minimum(float a, float b) {
    float low = MIN(a, b);
    return low > 0 ? low / powf(1 + powf(low / MAX(a, b), 6), 1.0F / 6) : 0;
}

static void update_speed(AbWalker *walker, float distance, float off_course, float seconds) {
    float facing = ab_smooth(0, 1, 1 - fabsf(off_course) / (AB_PI / 2));
    float slowest = MIN(TURNING_SPEED, walker->top_speed);
    /* Any faster, and its turning circle would not reach the target. */
    float tightest = FASTEST_TURN * distance / MAX(2 * fabsf(sinf(off_course)), 1e-3F);
    float wanted = MIN(slowest + (walker->top_speed - slowest) * facing, MAX(tightest, slowest));
    ab_spring_follow(&walker->cruise, &walker->cruise_rate, wanted, CRUISE_STIFFNESS, seconds);
    float speed = smooth_minimum(walker->cruise, BRAKING * powf(distance, 2.0F / 3));
    walker->speed = ab_clamp(speed, walker->speed - HARDEST_BRAKING * seconds,
                             walker->speed + HARDEST_BRAKING * seconds);
}

static gboolean step(AbWalker *walker, AbPlacement *placement, float seconds) {
    AbVec3 way = ab_placement_way_to(placement, walker->target);
    way.y = 0;
    float distance = ab_vec3_length(way);
    if (distance < ARRIVED_WITHIN && walker->speed < 0.1F) {
        ab_placement_move(placement, way);
        walker->speed = 0;
        return TRUE;
    }
    float off_course = remainderf(atan2f(way.x, way.z) - placement->yaw, 2 * AB_PI);
    float nearness = ab_smooth(0, 1, 2 - 2 * distance / SHUFFLE_WITHIN);
    float wanted_turn = ab_clamp(off_course * TURN_GAIN, -FASTEST_TURN, FASTEST_TURN);
    walker->turn_rate +=
        (wanted_turn * (1 - nearness) - walker->turn_rate) * (1 - expf(-TURN_EASING * seconds));
    update_speed(walker, distance, off_course, seconds);

    float heading = placement->yaw + off_course * nearness;
    float length = MIN(walker->speed * seconds, distance);
    ab_placement_move(placement, (AbVec3){sinf(heading) * length, 0, cosf(heading) * length});
    placement->yaw = remainderf(placement->yaw + walker->turn_rate * seconds, 2 * AB_PI);
    return FALSE;
}

gboolean ab_walker_advance(AbWalker *walker, AbPlacement *placement, double seconds) {
    seconds = MIN(seconds, LONGEST_CATCH_UP);
    int steps = (int)ceil(seconds / LONGEST_STEP - 1e-6);
    for (int i = 0; i < steps; i++) {
        if (step(walker, placement, (float)(seconds / steps))) {
            return TRUE;
        }
    }
    return FALSE;
}
