/* How the body is carried over its steps: the weight on the standing foot, the head leading a turn
 * and the hips following the feet, the trunk leaning into a change of speed. */
#pragma once

#include "control/body/figure.h"
#include "control/body/steps.h"

typedef struct {
    float value, rate;
} AbEased;

typedef struct {
    AbEased effort;
    AbEased stride; /* 0 stands as the layers do, and 1 is at the height of a walk */
    AbEased run, sway, lean, tilt;
    AbEased pelvis_turn, head_turn;

    /* Of the gait's cycle (curves/stride.h), for the clips to keep in step. */
    double phase, phase_rate;
} AbCarriage;

void ab_carriage_advance(AbCarriage *carriage, const AbSteps *steps, const AbCourse *course,
                         const AbSpot *end, double time, float seconds);

/* Comes to rest, but keeps `effort`, which is 0 or 1. Returns FALSE once it is there. */
gboolean ab_carriage_relax(AbCarriage *carriage, float effort, float size, float seconds);

/* Call it for each step that is planned. */
void ab_carriage_keep_step(AbCarriage *carriage, const AbSteps *steps, double time);

/* Sets all of the figure but its feet, which it gives as soles. */
void ab_carriage_figure(const AbCarriage *carriage, const AbSteps *steps, AbSpot root, double time,
                        const AbSeen *seen, AbFigure *figure, AbSole soles[2]);
