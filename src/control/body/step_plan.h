/* Between the parts of the footstep planner. */
#pragma once

#include "control/body/steps.h"

/* For size 1. A step's length goes with the square root of the speed. */
#define AB_USUAL_STEP 0.67F
#define AB_LONGEST_PIVOT (58 * AB_DEGREE)
#define AB_AT_HOME 0.02F      /* a foot that is this near its last place stays down */
#define AB_SOLES_APART 0.095F /* between their middle lines */

static inline float ab_outward(AbSide side) {
    return side == AB_SIDE_LEFT ? 1 : -1;
}

static inline AbSide ab_other_side(AbSide side) {
    return side == AB_SIDE_LEFT ? AB_SIDE_RIGHT : AB_SIDE_LEFT;
}

typedef struct {
    float period, swing; /* seconds from one lift to the next, and in the air */
    float stance;        /* seconds on the ground after it, whether this step is hurried or not */
    float brisk, run;
} AbRhythm;

/* --- step_place.c --- */

/* Where a foot would land if the other were not in the way. */
typedef struct {
    AbSpot print;
    gboolean arrives; /* about the root's last place */
    gboolean is_home; /* in its stance there */
} AbWish;

/* For the next step. `end` is where the root will come to rest, or NULL. */
AbWish ab_steps_wish(const AbSteps *steps, AbSide side, const AbCourse *course, const AbSpot *end,
                     AbRhythm rhythm);

/* Where it lands, as the other stands; and whether that is far enough to lift it for. */
AbSpot ab_steps_print(const AbSteps *steps, AbSide side, AbWish wish);
gboolean ab_steps_is_worth(const AbSteps *steps, AbSide side, AbWish wish);

/* Whether its latest step ends in its stance about `root`. */
gboolean ab_steps_is_home(const AbSteps *steps, AbSide side, AbSpot root);

/* --- step_shape.c --- */

AbStepBuild ab_steps_build(const AbLegs *legs);

/* Turns the foot that stands during the next step on its ball: home, if that is all that it lacks,
 * or else out of a twist that a hip cannot make. `root_end` may be NULL. */
void ab_steps_plan_pivot(AbSteps *steps, AbSide side, const AbCourse *course, AbRhythm rhythm,
                         const AbSpot *root_end);

/* Raises the heel of the foot that will make the first step, if that is behind its hip. */
void ab_steps_ready(AbSteps *steps, AbSide side, const AbCourse *course, double time);

/* Sets the next step, and what the other heel and the pelvis do meanwhile. */
void ab_steps_shape(AbSteps *steps, AbSide side, const AbCourse *course, AbRhythm rhythm,
                    AbSpot print, gboolean other_stays);

/* --- step_curves.c --- */

/* The yaw of the print that ab_steps_foot() gives. */
float ab_step_yaw(const AbStep *step, double time);
