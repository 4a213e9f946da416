/* The files that the web port gives out. */
#pragma once

#include "animblend/scene/blueprint.h"

/* One of the viewer's files, or a configured avatar or model or a file that it names; else NULL.
 * `path` is the request's, still percent-encoded. */
GBytes *ab_web_file_load(const AbBlueprint *blueprint, const char *path);

/* Whether the path is for an avatar or a model, rather than the viewer. */
gboolean ab_web_is_users_file(const char *path);

/* By its extension. */
const char *ab_web_content_type(const char *path);
