#pragma once

#include "animblend/check/report.h"

/* The part of `animblend check` for an FML or BML document. Fails if it would be refused. */
gboolean ab_check_fml(AbReport *report, GBytes *bytes, const char *path, GError **error);
