/* Finds the misspelt names in scripts, by trying their commands on a scene of their own. */
#pragma once

#include "animblend/scene/script.h"

/* A located GError for each line of the scripts, an array of AbScript, that names what neither the
 * blueprint has nor any of them, nor any cue, makes; or that has a character speak who cannot. */
GPtrArray *ab_scripts_check(const GPtrArray *scripts, AbBlueprint *blueprint);
