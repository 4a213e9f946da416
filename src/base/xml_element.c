#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/xml.h"

gboolean ab_xml_is(const xmlNode *element, const char *name) {
    return strcmp((const char *)element->name, name) == 0;
}

const char *ab_xml_text(const xmlNode *element, const char *attribute, const char *fallback) {
    for (const xmlAttr *found = element ? element->properties : NULL; found; found = found->next) {
        if (strcmp((const char *)found->name, attribute) == 0) {
            /* Without entities, a value is a single text node. */
            const xmlNode *value = found->children;
            return value && value->content ? (const char *)value->content : "";
        }
    }
    return fallback;
}

double ab_xml_number(const xmlNode *element, const char *attribute, double fallback) {
    const char *text = ab_xml_text(element, attribute, NULL);
    return text ? g_ascii_strtod(text, NULL) : fallback;
}

gboolean ab_xml_flag(const xmlNode *element, const char *attribute, gboolean fallback) {
    static const char *const SET[] = {"on", "true", "1", NULL};
    g_autofree char *text = g_strdup(ab_xml_text(element, attribute, NULL));
    return text ? g_strv_contains(SET, g_strstrip(text)) : fallback;
}

gboolean ab_xml_port(const xmlNode *element, const char *attribute, int *port, GError **error) {
    g_autofree char *text = g_strdup(ab_xml_text(element, attribute, NULL));
    guint64 number = 0;
    if (!text) {
        return TRUE;
    }
    if (strcmp(g_strstrip(text), "off") == 0) {
        *port = AB_PORT_OFF;
    } else if (g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT16, &number, NULL)) {
        *port = (int)number;
    } else {
        return ab_xml_fail(error, element, "%s=\"%.64s\": expected a port, 0 to 65535, or \"off\"",
                           attribute, text);
    }
    return TRUE;
}

xmlNode *ab_xml_child(const xmlNode *parent, const char *name) {
    AB_XML_FOR_EACH (child, parent) {
        if (ab_xml_is(child, name)) {
            return child;
        }
    }
    return NULL;
}

static gboolean is_located_in(const GError *error, const char *name) {
    const char *rest = g_str_has_prefix(error->message, name) ? error->message + strlen(name) : "";
    return rest[0] == ':' && g_ascii_isdigit(rest[1]);
}

void ab_xml_locate_error(GError **error, const xmlNode *element) {
    /* An element without a line was made by the program, so no file can be blamed. */
    if (element->line > 0 && error && *error && !is_located_in(*error, element->doc->name)) {
        g_prefix_error(error, "%s:%ld: ", element->doc->name, xmlGetLineNo(element));
    }
}

void ab_xml_set_error(GError **error, const xmlNode *element, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ab_error_set(error, AB_ERROR_INVALID, "%s", message);
    ab_xml_locate_error(error, element);
}
