/* When each foot steps. Lengths, times and speeds in the constants are for size 1. */
#include "control/body/step_plan.h"

#define USUAL_SPEED 1.3F
#define LONGEST_STEP 0.76F
#define SLOWEST_PERIOD 0.7F
#define BRISK_TURN (60 * AB_DEGREE) /* a second, at which even a slow walker steps as usual */
#define BRISK_BY 2.0F
#define RUNS_FROM 2.1F
#define RUNS_BY 2.9F
#define RUNNING_PERIOD 0.35F
#define LONGEST_RUNNING_STANCE 0.62F
#define OTHER_LANDS 0.08F
#define FIRST_LIFT 0.18F /* after the weight has moved over the other foot */

/* Shares of a step's period. */
#define SLOW_SWING 0.72F
#define WALKING_SWING 0.85F
#define BRISK_SWING 0.94F
#define RUNNING_SWING 1.26F
#define LONGEST_SWING 1.7F

#define LONGEST_TRAIL 0.49F /* of the root from a foot that points after it, as that lifts */
#define LONGEST_RUNNING_TRAIL 0.44F /* since the hips are on their way up by then */
#define WIDEST_TRAIL 0.3F
#define EASY_TRAIL 0.9 /* of those */

/* A step's period changes by these factors, so many times at most. */
#define HURRY 0.97F
#define HURRIES 14
#define LINGER 1.08F
#define LINGERS 6
#define LINGERS_BELOW 0.6 /* m/s */

#define LEVEL 0.0005F     /* of what is left of the last dip */
#define WEIGHT_LEAD 0.22F /* seconds by which the weight sets off for the next foot */

void ab_steps_begin(AbSteps *steps, const AbLegs *legs, const AbSpot prints[2], double time) {
    float tempo = sqrtf(legs->size);
    *steps = (AbSteps){.legs = legs,
                       .build = ab_steps_build(legs),
                       .last_side = -1,
                       .first = AB_SIDE_NONE,
                       .together = TRUE,
                       .next_lift = time + FIRST_LIFT * tempo};
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        steps->of[side] = (AbStep){.from = prints[side],
                                   .to = prints[side],
                                   .lift = time - 3,
                                   .land = time - 2,
                                   .settle = 1};
    }
}

void ab_steps_lead_with(AbSteps *steps, AbSide side, double time) {
    steps->last_side = ab_other_side(side);
    steps->together = FALSE;
    steps->next_lift = time + OTHER_LANDS * sqrtf(steps->legs->size);
}

static AbRhythm rhythm_at(const AbSteps *steps, const AbCourse *course, double lift) {
    float tempo = sqrtf(steps->legs->size);
    AbRootState soon = ab_course_at(course, lift + SLOWEST_PERIOD / 2 * tempo);
    float turning = ab_share(0, BRISK_TURN, fabsf(soon.turn_rate) * tempo);
    float pace = ab_mix(MIN(steps->pace / tempo, USUAL_SPEED), USUAL_SPEED, turning);
    float speed = MAX((float)ab_point_length(soon.velocity) / tempo, pace);
    float run = ab_smooth(RUNS_FROM, RUNS_BY, speed);
    float brisk = ab_share(USUAL_SPEED, BRISK_BY, speed);
    float length =
        steps->build.stride * MIN(AB_USUAL_STEP * sqrtf(speed / USUAL_SPEED), LONGEST_STEP);
    float period = ab_mix(MIN(length / speed, SLOWEST_PERIOD), RUNNING_PERIOD, run);
    float swing = ab_mix(SLOW_SWING, WALKING_SWING, ab_share(0, USUAL_SPEED, speed));
    swing = ab_mix(swing, BRISK_SWING, brisk);
    swing = MAX(ab_mix(swing, RUNNING_SWING, run),
                run * (2 - LONGEST_RUNNING_STANCE / (speed * period)));
    swing = MIN(swing, LONGEST_SWING) * period;
    return (AbRhythm){period * tempo, swing * tempo, (2 * period - swing) * tempo, brisk, run};
}

static AbRhythm stretched(AbRhythm rhythm, float factor) {
    rhythm.period *= factor;
    rhythm.swing *= factor;
    return rhythm;
}

/* How far the foot that stands during that step is left behind by its end; over 1 is too far. */
static double trail_of(const AbSteps *steps, AbSide side, const AbCourse *course, AbRhythm rhythm) {
    AbRootState root = ab_course_at(course, steps->next_lift + rhythm.period);
    AbSpot middle = {{steps->legs->pelvis.x, steps->legs->ankle_z}, 0};
    AbPoint way =
        ab_spot_within(steps->of[ab_other_side(side)].to, ab_spot_from(ab_root_spot(&root), middle))
            .at;
    float longest = ab_mix(LONGEST_TRAIL, LONGEST_RUNNING_TRAIL, rhythm.run) * steps->build.stride;
    way = (AbPoint){way.x / WIDEST_TRAIL, way.z / (way.z > 0 ? longest : WIDEST_TRAIL)};
    return ab_point_length(way) / steps->legs->size;
}

/* Quickens a step that would leave it too far. */
static AbRhythm hurry(const AbSteps *steps, AbSide side, const AbCourse *course, AbRhythm rhythm) {
    for (int i = 0; i < HURRIES && trail_of(steps, side, course, rhythm) > 1; i++) {
        rhythm = stretched(rhythm, HURRY);
    }
    return rhythm;
}

