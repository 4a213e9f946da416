/* The files that the web port gives out. */
#pragma once

#include "animblend/scene/blueprint.h"

/* One of the viewer's files, or a configured avatar or a file that it names; else NULL. `path` is
 * the request's, still percent-encoded. */
GBytes *ab_web_file_load(const AbBlueprint *blueprint, const char *path);

char *ab_web_content_type(const char *path);
