/* Where each grip puts a hand for each kind of target. */
#pragma once

#include "control/hands/errand.h"

/* The intent, but in world space and with its place not yet smoothed. The target has just been
 * followed. */
AbIntent ab_errand_find_place(AbErrand *errand, const AbErrandView *view);

/* The same, for the grip `shake`. */
AbIntent ab_errand_find_handshake(AbErrand *errand, const AbErrandView *view);

/* Where a character's shoulder would be if it sat or stood upright, in world space. What is
 * measured from there does not shift as the character leans towards it. It must have that arm. */
AbVec3 ab_upright_shoulder(const AbWorld *world, const AbCharacterView *character, AbSide side);
