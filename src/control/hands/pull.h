/* Wishes about where points of the hands should be, which the solver weighs. In model space. */
#pragma once

#include "control/hands/solver.h"

#define AB_MOST_PULLS 16

typedef enum {
    AB_PULL_TO_POINT,
    AB_PULL_BEHIND_PLANE, /* to `goal` or beyond, against `normal` */
    AB_PULL_FROM_LEFT,    /* the right wrist, to `goal` from the left one; both give */
} AbPullKind;

typedef struct {
    AbPullKind kind;
    AbSide side;
    AbVec3 point; /* in the hand's frame */
    AbVec3 goal, normal;
    float weight;
} AbPull;

typedef struct {
    int count;
    AbPull pulls[AB_MOST_PULLS];
} AbPulls;

/* Leaves out one that has no weight. */
void ab_pulls_add(AbPulls *pulls, AbPull pull);

/* `poses` are both arms as the solver has them. */
void ab_pulls_demand(const AbPulls *pulls, const AbArmPose *poses, AbArmSolver *solver);
