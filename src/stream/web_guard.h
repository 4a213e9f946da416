/* Keeps pages on other sites from using the daemon through a visitor's browser. */
#pragma once

#include "animblend/base/xml.h"

/* Checks a request's Host and Origin headers, either of which may be NULL, against the <allow>
 * elements under `root`. */
gboolean ab_web_guard_check(const xmlNode *root, const char *host, const char *origin,
                            GError **error);
