/* How a step goes, once it is known when and where to. Lengths in the constants are for size 1. */
#include "control/body/step_plan.h"

#define SETTLING 0.2F /* of the period */
#define FULL_STRIKE_LEAD 0.3F
#define MOST_TWIST_OUT (48 * AB_DEGREE) /* of a standing foot from the hips */
#define MOST_TWIST_IN (10 * AB_DEGREE)
#define SHORTEST_PIVOT (8 * AB_DEGREE)
#define FULL_STRIKE (-16 * AB_DEGREE)
#define FLICK (9 * AB_DEGREE)
#define PUSH_KICK 0.025F /* for each radian of heel raise */
#define RUNNING_FLICK (28 * AB_DEGREE)
#define FULL_PUSH (56 * AB_DEGREE)
#define FULL_PUSH_TRAIL 0.47F
#define MOST_PUSH (64 * AB_DEGREE)
#define USUAL_LEVER 0.125F /* from the ankle forward to where a foot rolls off */
#define FIRST_PUSH 0.4F    /* of the usual, since a first step has little time */
#define HEEL_RISES 0.75F   /* periods before its foot lifts */
#define USUAL_EVENNESS 0.45F
#define LONG_SWING 0.3F
#define BOW_PROBES 10
#define BOW_NUDGE 0.02F
#define MOST_BOW_NUDGES 16
#define MOMENT 0.002F /* seconds, for measuring a rate */
#define CLEARANCE 0.021F
#define RUNNING_KICK 0.19F
#define RUNNING_DIP 0.045F
#define UPRIGHT_FROM 0.4F  /* m/s, by which it has left the layers' crouch */
#define DEEPEST_DIP 0.066F /* that is planned, with its spare; the legs take more if they must */
#define DIP_SPARE 1.2F     /* for the front knee, and the back one, which would snap if straight */
#define BACK_SPARE 1.1F
#define BRISK_DIP 0.012F  /* a fast foot lands on a bent knee */
#define WALKING_LOW 0.02F /* of the stance, at which the pelvis is lowest */
#define RUNNING_LOW 0.25F
#define WALKING_DIP_SPAN 0.54F /* of the period, each way */
#define RUNNING_DIP_SPAN 0.7F

#define USUAL_STANCE 0.77F /* that the root covers while a foot is down */
#define DIP_AT_LIFT 0.87F  /* of its depth */
#define DEEPEST_USUAL_DIP 0.05F
#define SHORTEST_STRIDE 0.8F
#define LEAST_LEAD 0.38F
#define MOST_LEAD 0.5F
#define LEAD_STEP 0.01F

/* The direction nearest to `out` that is not along the way of a long step. */
static AbPoint across_swing(const AbStep *step, AbPoint out, float size) {
    AbPoint way = ab_point_sub(step->to.at, step->from.at);
    way = ab_point_limit(ab_point_scale(way, 1 / (LONG_SWING * size)), 1);
    return ab_point_unit(ab_point_add(out, way, -ab_point_dot(out, way)));
}

/* Bows the swing out by the least that takes the foot clear of the other all the way. */
static void bow_round(AbSteps *steps, AbSide side) {
    const AbLegs *legs = steps->legs;
    AbStep *step = &steps->of[side];
    AbSide other = ab_other_side(side);
    float turn = ab_turn_between(step->from.yaw, step->to.yaw);
    AbPoint out = ab_point_ahead(step->from.yaw + turn / 2 + ab_outward(side) * AB_PI / 2);
    AbPoint aside = across_swing(step, out, legs->size);
    double least =
        fmin(ab_soles_distance(legs, step->from, ab_steps_foot(steps, other, step->lift).print),
             ab_soles_distance(legs, step->to, steps->of[other].to));
    least = MIN(least, AB_SOLES_APART * legs->size) - BOW_NUDGE * legs->size / 4;
    for (int probe = 2, nudges = 0; probe < BOW_PROBES - 1 && nudges < MOST_BOW_NUDGES;) {
        double time = step->lift + (step->land - step->lift) * probe / BOW_PROBES;
        AbSpot print = ab_steps_foot(steps, side, time).print;
        AbSpot standing = ab_steps_foot(steps, other, time).print;
        AbPoint apart = ab_point_to_axes(ab_point_sub(print.at, standing.at), out);
        gboolean crosses = apart.z < 0 && fabs(apart.x) < legs->of[side].tip.z;
        if (crosses || ab_soles_distance(legs, print, standing) < least) {
            step->bow = ab_point_scale(aside, ++nudges * BOW_NUDGE * legs->size);
        } else {
            probe++;
        }
    }
}

