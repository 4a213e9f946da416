/* Hands that reach and point, stay out of the body and keep their contacts. */
#pragma once

#include "animblend/control/controller.h"

/* Runs after everything that moves the trunk. */
extern const AbControllerClass AB_HANDS_CONTROLLER;

/* The trunk's part in a reach. It runs before the gaze, which then allows for it. */
extern const AbControllerClass AB_LEAN_CONTROLLER;
