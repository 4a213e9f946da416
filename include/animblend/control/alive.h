/* Life between sentences. One class decides what to do and moves the trunk, before the legs and the
 * gaze. The other shows the head's part of it afterwards, and nods. */
#pragma once

#include "animblend/control/controller.h"

extern const AbControllerClass AB_ALIVE_CONTROLLER, AB_HEAD_CONTROLLER;

/* Whether the mapper finds a blendshape, a VRM expression or lid bones that close the eyes. */
gboolean ab_mapper_can_blink(const AbMapper *mapper);