static AbStep shape_step(const AbSteps *steps, AbSide side, const AbCourse *course, AbRhythm rhythm,
                         AbSpot print) {
    float size = steps->legs->size;
    AbStep step = {.from = steps->of[side].to,
                   .to = print,
                   .lift = steps->next_lift,
                   .land = steps->next_lift + rhythm.swing,
                   .settle = SETTLING * rhythm.period,
                   .clearance = CLEARANCE * size};
    step.push = ab_steps_foot(steps, side, step.lift).pitch;
    step.push_slope =
        (step.push - ab_steps_foot(steps, side, step.lift - MOMENT).pitch) * rhythm.swing / MOMENT;
    float stride = (float)ab_point_distance(step.from.at, print.at) / (2 * AB_USUAL_STEP * size);
    step.evenness = MIN(USUAL_EVENNESS * stride * stride, 1);
    AbPoint lead = ab_point_sub(print.at, ab_course_at(course, step.land).at);
    float ahead = (float)ab_point_dot(lead, ab_point_ahead(print.yaw)) - steps->legs->ankle_z;
    step.strike = FULL_STRIKE * ab_share(0, FULL_STRIKE_LEAD * size, ahead) * (1 - rhythm.run / 2);
    step.flick = MAX(FLICK - step.push / 4, 0) + RUNNING_FLICK * rhythm.run;
    step.kick = (PUSH_KICK * step.push + RUNNING_KICK * rhythm.run) * size;
    return step;
}

static float pivot_home(const AbSteps *steps, AbSide side, AbSpot root) {
    const AbLegs *legs = steps->legs;
    AbSpot print = steps->of[side].to;
    AbSpot home = ab_spot_from(root, steps->stance[side]);
    float angle = ab_turn_between(print.yaw, home.yaw);
    double miss = ab_point_distance(ab_step_pivoted(&legs->of[side], print, angle).at, home.at);
    return fabsf(angle) < AB_LONGEST_PIVOT + AB_DEGREE && miss < 2 * AB_AT_HOME * legs->size ? angle
                                                                                             : 0;
}

void ab_steps_plan_pivot(AbSteps *steps, AbSide side, const AbCourse *course, AbRhythm rhythm,
                         const AbSpot *root_end) {
    AbStep *step = &steps->of[side];
    double start = MAX(steps->next_lift, step->land + step->settle);
    double end = steps->next_lift + rhythm.period;
    float angle = root_end ? pivot_home(steps, side, *root_end) : 0;
    float twist = ab_turn_between(step->to.yaw, ab_course_at(course, end).yaw);
    if (fabsf(angle) < SHORTEST_PIVOT) {
        float most = twist * ab_outward(side) > 0 ? MOST_TWIST_IN
                                                  : MOST_TWIST_OUT + fabsf(steps->stance[side].yaw);
        angle = copysignf(ab_clamp(fabsf(twist) - most, 0, AB_LONGEST_PIVOT), twist);
    }
    if (fabsf(angle) >= SHORTEST_PIVOT && end - start > rhythm.period / 2) {
        step->pivot = (AbPivot){start, (float)(end - start), angle};
        step->to = ab_step_pivoted(&steps->legs->of[side], step->to, angle);
    }
}

/* A long foot lifts its ankle as far by rolling less. One without toes rolls off its tip. */
static float push_for(const AbLegs *legs, AbSide side, float trail) {
    return ab_clamp(FULL_PUSH * trail / FULL_PUSH_TRAIL, 0, MOST_PUSH) *
           MIN(USUAL_LEVER * legs->size / legs->of[side].ball.z, 1);
}

/* The further the root will have left the standing foot, the more that rolls off its ball. */
static AbHeelRise rise_for(const AbSteps *steps, AbSide side, const AbCourse *course, double start,
                           double lift) {
    const AbLegs *legs = steps->legs;
    const AbStep *step = &steps->of[side];
    AbRootState root = ab_course_at(course, lift);
    AbPoint hip = {ab_outward(side) * legs->half_width, legs->ankle_z};
    AbPoint way = ab_spot_within(step->to, ab_spot_from(ab_root_spot(&root), (AbSpot){hip, 0})).at;
    float trail = (float)(way.z + MAX(fabs(way.x) - legs->half_width, 0)) / legs->size;
    start = MAX(start, step->land);
    return (AbHeelRise){start, (float)MAX(lift - start, MOMENT), push_for(legs, side, trail)};
}

/* How far the pelvis must sink for a leg to reach a foot, whose print is seen from the root. */
static float depth_over(const AbLegs *legs, AbSide side, const AbFootPose *foot) {
    AbVec3 hip = {legs->pelvis.x + ab_outward(side) * legs->half_width, ab_steps_top(legs),
                  legs->pelvis.z};
    return -ab_leg_headroom(hip, ab_foot_place(&legs->of[side], foot).ankle,
                            hip.y - legs->ankle_height);
}

