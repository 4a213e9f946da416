/* The table and chair of the demo, and the cue that takes its character round them. */
#pragma once

#include "animblend/scene/config.h"

#define AB_DEMO_CUE "/cue/tour"

/* Whether the scene is one character at the origin, with no objects or cues of its own. */
gboolean ab_demo_room_fits(const AbConfig *config);

/* Adds the room, if it fits. */
void ab_demo_room_add(AbConfig *config);
