/* The parts of `animblend check`. Each adds facts and findings to a report. */
#pragma once

#include "animblend/check/report.h"
#include "animblend/import/model.h"

/* An avatar or a file of clips: what it holds, and what was recognised. */
void ab_check_model(AbReport *report, const AbModel *model);

/* A rig's joints, roles and blendshapes, and how to give it the roles that it lacks. */
void ab_check_rig(AbReport *report, const AbRig *rig);

/* Each string as a warning. */
void ab_check_warnings(AbReport *report, const GPtrArray *warnings);