static float depth_for(const AbSteps *steps, AbSide side, const AbCourse *course, double time) {
    AbRootState root = ab_course_at(course, time);
    AbFootPose foot = ab_steps_foot(steps, side, time);
    foot.print = ab_spot_within(ab_root_spot(&root), foot.print);
    return depth_over(steps->legs, side, &foot);
}

/* Deep enough for the front foot to land, and for the back one to stay down until it lifts. */
static AbDip dip_for(const AbSteps *steps, AbSide side, const AbCourse *course, AbRhythm rhythm) {
    const AbStep *step = &steps->of[side];
    AbDip dip = {step->land + ab_mix(WALKING_LOW, RUNNING_LOW, rhythm.run) * rhythm.stance, 0,
                 ab_mix(WALKING_DIP_SPAN, RUNNING_DIP_SPAN, rhythm.run) * rhythm.period};
    double lift = step->lift + rhythm.period;
    float front = depth_for(steps, side, course, step->land);
    float back = MAX(depth_for(steps, ab_other_side(side), course, step->land),
                     depth_for(steps, ab_other_side(side), course, lift) /
                         MAX(ab_smooth(dip.half_seconds, 0, (float)fabs(lift - dip.time)), 0.5F));
    float speed = (float)ab_point_length(ab_course_at(course, dip.time).velocity);
    float crouch = steps->crouch * ab_smooth(UPRIGHT_FROM * sqrtf(steps->legs->size), 0, speed);
    float walking = MAX(
        MIN(MAX(DIP_SPARE * front, BACK_SPARE * back), DEEPEST_DIP * steps->legs->size) - crouch,
        0);
    dip.depth = ab_mix(walking + BRISK_DIP * steps->legs->size * rhythm.brisk,
                       RUNNING_DIP * steps->legs->size, rhythm.run);
    return dip;
}

/* A heel that rose for a step which did not come must first sink again. */
static gboolean heel_is_free(const AbSteps *steps, AbSide side) {
    return steps->of[side].rise.pitch == 0 ||
           ab_steps_foot(steps, side, steps->next_lift).pitch == 0;
}

void ab_steps_ready(AbSteps *steps, AbSide side, const AbCourse *course, double time) {
    AbHeelRise rise = rise_for(steps, side, course, time, steps->next_lift);
    rise.pitch *= FIRST_PUSH;
    steps->of[side].rise = rise;
}

void ab_steps_shape(AbSteps *steps, AbSide side, const AbCourse *course, AbRhythm rhythm,
                    AbSpot print, gboolean other_stays) {
    AbSide other = ab_other_side(side);
    steps->of[side] = shape_step(steps, side, course, rhythm, print);
    bow_round(steps, side);
    if (heel_is_free(steps, other)) {
        double lift = steps->next_lift + rhythm.period;
        steps->of[other].rise =
            other_stays ? (AbHeelRise){0}
                        : rise_for(steps, other, course, lift - HEEL_RISES * rhythm.period, lift);
    }
    steps->dips[steps->dip_count++ % AB_STEP_DIPS] = dip_for(steps, side, course, rhythm);
}

/* The dip that a usual stance needs, if the foot lands with that share of it ahead. */
static float usual_depth(const AbLegs *legs, float lead) {
    float trail = (1 - lead) * USUAL_STANCE;
    AbPoint under = {legs->pelvis.x + legs->half_width, legs->ankle_z};
    float push = push_for(legs, AB_SIDE_LEFT, trail);
    AbFootPose front = {.print.at = {under.x, under.z + lead * USUAL_STANCE * legs->size},
                        .pitch = FULL_STRIKE};
    AbFootPose back = {
        .print.at = {under.x, under.z - trail * legs->size}, .pitch = push, .toe_bend = push};
    return MAX(DIP_SPARE * depth_over(legs, AB_SIDE_LEFT, &front),
               depth_over(legs, AB_SIDE_LEFT, &back) / DIP_AT_LIFT);
}

AbStepBuild ab_steps_build(const AbLegs *legs) {
    AbStepBuild build = {.lead = LEAST_LEAD};
    float depth = usual_depth(legs, build.lead);
    while (build.lead < MOST_LEAD && usual_depth(legs, build.lead + LEAD_STEP) < depth) {
        build.lead += LEAD_STEP;
        depth = usual_depth(legs, build.lead);
    }
    float spare = DEEPEST_USUAL_DIP * legs->size - (legs->pelvis.y - ab_steps_top(legs));
    build.stride = sqrtf(ab_clamp(spare / MAX(depth, 1e-3F), SHORTEST_STRIDE * SHORTEST_STRIDE, 1));
    return build;
}
