/* What the carriage needs of the steps in every tick, beyond control/body/steps.h. */
#pragma once

#include "control/body/steps.h"

/* The yaw of the print that ab_steps_foot() gives. */
float ab_step_yaw(const AbStep *step, double time);
