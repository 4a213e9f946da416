/* Footsteps: when each foot lifts, where it lands, and how it rolls and swings in between. A step
 * is planned as it begins, from where the course says that the root will be. */
#pragma once

#include "control/body/course.h"
#include "control/body/foot.h"

#define AB_STEP_DIPS 3

/* A planted foot's heel comes up ahead of its next step. */
typedef struct {
    double start;
    float seconds, pitch;
} AbHeelRise;

/* In a sharp turn the standing foot turns on its ball, ending on its print. */
typedef struct {
    double start;
    float seconds, angle;
} AbPivot;

/* A foot's latest step. */
typedef struct {
    AbSpot from, to;
    double lift, land;
    float push, push_slope; /* its pitch as it lifts, and how that changes over a whole swing */
    float strike;           /* its pitch as it lands */
    float settle;           /* seconds from then until it is flat */
    float flick;            /* pitch added early in the swing */
    float clearance, kick;  /* height in mid-swing, and added early */
    float
        evenness; /* 0 goes by minimum jerk, which would leave a long stride's foot out of reach */
    AbHeelRise rise; /* after it */
    AbPivot pivot;
    AbPoint bow; /* round the other foot */
} AbStep;

/* The pelvis sinks about each landing. */
typedef struct {
    double time;
    float depth, half_seconds;
} AbDip;

/* How legs of these proportions best share out a stride. Feet that gain little height by rolling,
 * as short or high-heeled ones, must land further ahead and take shorter steps, or it would crouch.
 */
typedef struct {
    float lead;   /* the share of its stance for which a foot is ahead of the root */
    float stride; /* of the usual length */
} AbStepBuild;

typedef struct {
    const AbLegs *legs;
    AbStepBuild build;
    AbSpot stance[2]; /* of the feet at rest, as seen from the root */
    float crouch;     /* by which the layers have the pelvis below its top, at rest */
    float pace;       /* the speed that sets the cadence, which starts and stops keep too */
    AbStep of[2];
    int last_side;     /* -1 before the first step */
    gboolean together; /* the feet are in their stance, so either may go next */
    AbSide first;      /* to go, once its heel is on the way up */
    double next_lift;
    float period; /* of the latest step */
    float run;    /* 0..1 */
    AbDip dips[AB_STEP_DIPS];
    int dip_count;
} AbSteps;

/* Feet side by side, as the legs stand when nothing else says how. */
AbSpot ab_steps_plain_stance(const AbLegs *legs, AbSide side);

/* Starts with both feet down on `prints`. Set the stance and the pace next. */
void ab_steps_begin(AbSteps *steps, const AbLegs *legs, const AbSpot prints[2], double time);

/* Has that foot go first, as soon as the other is down, since it is off the floor already. */
void ab_steps_lead_with(AbSteps *steps, AbSide side, double time);

/* Plans the steps that lift by `time`. `end` is where the root will come to rest, if that is known.
 * Returns whether it planned any. */
gboolean ab_steps_plan(AbSteps *steps, const AbCourse *course, const AbSpot *end, double time);

/* Whether both feet are flat in their stance about `root`, and the pelvis is up again. */
gboolean ab_steps_are_home(const AbSteps *steps, AbSpot root, double time);

/* Carries every footprint along as the root is taken from one spot to another. */
void ab_steps_carry(AbSteps *steps, AbSpot from, AbSpot to);

AbFootPose ab_steps_foot(const AbSteps *steps, AbSide side, double time);

/* A print, turned about the ball of its foot. */
AbSpot ab_step_pivoted(const AbLeg *leg, AbSpot print, float angle);

/* The pelvis's height as it passes over a foot, and how far it is below that now. */
float ab_steps_top(const AbLegs *legs);
float ab_steps_dip(const AbSteps *steps, double time);

/* The foot that the weight should be moving over, or AB_SIDE_NONE for both. */
AbSide ab_steps_support(const AbSteps *steps, const AbCourse *course, const AbSpot *end,
                        double time);
