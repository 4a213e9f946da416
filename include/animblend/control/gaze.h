/* Turns eyes, head and trunk towards a target, on top of whatever the layers made them do. */
#pragma once

#include "animblend/control/controller.h"

typedef struct AbGazeController AbGazeController;

extern const AbControllerClass AB_GAZE_CONTROLLER;

/* Looks at a target for that long, and then back at whatever `look` was given. A rig without a head
 * does nothing. Never allocates. */
void ab_gaze_glance(AbGazeController *gaze, AbTarget target, float seconds);

/* Gives it something to watch while it has no `look` and no glance. Never allocates. */
void ab_gaze_attend(AbGazeController *gaze, AbTarget target);

/* Takes that away; with a fade of 0 the head goes back at once. */
void ab_gaze_stop_attending(AbGazeController *gaze, float fade);

/* What it is looking at, of those three; no target while that is out of sight behind it. */
const AbTarget *ab_gaze_target(const AbGazeController *gaze);
