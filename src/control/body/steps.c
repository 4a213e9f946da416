/* When each foot steps, and where to. Lengths, times and speeds in the constants are for size 1. */
#include "control/body/step_plan.h"

#define USUAL_SPEED 1.3F
#define LONGEST_STEP 0.76F
#define SLOWEST_PERIOD 0.7F
#define BRISK_TURN (60 * AB_DEGREE) /* a second, at which even a slow walker steps as usual */
#define BRISK_BY 2.0F
#define RUNS_FROM 2.1F
#define RUNS_BY 2.9F
#define RUNNING_PERIOD 0.36F
#define LONGEST_RUNNING_STANCE 0.8F
#define OTHER_LANDS 0.08F
#define FIRST_LIFT 0.18F /* after the weight has moved over the other foot */

/* Shares of a step's period. */
#define SLOW_SWING 0.72F
#define WALKING_SWING 0.85F
#define BRISK_SWING 0.94F
#define RUNNING_SWING 1.26F
#define LONGEST_SWING 1.7F
#define TURN_LEAD 0.6F

#define LONGEST_TRAIL 0.52F /* of the root from a foot that points after it, as that lifts */
#define WIDEST_TRAIL 0.3F
#define HURRY 0.93F
#define HURRIES 6
#define LONGEST_STANCE 0.8F
#define LAST_STEP_LEAD 0.31F
#define SHORTEST_CLOSING_STEP 0.24F
#define LAST_STEP_TWIST (62 * AB_DEGREE)
#define WIDEST_OPENING (95 * AB_DEGREE)
#define MOST_TOE_IN (20 * AB_DEGREE)
#define NUDGE 0.01F
#define MOST_NUDGES 25
#define CROSSING 0.45F       /* of how far a foot is ahead of the other, by which it may cross */
#define WALKING_TRACK 0.066F /* from the middle to each foot, or else this share of the hips' */
#define TRACK_OF_HIPS 0.78F
#define STANDING_TRACK_OF_HIPS 1.2F
#define WALKING_SPLAY (5 * AB_DEGREE)
#define STANDING_SPLAY (7 * AB_DEGREE)
#define STANCE_ENDS_BY 0.5F /* m/s */

/* A foot that is this near its place stays down. */
#define NEAR_ENOUGH 0.06F
#define TURNED_ENOUGH (12 * AB_DEGREE)
#define LEVEL 0.0005F /* of what is left of the last dip */
#define TURNED_HOME (4 * AB_DEGREE)

#define WEIGHT_LEAD 0.22F /* seconds by which the weight sets off for the next foot */

AbSpot ab_steps_plain_stance(const AbLegs *legs, AbSide side) {
    float track = MAX(STANDING_TRACK_OF_HIPS * legs->half_width, WALKING_TRACK * legs->size);
    return (AbSpot){{legs->pelvis.x + ab_outward(side) * track, legs->ankle_z},
                    ab_outward(side) * STANDING_SPLAY};
}