/* The inside foot of a turn, the one on the side that it is going to, or the one behind. */
static AbSide first_side(const AbSteps *steps, const AbCourse *course, double lift) {
    AbRootState now = ab_course_at(course, lift);
    AbSpot way = ab_spot_within(ab_root_spot(&now), ab_root_spot(ab_course_end(course)));
    AbPoint apart = ab_point_to_axes(ab_point_sub(steps->of[0].to.at, steps->of[1].to.at),
                                     ab_point_ahead(now.yaw));
    double leftward =
        way.yaw + (way.at.x - copysign(apart.z, apart.z * way.at.z)) / steps->legs->size;
    return leftward >= 0 ? AB_SIDE_LEFT : AB_SIDE_RIGHT;
}

static AbSide next_side(const AbSteps *steps, const AbCourse *course) {
    if (steps->last_side < 0 && steps->first != AB_SIDE_NONE) {
        return steps->first;
    }
    return steps->together ? first_side(steps, course, steps->next_lift)
                           : ab_other_side(steps->last_side);
}

/* Plans the standing foot's pivot, and returns the other's wish after that. */
static AbWish make_way(AbSteps *steps, AbSide side, const AbCourse *course, const AbSpot *end,
                       AbRhythm rhythm) {
    ab_steps_plan_pivot(steps, ab_other_side(side), course, rhythm, end);
    return ab_steps_wish(steps, side, course, end, rhythm);
}

/* Slows a step if the root will then be near enough for it to go home, which saves a small one. */
static AbRhythm linger(const AbSteps *steps, AbSide side, const AbCourse *course, const AbSpot *end,
                       AbRhythm rhythm) {
    AbRhythm slower = rhythm;
    for (int i = 0; i <= LINGERS && trail_of(steps, side, course, slower) < EASY_TRAIL; i++) {
        AbSteps trial = *steps;
        if (make_way(&trial, side, course, end, slower).is_home) {
            return slower;
        }
        slower = stretched(slower, LINGER);
    }
    return rhythm;
}

static gboolean try_step(AbSteps *steps, AbSide side, const AbCourse *course, const AbSpot *end) {
    const AbStep *before = &steps->of[side];
    AbSide standing = ab_other_side(side);
    AbRhythm rhythm = hurry(steps, side, course, rhythm_at(steps, course, steps->next_lift));
    if (steps->next_lift < before->land + before->settle ||
        !ab_steps_is_worth(steps, side, ab_steps_wish(steps, side, course, end, rhythm))) {
        return FALSE;
    }
    double speed = ab_point_length(ab_course_at(course, steps->next_lift).velocity);
    if (end && !steps->together && speed < LINGERS_BELOW * sqrtf(steps->legs->size)) {
        rhythm = linger(steps, side, course, end, rhythm);
    }
    AbSpot print = ab_steps_print(steps, side, make_way(steps, side, course, end, rhythm));
    ab_steps_shape(steps, side, course, rhythm, print,
                   end && ab_steps_is_home(steps, standing, *end));
    steps->last_side = side;
    steps->period = rhythm.period;
    steps->run = rhythm.run;
    steps->next_lift += rhythm.period;
    steps->together =
        end && ab_steps_is_home(steps, side, *end) && ab_steps_is_home(steps, standing, *end);
    if (steps->together) {
        steps->next_lift = MAX(steps->next_lift, before->land + before->settle);
    }
    return TRUE;
}

gboolean ab_steps_plan(AbSteps *steps, const AbCourse *course, const AbSpot *end, double time) {
    gboolean planned = FALSE;
    if (steps->last_side < 0 && steps->first == AB_SIDE_NONE && time < steps->next_lift) {
        steps->first = first_side(steps, course, steps->next_lift);
        ab_steps_ready(steps, steps->first, course, time);
    }
    while (steps->next_lift <= time) {
        AbSide side = next_side(steps, course);
        if (try_step(steps, side, course, end) ||
            try_step(steps, ab_other_side(side), course, end)) {
            planned = TRUE;
        } else {
            steps->next_lift += AB_COURSE_STEP;
        }
    }
    return planned;
}

gboolean ab_steps_are_home(const AbSteps *steps, AbSpot root, double time) {
    gboolean home = TRUE;
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        const AbStep *step = &steps->of[side];
        home = home && time >= step->land + step->settle &&
               ab_steps_foot(steps, side, time).pitch == 0 && ab_steps_is_home(steps, side, root);
    }
    return home && ab_steps_dip(steps, time) < LEVEL * steps->legs->size;
}

void ab_steps_carry(AbSteps *steps, AbSpot from, AbSpot to) {
    for (AbStep *step = steps->of; step < steps->of + 2; step++) {
        step->from = ab_spot_from(to, ab_spot_within(from, step->from));
        step->to = ab_spot_from(to, ab_spot_within(from, step->to));
        step->bow = ab_point_from_axes(step->bow, ab_point_ahead(to.yaw - from.yaw));
    }
}

AbSide ab_steps_support(const AbSteps *steps, const AbCourse *course, const AbSpot *end,
                        double time) {
    double lead = WEIGHT_LEAD * sqrtf(steps->legs->size);
    if (steps->last_side >= 0 &&
        time + lead < (steps->of[steps->last_side].land + steps->next_lift) / 2 &&
        time < steps->of[steps->last_side].land) {
        return ab_other_side(steps->last_side);
    }
    AbSide next = next_side(steps, course);
    return end && ab_steps_is_home(steps, next, *end) ? AB_SIDE_NONE : ab_other_side(next);
}
