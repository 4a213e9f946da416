/* What idle life does to the clips that a character loops. */
#pragma once

#include "animblend/anim/idling.h"
#include "animblend/control/binding.h"

/* The built-in idle and sit stand still, since idle life breathes and sways in their place. A
 * user's own go at `pace`, so that they too stop with it. Inside a bracket; borrows `idling`. */
void ab_idling_set_pace(const AbBinding *binding, AbIdling *idling, float pace);

/* Gives every clip its own pace again. Inside a bracket. */
void ab_idling_release(const AbBinding *binding);

/* Moves the configured loops on by that many seconds, all alike, unless they were given an offset.
 * Inside a bracket. */
void ab_idling_offset(const AbBinding *binding, double seconds);
