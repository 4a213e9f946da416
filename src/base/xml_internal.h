#pragma once

#include <glib.h>
#include <libxml/xmlerror.h>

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

/* The document's text in UTF-8, without a BOM. */
GString *ab_xml_decode(GBytes *bytes, const char *name, GError **error);
