/* Puts the mouth of a character's voice on its face: over whatever the layers show, GRETA's
 * expression included, but not where a face tracker or the command `shape` has a channel. */
#pragma once

#include "animblend/control/controller.h"

extern const AbControllerClass AB_LIPS_CONTROLLER;
