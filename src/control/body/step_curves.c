/* A foot's pose, and the pelvis's height, at any moment of the steps that are planned. */
#include "control/body/step_plan.h"

#define HEEL_SINKS 0.4F       /* seconds, if the step that it rose for does not come */
#define PIVOT_HEEL 0.16F      /* of a pivot's angle, by which the heel is raised for it */
#define TOES_STRAIGHT_BY 0.6F /* of the swing */
#define LIFT_SECONDS 0.078F   /* for size 1, in which a foot gets clear of the floor */
#define LONGEST_LIFT 0.3F     /* of its swing */
#define KICK_SLOWNESS 14.0F   /* times as long again, for each metre that a runner kicks up */
#define HEEL_LATENESS 0.5F    /* 0 rises as the square of the time, and 1 as its cube */
#define STRAIGHTEST 0.993F    /* of the leg's length, for a knee bent 14 degrees */

/* From a pitch and its slope to 0, over the share `s`. */
static float die_away(float pitch, float slope, float s) {
    return pitch * ab_smooth(1, 0, s) + slope * s * (1 - s) * (1 - s) * (1 - s);
}

static float heel_raise(const AbHeelRise *rise, double time) {
    if (rise->pitch == 0 || time <= rise->start) {
        return 0;
    }
    float t = (float)(time - rise->start) / rise->seconds;
    if (t <= 1) {
        return rise->pitch * t * t * (1 - HEEL_LATENESS + HEEL_LATENESS * t);
    }
    float slope = rise->pitch * (2 + HEEL_LATENESS) * HEEL_SINKS / rise->seconds;
    return die_away(rise->pitch, slope, MIN((t - 1) * rise->seconds / HEEL_SINKS, 1));
}

/* 1 at a third of the way, and flat at both ends. */
static float early_bump(float s) {
    float t = 6.75F * s * (1 - s) * (1 - s);
    return t * t;
}

/* 1 at a fifth of the way. */
static float kick_shape(float s, float easing) {
    float left = (1 - s) * (1 - s);
    return 12.2F * s * left * left * ab_smooth(0, easing, s);
}

static inline float share_along(const AbStep *step, float swing) {
    return ab_mix(ab_smoother(0, 1, swing), ab_smooth(0, 1, swing), step->evenness);
}

static inline AbFootPose swinging(const AbStep *step, float size, double time) {
    float seconds = (float)(step->land - step->lift);
    float s = (float)(time - step->lift) / seconds;
    float easing = MIN(LIFT_SECONDS * sqrtf(size) / seconds, LONGEST_LIFT);
    float along = share_along(step, s);
    AbPoint at = ab_point_lerp(step->from.at, step->to.at, along);
    float pitch = die_away(step->push, step->push_slope, s) + step->strike * ab_smooth(0, 1, s) +
                  step->flick * early_bump(s);
    float arch = (1 + ab_phase_of(AB_PI * s).sine) / 2 * ab_smooth(0, easing, s) *
                 ab_smooth(1, 1 - easing, s);
    return (AbFootPose){
        .print = {ab_point_add(at, step->bow, 4 * along * (1 - along)),
                  step->from.yaw + along * ab_turn_between(step->from.yaw, step->to.yaw)},
        .pitch = pitch,
        .toe_bend = MAX(pitch, 0) * ab_smooth(TOES_STRAIGHT_BY, 0, s),
        .clearance = step->clearance * arch +
                     step->kick * kick_shape(s, easing * (1 + KICK_SLOWNESS * step->kick / size)),
        .swing = s,
    };
}

AbSpot ab_step_pivoted(const AbLeg *leg, AbSpot print, float angle) {
    AbPoint ball = ab_point_add(print.at, ab_point_ahead(print.yaw), leg->ball.z);
    float yaw = print.yaw + angle;
    return (AbSpot){ab_point_add(ball, ab_point_ahead(yaw), -leg->ball.z), yaw};
}

float ab_step_yaw(const AbStep *step, double time) {
    const AbPivot *pivot = &step->pivot;
    if (time < step->land) {
        float along =
            share_along(step, (float)(time - step->lift) / (float)(step->land - step->lift));
        return step->from.yaw + along * ab_turn_between(step->from.yaw, step->to.yaw);
    }
    gboolean pivots = pivot->angle != 0 && time < pivot->start + pivot->seconds;
    float done = pivots ? ab_smooth(0, pivot->seconds, (float)(time - pivot->start)) : 1;
    return step->to.yaw + (done - 1) * pivot->angle;
}

AbFootPose ab_steps_foot(const AbSteps *steps, AbSide side, double time) {
    const AbStep *step = &steps->of[side];
    const AbPivot *pivot = &step->pivot;
    if (time > step->lift && time < step->land) {
        return swinging(step, steps->legs->size, time);
    }
    if (time <= step->lift) {
        return (AbFootPose){.print = step->from, .pitch = step->push, .toe_bend = step->push};
    }
    AbFootPose foot = {.print = step->to};
    float landing = ab_smooth(step->settle, 0, (float)(time - step->land));
    foot.pitch = ab_mix(heel_raise(&step->rise, time), step->strike, landing);
    if (pivot->angle != 0 && time < pivot->start + pivot->seconds) {
        float done = ab_smooth(0, pivot->seconds, (float)(time - pivot->start));
        foot.print = ab_step_pivoted(&steps->legs->of[side], step->to, (done - 1) * pivot->angle);
        foot.pitch += PIVOT_HEEL * fabsf(pivot->angle) * 4 * done * (1 - done);
    }
    foot.toe_bend = MAX(foot.pitch, 0);
    return foot;
}

float ab_steps_top(const AbLegs *legs) {
    return MIN(legs->ankle_height + STRAIGHTEST * (legs->thigh + legs->shin), legs->pelvis.y);
}

float ab_steps_dip(const AbSteps *steps, double time) {
    float total = 0;
    for (int i = 0; i < MIN(steps->dip_count, AB_STEP_DIPS); i++) {
        const AbDip *dip = &steps->dips[i];
        total += dip->depth * ab_smooth(dip->half_seconds, 0, (float)fabs(time - dip->time));
    }
    return total;
}
