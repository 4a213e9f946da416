#pragma once

#include <glib.h>
#include <libxml/xmlschemas.h>

/* Starts libxml2 once, with the compiled-in schemas as the only things that it can open. */
void ab_xml_init(void);

/* Compiles each schema once and keeps it for the life of the process. */
xmlSchema *ab_xml_find_schema(const char *name);

/* Refuses bytes without a mark that belie their `declared` encoding, which may be NULL. */
gboolean ab_xml_check_encoding(GBytes *bytes, const char *declared, const char *name,
                               GError **error);
