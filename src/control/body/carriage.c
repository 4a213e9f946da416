/* Lengths, times and speeds in the constants are for size 1. */
#include "control/body/carriage.h"

#include "animblend/math/spring.h"
#include "control/body/step_plan.h"

#define STIFFNESS 10.0F
#define TURN_STIFFNESS 16.0F
#define AT_REST 1e-4F
#define FULL_STRIDE_FROM 0.4F /* m/s */
#define LOOK_AHEAD 0.2F       /* seconds, which make up for the springs' lag */

#define SLOW_SWAY 0.42F /* of the way to over the standing foot */
#define BRISK_SWAY 0.36F
#define FURTHEST_FOOT 0.13F
#define LEAN_PER_PUSH (2.2F * AB_DEGREE) /* for each m/s^2 */
#define HEAD_LEAD 0.28F                  /* seconds ahead that it looks */
#define HEAD_SHARE 0.6F                  /* of the turn that it sees there */
#define MOST_HEAD_TURN (40 * AB_DEGREE)
#define CHEST_WITH_HEAD 0.3F
#define CHEST_WITH_PELVIS 0.3F
#define PELVIS_WITH_FEET 0.5F
#define PASSING 0.5F /* the share of its swing at which a foot passes the other */
#define RUNNING_CROUCH 0.022F

static inline void follow(AbEased *eased, float target, AbSpringStep step) {
    ab_spring_move(&eased->value, &eased->rate, target, step);
}

static float sway_target(const AbSteps *steps, const AbCourse *course, const AbSpot *end,
                         double time, float briskness) {
    AbSide side = ab_steps_support(steps, course, end, time);
    if (side == AB_SIDE_NONE) {
        return 0;
    }
    const AbStep *step = &steps->of[side];
    AbMoment root = ab_course_moment(course, MAX(time + LOOK_AHEAD, step->land));
    float furthest = FURTHEST_FOOT * steps->legs->size;
    float foot = (float)ab_point_to_axes(ab_point_sub(step->to.at, ab_moment_place(root)),
                                         ab_point_ahead(ab_moment_yaw(root)))
                     .x;
    return ab_clamp(foot, -furthest, furthest) * ab_mix(SLOW_SWAY, BRISK_SWAY, briskness) *
           (1 - steps->run / 2);
}

/* How far the feet are turned, on average, from how they would stand. */
static float feet_turn(const AbSteps *steps, float root_yaw, double time) {
    float total = 0;
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        total += ab_turn_between(root_yaw + steps->stance[side].yaw,
                                 ab_step_yaw(&steps->of[side], time));
    }
    return total / 2;
}

void ab_carriage_advance(AbCarriage *carriage, const AbSteps *steps, const AbCourse *course,
                         const AbSpot *end, double time, float seconds) {
    float tempo = sqrtf(steps->legs->size);
    AbSpringStep usual = ab_spring_step(STIFFNESS / tempo, seconds);
    AbSpringStep turning = ab_spring_step(TURN_STIFFNESS / tempo, seconds);
    AbMoment soon = ab_course_moment(course, time + LOOK_AHEAD * tempo);
    float speed = (float)ab_point_length(ab_moment_velocity(soon)) / tempo;
    AbPoint push =
        ab_point_to_axes(ab_moment_acceleration(soon), ab_point_ahead(ab_moment_yaw(soon)));
    float head = ab_turn_between(ab_moment_yaw(ab_course_moment(course, time)),
                                 ab_moment_yaw(ab_course_moment(course, time + HEAD_LEAD * tempo)));
    double near = time + LOOK_AHEAD * tempo / 2;
    float hips = ab_moment_yaw(ab_course_moment(course, near));

    follow(&carriage->effort, 1, usual);
    follow(&carriage->stride, ab_smooth(0, FULL_STRIDE_FROM, speed), usual);
    follow(&carriage->sway, sway_target(steps, course, end, time, MIN(speed, 1)), usual);
    follow(&carriage->run, steps->run, usual);
    follow(&carriage->lean, LEAN_PER_PUSH * (float)push.z, usual);
    follow(&carriage->tilt, LEAN_PER_PUSH * (float)push.x, usual);
    follow(&carriage->head_turn, ab_clamp(HEAD_SHARE * head, -MOST_HEAD_TURN, MOST_HEAD_TURN),
           turning);
    follow(&carriage->pelvis_turn, PELVIS_WITH_FEET * feet_turn(steps, hips, near), turning);
    carriage->phase += carriage->phase_rate * seconds;
}

gboolean ab_carriage_relax(AbCarriage *carriage, float effort, float size, float seconds) {
    AbEased *all[] = {&carriage->effort,    &carriage->stride, &carriage->sway,
                      &carriage->lean,      &carriage->tilt,   &carriage->pelvis_turn,
                      &carriage->head_turn, &carriage->run};
    gboolean moving = FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(all); i++) {
        float target = all[i] == &carriage->effort ? effort : 0;
        ab_spring_follow(&all[i]->value, &all[i]->rate, target, STIFFNESS / sqrtf(size), seconds);
        if (fabsf(all[i]->value - target) < AT_REST && fabsf(all[i]->rate) < STIFFNESS * AT_REST) {
            *all[i] = (AbEased){target, 0};
        }
        moving = moving || all[i]->value != target;
    }
    return moving;
}

/* The rate is chosen to have the phase right by the time that the next step begins. */
void ab_carriage_keep_step(AbCarriage *carriage, const AbSteps *steps, double time) {
    const AbStep *step = &steps->of[steps->last_side];
    double rate = 0.5 / steps->period;
    double passing = step->lift + PASSING * (step->land - step->lift);
    double due = 0.5 * steps->last_side + rate * (time - passing);
    if (steps->dip_count == 1) {
        carriage->phase = due;
    }
    carriage->phase_rate = rate + remainder(due - carriage->phase, 1) / steps->period;
}

void ab_carriage_figure(const AbCarriage *carriage, const AbSteps *steps, AbSpot root, double time,
                        const AbSeen *seen, AbFigure *figure, AbSole soles[2]) {
    const AbLegs *legs = steps->legs;
    AbVec3 walking = {legs->pelvis.x,
                      ab_steps_top(legs) - RUNNING_CROUCH * legs->size * carriage->run.value,
                      legs->pelvis.z};
    figure->shift = ab_vec3_scale(ab_vec3_sub(walking, seen->pelvis), carriage->stride.value);
    figure->shift.x += carriage->sway.value;
    figure->shift.y -= ab_steps_dip(steps, time);
    figure->pelvis_turn = carriage->pelvis_turn.value;
    figure->chest_turn = CHEST_WITH_HEAD * carriage->head_turn.value +
                         CHEST_WITH_PELVIS * carriage->pelvis_turn.value;
    figure->head_turn = carriage->head_turn.value;
    figure->lean = carriage->lean.value;
    figure->tilt = carriage->tilt.value;
    figure->effort = carriage->effort.value;
    AbPoint ahead = ab_point_ahead(root.yaw);
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        AbFootPose foot = ab_steps_foot(steps, side, time);
        AbPoint at = ab_point_to_axes(ab_point_sub(foot.print.at, root.at), ahead);
        soles[side] =
            (AbSole){(float)at.x, (float)at.z,   ab_turn_between(root.yaw, foot.print.yaw),
                     foot.pitch,  foot.toe_bend, foot.clearance,
                     foot.swing};
        figure->arm_swings[side] = 0;
    }
}
