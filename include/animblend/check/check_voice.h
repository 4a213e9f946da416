/* What `check` says of a character's <voice>. */
#pragma once

#include "animblend/check/report.h"
#include "animblend/scene/blueprint.h"

/* Warns if its program is not there. It is not run. */
void ab_check_voice(AbReport *report, const AbConfig *config, const AbCharacterInfo *character);
