#pragma once

#include <glib.h>
#include <libxml/xmlerror.h>
#include <libxml/xmlschemas.h>

/* libxml2 goes on after an error, and its later ones point at the end of the file. */
typedef struct {
    char *message;
    int line;
} AbXmlFirstError;

/* An xmlStructuredErrorFunc whose data is an AbXmlFirstError. */
void ab_xml_keep_first_error(void *first, xmlErrorPtr error);

/* Moves the error into `error` as "NAME:LINE: message". */
void ab_xml_report_first_error(AbXmlFirstError *first, const char *name, GError **error);

/* Starts libxml2 once, with the compiled-in schemas as the only things that it can open. */
void ab_xml_init(void);

/* Compiles each schema once and keeps it for the life of the process. */
xmlSchema *ab_xml_find_schema(const char *name);

/* Refuses bytes without a mark that belie their `declared` encoding, which may be NULL. */
gboolean ab_xml_check_encoding(GBytes *bytes, const char *declared, const char *name,
                               GError **error);
