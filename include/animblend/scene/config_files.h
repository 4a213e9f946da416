/* A configuration as a file among others, and as text. */
#pragma once

#include "animblend/scene/blueprint.h"

/* Whether `path` is the configuration's own file, one that it names, or one that its cues read. */
gboolean ab_blueprint_uses_file(const AbBlueprint *blueprint, const char *path);

/* The document as it stands, in UTF-8. */
char *ab_config_document_text(xmlDoc *document);

/* Equal for two configurations whose documents are. */
char *ab_config_checksum(const AbConfig *config);
