/* `animblend check` on Unity's assets. */
#pragma once

#include "animblend/check/report.h"

/* Whether it is a controller, a mask, a .anim, a .meta, or an FBX that has one. */
gboolean ab_check_is_unity(const char *path);

/* Lists what the file holds, and warns of each thing that is left out. */
gboolean ab_check_unity(AbReport *report, const char *path, GError **error);
