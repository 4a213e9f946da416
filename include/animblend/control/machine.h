/* State machines, which choose what layers play. */
#pragma once

#include "animblend/control/controller.h"

extern const AbControllerClass AB_MACHINE_CONTROLLER;
