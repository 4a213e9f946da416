/* Finds the least turn of both arms' joints that meets some demands on their points. The correction
 * is remembered, and springs back to nothing: so a hand slides over what is in its way, and stays
 * on the side from which it came. */
#pragma once

#include "control/hands/arm.h"

/* For each arm: the shoulder's rotation vector, the elbow's bend, and the wrist's vector. */
#define AB_ARM_FREEDOMS 7
#define AB_FREEDOMS (AB_ARMS * AB_ARM_FREEDOMS)
#define AB_MOST_DEMANDS 96

/* Zeroed, it corrects nothing. */
typedef struct {
    float turns[AB_FREEDOMS], rates[AB_FREEDOMS];
} AbCorrection;

/* How one measure, in metres, changes with each freedom. */
typedef struct {
    float of[AB_FREEDOMS];
} AbSlopes;

typedef struct {
    AbSlopes slopes;
    float change;     /* that is wanted in the measure, from the sprung correction */
    float give;       /* 0 would be absolute */
    gboolean or_more; /* a greater change is as good */
} AbDemand;

typedef struct {
    float seconds;
    float sprung[AB_FREEDOMS]; /* the correction as its spring alone would leave it */
    float turns[AB_FREEDOMS];  /* the best so far */
    int count;
    AbDemand demands[AB_MOST_DEMANDS];
} AbArmSolver;

void ab_arm_solver_begin(AbArmSolver *solver, const AbCorrection *correction, float seconds);

/* `pose` with the best correction so far. Demands are made on that. */
AbArmPose ab_arm_solver_pose(const AbArmSolver *solver, AbSide side, const AbArmPose *pose);

/* Adds the slopes of a point's travel along `way`. It is on the hand, or else on the forearm. */
void ab_slopes_add(AbSlopes *slopes, AbSide side, const AbArmPose *pose, AbVec3 point,
                   gboolean on_hand, AbVec3 way);

/* `weight` is about the share of the change that is made; 1 insists on it. */
void ab_arm_solver_demand(AbArmSolver *solver, const AbSlopes *slopes, float change, float weight,
                          gboolean or_more);

/* Keeps the elbow from being bent backwards or too far. */
void ab_arm_solver_limit_elbow(AbArmSolver *solver, AbSide side, const AbArmPose *pose);

/* Meets the demands and forgets them. Returns the largest change to the correction. */
float ab_arm_solver_solve(AbArmSolver *solver);

void ab_arm_solver_end(const AbArmSolver *solver, AbCorrection *correction);

gboolean ab_correction_moves(const AbCorrection *correction, AbSide side);
