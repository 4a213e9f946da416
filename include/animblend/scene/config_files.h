/* A configuration as a file among others, and as text. */
#pragma once

#include "animblend/scene/config.h"

/* Whether `path` is the configuration's own file, or one that it names. */
gboolean ab_config_uses_file(const AbConfig *config, const char *path);

/* The document as it stands, in UTF-8. */
char *ab_config_document_text(xmlDoc *document);

/* Equal for two configurations whose documents are. */
char *ab_config_checksum(const AbConfig *config);
