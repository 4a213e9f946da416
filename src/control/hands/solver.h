/* Finds the least turn of both arms' joints that meets some demands on their points. The correction
 * is remembered, and springs back to nothing: so a hand slides over what is in its way, and stays
 * on the side from which it came. */
#pragma once

#include "control/hands/arm.h"
#include "control/hands/rigid.h"

#define AB_MOST_DEMANDS 128

/* A number for each way in which the arms can turn. */
typedef struct {
    struct {
        AbFour arm;   /* the shoulder's rotation vector in the chest's axes, and the elbow's bend */
        AbFour wrist; /* its rotation vector in the hand's frame */
    } of[AB_ARMS];
} AbFreedoms;

/* Zeroed, it corrects nothing. */
typedef struct {
    AbFreedoms turns, rates;
} AbCorrection;

typedef struct {
    AbFreedoms slopes; /* how its measure, in metres, changes with each freedom */
    float change;      /* that is wanted in the measure, from the sprung correction */
    float give;        /* 0 would be absolute */
    float stiffness;   /* the force that changes the measure by a metre */
    float force, least_force, most_force;
} AbDemand;

typedef struct {
    float seconds;
    float slackness;   /* the give of a demand of weight 1/2 */
    float unrest;      /* metres that points have typically moved in the rounds so far */
    AbFreedoms sprung; /* the correction as its spring alone would leave it */
    AbFreedoms turns;  /* the best so far */
    int count;
    AbDemand demands[AB_MOST_DEMANDS];
} AbArmSolver;

/* `seconds` is above 0. */
void ab_arm_solver_begin(AbArmSolver *solver, const AbCorrection *correction, float seconds);

/* `pose`, corrected. Demands are made on the pose that the solver's `turns` give. */
AbArmPose ab_turns_apply(const AbFreedoms *turns, AbSide side, const AbArmPose *pose);
gboolean ab_turns_move(const AbFreedoms *turns, AbSide side);

/* Sets the slopes of a point's travel along `way`. It is on the hand, or else on the forearm. */
void ab_slopes_set(AbFreedoms *slopes, AbSide side, const AbArmPose *pose, AbVec3 point,
                   gboolean on_hand, AbVec3 way);

/* `weight` is about the share of the change that is made; 1 insists on it. */
void ab_arm_solver_demand(AbArmSolver *solver, const AbFreedoms *slopes, float change, float weight,
                          gboolean or_more);

/* Keeps the elbow from being bent backwards or too far. `pose` is without the correction. */
void ab_arm_solver_limit_elbow(AbArmSolver *solver, AbSide side, const AbArmPose *pose);

/* Meets the demands and forgets them. Returns the size of the change to the correction. */
float ab_arm_solver_solve(AbArmSolver *solver);

/* Moves the correction on. `calm` is for each arm, from 0 to 1: at 1 it gathers speed so gently
 * that it may come late. */
void ab_arm_solver_end(const AbArmSolver *solver, const float *calm, AbCorrection *correction);
