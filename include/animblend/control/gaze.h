/* Turns eyes, head and trunk towards a target, on top of whatever the layers made them do. */
#pragma once

#include "animblend/control/controller.h"

typedef struct AbGazeController AbGazeController;

extern const AbControllerClass AB_GAZE_CONTROLLER;

/* Looks at a target for that long, and then back at whatever `look` was given. A rig without a head
 * does nothing. Never allocates. */
void ab_gaze_glance(AbGazeController *gaze, AbTarget target, float seconds);
