/* The body in the room: it walks. */
#pragma once

#include "animblend/control/controller.h"

#define AB_DEFAULT_WALK_SPEED 1.3F

extern const AbControllerClass AB_BODY_CONTROLLER;
