/* The classes of controller that every character may have. */
#pragma once

#include "animblend/control/controller.h"

/* In the order of running; ended by NULL. */
extern const AbControllerClass *const AB_CONTROLLERS[];
