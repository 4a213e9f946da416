/* The part of `animblend check` that tries a character's way to GRETA. */
#pragma once

#include "animblend/check/report.h"
#include "animblend/scene/blueprint.h"

/* Calls each of GRETA's ports that the character's <greta> names, and tries its spool folder. It
 * leaves nothing behind. */
void ab_check_greta(AbReport *report, const AbConfig *config, const AbCharacterInfo *character);
