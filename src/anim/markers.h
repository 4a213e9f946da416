/* The markers that a player passes. */
#pragma once

#include "anim/player.h"

typedef void (*AbMarkerFunc)(const char *name, gpointer data);

/* Tells of those in the next `seconds`, before the player is advanced as far; of each at most once.
 * Where clips share a clock, only the heaviest that has markers counts, so that a step in a blend
 * of walking and running is one step. Unless it `wraps`, the motion ends with this cycle. */
void ab_player_pass_markers(AbPlayer *player, const float *parameters, double seconds,
                            gboolean wraps, AbMarkerFunc tell, gpointer data);
