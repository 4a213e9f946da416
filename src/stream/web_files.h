/* The only files that the web port gives out: the viewer's, and the configured avatars'. */
#pragma once

#include "animblend/scene/blueprint.h"

/* `path` is a URL's, still percent-encoded. NULL if it is not offered. Reads the disk. */
GBytes *ab_web_file_load(const AbBlueprint *blueprint, const char *path, const char **content_type);
