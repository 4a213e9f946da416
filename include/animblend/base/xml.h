/* XML as people save it, read safely: no entity is expanded and nothing is fetched. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* The encoding is that of the byte order mark, else the declared one, else UTF-8. Blank lines may
 * come first. Errors read "NAME:LINE: cause". Any thread. */
xmlDoc *ab_xml_parse(GBytes *bytes, const char *name, GError **error);

/* Also validates against the compiled-in "config/schema/SCHEMA", which may include its neighbours.
 * That comes first, so a document that fails takes no memory for its tree. Only this
 * keeps comments, for a configuration that is saved again. */
xmlDoc *ab_xml_parse_valid(GBytes *bytes, const char *name, const char *schema, GError **error);

/* Reads no further than the root element's start tag, to tell what kind of document it is. */
xmlDoc *ab_xml_parse_root(GBytes *bytes, const char *name, GError **error);

gboolean ab_xml_is(const xmlNode *element, const char *name);

/* An attribute's value, borrowed from the document, or `fallback`. A NULL element has no
 * attributes and no children, here and below. */
const char *ab_xml_text(const xmlNode *element, const char *attribute, const char *fallback);

/* For attributes that the schema has checked. A flag is set by "on", "true" or "1". */
double ab_xml_number(const xmlNode *element, const char *attribute, double fallback);
gboolean ab_xml_flag(const xmlNode *element, const char *attribute, gboolean fallback);

#define AB_PORT_OFF (-1)

/* Reads 0..65535, or "off" as AB_PORT_OFF. Leaves `port` alone if the attribute is absent. */
gboolean ab_xml_port(const xmlNode *element, const char *attribute, int *port, GError **error);

/* The first child element of that name, or NULL. */
xmlNode *ab_xml_child(const xmlNode *parent, const char *name);

/* Puts the element's "NAME:LINE: " in front of an error that is already set, unless that names a
 * line of the same document. */
void ab_xml_locate_error(GError **error, const xmlNode *element);

/* Sets AB_ERROR_INVALID, located at the element. ab_xml_fail() also gives FALSE. */
void ab_xml_set_error(GError **error, const xmlNode *element, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
#define ab_xml_fail(error, element, ...) (ab_xml_set_error(error, element, __VA_ARGS__), FALSE)

/* Loops over the child elements of `parent`. */
// NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared here
#define AB_XML_FOR_EACH(child, parent)                                                             \
    for (xmlNode *child = xmlFirstElementChild((xmlNode *)(parent)); child;                        \
         (child) = xmlNextElementSibling(child))
// NOLINTEND(bugprone-macro-parentheses)
