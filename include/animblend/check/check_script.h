/* Scripts and cues, against the scene that they are for. */
#pragma once

#include "animblend/check/report.h"
#include "animblend/scene/script.h"

/* `is_assumed`: the user has given no scene, and this is the default one. */
void ab_check_script(AbReport *report, AbScript *script, AbBlueprint *blueprint,
                     gboolean is_assumed);

void ab_check_cues(AbReport *report, AbBlueprint *blueprint);