void ab_steps_begin(AbSteps *steps, const AbLegs *legs, const AbSpot prints[2], double time) {
    float tempo = sqrtf(legs->size);
    *steps = (AbSteps){.legs = legs,
                       .build = ab_steps_build(legs),
                       .last_side = -1,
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

/* --- When --- */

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
    return (AbRhythm){period * tempo, MIN(swing, LONGEST_SWING) * period * tempo, brisk, run};
}

/* Quickens a step that would leave the standing foot too far behind. */
static AbRhythm hurry(const AbSteps *steps, AbSide side, const AbCourse *course, AbRhythm rhythm) {
    AbSpot standing = steps->of[ab_other_side(side)].to;
    for (int i = 0; i < HURRIES && rhythm.run == 0; i++) {
        AbRootState root = ab_course_at(course, steps->next_lift + rhythm.period);
        AbPoint way = ab_spot_within(standing, ab_root_spot(&root)).at;
        way = (AbPoint){way.x / WIDEST_TRAIL,
                        way.z / (way.z > 0 ? LONGEST_TRAIL * steps->build.stride : WIDEST_TRAIL)};
        if (ab_point_length(way) <= steps->legs->size) {
            break;
        }
        rhythm.period *= HURRY;
        rhythm.swing *= HURRY;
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
    return steps->together ? first_side(steps, course, steps->next_lift)
                           : ab_other_side(steps->last_side);
}

/* --- Where --- */

/* A foot's place as seen from the root: the feet close in as it gathers speed. Only the last steps
 * take up the stance, since turning in a wide one would make it crouch. */
static AbSpot place_under(const AbSteps *steps, AbSide side, const AbRootState *root) {
    const AbLegs *legs = steps->legs;
    float forward = (float)ab_point_dot(root->velocity, ab_point_ahead(root->yaw));
    float walking = ab_smooth(0, STANCE_ENDS_BY * sqrtf(legs->size), forward);
    float track = MAX(WALKING_TRACK * legs->size, TRACK_OF_HIPS * legs->half_width);
    AbPoint at = {legs->pelvis.x + ab_outward(side) * track, legs->ankle_z};
    AbSpot standing = ab_steps_plain_stance(legs, side);
    return (AbSpot){ab_point_lerp(standing.at, at, walking),
                    ab_mix(standing.yaw, ab_outward(side) * WALKING_SPLAY, walking)};
}

/* Keeps a foot from twisting further from the other than legs can, or than the stance has them. */
static float limit_opening(const AbSteps *steps, AbSide side, float yaw) {
    AbSide other = ab_other_side(side);
    float out = ab_outward(side);
    float stance = out * ab_turn_between(steps->stance[other].yaw, steps->stance[side].yaw);
    float opening = out * ab_turn_between(steps->of[other].to.yaw, yaw);
    return steps->of[other].to.yaw +
           out * ab_clamp(opening, MIN(-MOST_TOE_IN, stance), MAX(WIDEST_OPENING, stance));
}

/* Moves a print outwards until it is clear of the other foot, and the legs do not cross. */
static AbSpot keep_apart(const AbSteps *steps, AbSide side, AbSpot print) {
    const AbLegs *legs = steps->legs;
    AbSpot other = steps->of[ab_other_side(side)].to;
    print.yaw = limit_opening(steps, side, print.yaw);
    float facing = other.yaw + ab_turn_between(other.yaw, print.yaw) / 2;
    AbPoint out = ab_point_ahead(facing + ab_outward(side) * AB_PI / 2);
    AbPoint apart = ab_point_to_axes(ab_point_sub(print.at, other.at), out);
    double crossing = CROSSING * fabs(apart.x);
    print.at = ab_point_add(print.at, out, MAX(-crossing - apart.z, 0));
    double least = MIN(AB_SOLES_APART * legs->size,
                       ab_soles_distance(legs, steps->stance[0], steps->stance[1]) - NUDGE);
    for (int i = 0; i < MOST_NUDGES && ab_soles_distance(legs, print, other) < least; i++) {
        print.at = ab_point_add(print.at, out, NUDGE * legs->size);
    }
    return print;
}

static gboolean is_near(const AbSteps *steps, AbSpot a, AbSpot b, float distance, float turn) {
    return ab_point_distance(a.at, b.at) < distance * steps->legs->size &&
           fabsf(ab_turn_between(a.yaw, b.yaw)) < turn;
}

static gboolean is_home(const AbSteps *steps, AbSide side, AbSpot root) {
    return is_near(steps, steps->of[side].to, ab_spot_from(root, steps->stance[side]),
                   2 * AB_AT_HOME, 2 * TURNED_HOME);
}

/* It may pass near the end of its course on the way to turning round. */
static gboolean closes_in(const AbSteps *steps, const AbCourse *course, double time, AbPoint end) {
    double later = (time + ab_course_end_time(course)) / 2;
    return ab_point_distance(ab_course_at(course, later).at, end) <
           ab_point_distance(ab_course_at(course, time).at, end) + NEAR_ENOUGH * steps->legs->size;
}

/* A stance may have the foot well ahead of the root, which must then be nearly there. */
static gboolean home_is_in_reach(const AbSteps *steps, AbSide side, AbSpot end, AbPoint root) {
    AbPoint plain = ab_steps_plain_stance(steps->legs, side).at;
    AbSpot beyond = {ab_point_sub(steps->stance[side].at, plain), 0};
    double left = ab_point_distance(end.at, root) / steps->legs->size;
    double reach = ab_point_distance(ab_spot_from(end, beyond).at, root) / steps->legs->size;
    return left < NEAR_ENOUGH || MAX(left, reach) < LAST_STEP_LEAD;
}

/* A foot that cannot turn all the way home in the air lands where a pivot will do the rest. */
static AbSpot short_of_home(const AbSteps *steps, AbSide side, AbSpot home) {
    float lack = ab_turn_between(home.yaw, limit_opening(steps, side, home.yaw));
    return fabsf(lack) <= AB_LONGEST_PIVOT ? ab_step_pivoted(&steps->legs->of[side], home, lack)
                                           : home;
}

/* Sets `print`, and returns whether it is worth a step. */
static gboolean choose_print(const AbSteps *steps, AbSide side, const AbCourse *course,
                             const AbSpot *end, AbRhythm rhythm, AbSpot *print) {
    float size = steps->legs->size;
    double land = steps->next_lift + rhythm.swing;
    AbRootState landing = ab_course_at(course, land);
    AbRootState over =
        ab_course_at(course, land + steps->build.lead * (2 * rhythm.period - rhythm.swing));
    AbPoint lead = ab_point_limit(ab_point_sub(over.at, landing.at),
                                  steps->build.lead * LONGEST_STANCE * steps->build.stride * size);
    AbSpot root = {ab_point_add(landing.at, lead, 1),
                   ab_course_at(course, land + TURN_LEAD * rhythm.period).yaw};
    AbSpot place = place_under(steps, side, &over);
    end = end && closes_in(steps, course, land, end->at) ? end : NULL;
    gboolean arrives = end && home_is_in_reach(steps, side, *end, landing.at);
    gboolean faces = arrives && fabsf(ab_turn_between(landing.yaw, end->yaw)) < LAST_STEP_TWIST;
    if (arrives) {
        root = (AbSpot){end->at, faces ? end->yaw : root.yaw};
        place = faces ? steps->stance[side] : ab_steps_plain_stance(steps->legs, side);
    } else if (end && ab_point_distance(end->at, root.at) < SHORTEST_CLOSING_STEP * size) {
        AbPoint back = ab_point_unit(ab_point_sub(landing.at, end->at));
        root.at = ab_point_add(end->at, back, SHORTEST_CLOSING_STEP * size);
    }
    place = ab_spot_from(root, place);
    *print = keep_apart(steps, side, faces ? short_of_home(steps, side, place) : place);
    return arrives ? !is_near(steps, *print, steps->of[side].to, AB_AT_HOME, TURNED_HOME)
                   : !is_near(steps, *print, steps->of[side].to, NEAR_ENOUGH, TURNED_ENOUGH);
}

static gboolean try_step(AbSteps *steps, AbSide side, const AbCourse *course, const AbSpot *end) {
    const AbStep *before = &steps->of[side];
    AbSide standing = ab_other_side(side);
    AbRhythm rhythm = hurry(steps, side, course, rhythm_at(steps, course, steps->next_lift));
    AbSpot print;
    if (steps->next_lift < before->land + before->settle ||
        !choose_print(steps, side, course, end, rhythm, &print)) {
        return FALSE;
    }
    AbSpot home = end ? ab_spot_from(*end, steps->stance[standing]) : print;
    ab_steps_plan_pivot(steps, standing, course, rhythm, end ? &home : NULL);
    choose_print(steps, side, course, end, rhythm, &print);
    ab_steps_shape(steps, side, course, rhythm, print, end && is_home(steps, standing, *end));
    steps->last_side = side;
    steps->period = rhythm.period;
    steps->run = rhythm.run;
    steps->next_lift += rhythm.period;
    steps->together = end && is_home(steps, side, *end) && is_home(steps, standing, *end);
    if (steps->together) {
        steps->next_lift = MAX(steps->next_lift, before->land + before->settle);
    }
    return TRUE;
}

gboolean ab_steps_plan(AbSteps *steps, const AbCourse *course, const AbSpot *end, double time) {
    gboolean planned = FALSE;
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
               ab_steps_foot(steps, side, time).pitch == 0 && is_home(steps, side, root);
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
    return end && is_home(steps, next, *end) ? AB_SIDE_NONE : ab_other_side(next);
}
