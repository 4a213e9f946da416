#include <libxml/parser.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/xml.h"
#include "base/xml_internal.h"

/* libxml2 takes time quadratic in an element's attributes. */
enum {
    MAX_ATTRIBUTES = 256
};

void ab_xml_keep_first_error(void *first, xmlErrorPtr error) {
    AbXmlFirstError *kept = first;
    /* Under a DOCTYPE an unknown entity is only a warning, and its character would be lost. */
    gboolean matters = error->level >= XML_ERR_ERROR || error->code == XML_WAR_UNDECLARED_ENTITY;
    if (matters && error->domain != XML_FROM_NAMESPACE && !kept->message) {
        kept->message = g_strdelimit(g_strchomp(g_strdup(error->message)), "\n", ' ');
        kept->line = error->line;
    }
}

void ab_xml_report_first_error(AbXmlFirstError *first, const char *name, GError **error) {
    ab_error_set(error, AB_ERROR_INVALID, "%s:%d: %s", name, MAX(first->line, 1),
                 first->message ? first->message : "not an XML document");
    g_clear_pointer(&first->message, g_free);
}

static void on_error(void *parser, xmlErrorPtr error) {
    ab_xml_keep_first_error(((xmlParserCtxt *)parser)->_private, error);
}

/* Even flat entities can expand a small document to hundreds of megabytes. */
static void refuse_entity(void *data, const xmlChar *name, G_GNUC_UNUSED int type,
                          G_GNUC_UNUSED const xmlChar *public_id,
                          G_GNUC_UNUSED const xmlChar *system_id, G_GNUC_UNUSED xmlChar *content) {
    xmlParserCtxt *parser = data;
    AbXmlFirstError *first = parser->_private;
    if (!first->message) {
        first->message = g_strdup_printf(
            "declares the entity \"%.64s\"; entities are not expanded, so write its text in place",
            (const char *)name);
        first->line = parser->input->line;
    }
    xmlStopParser(parser);
}

/* Whitespace may not precede the declaration, so it trades places with it: lines keep their
 * numbers. */
static void move_declaration_first(GString *text) {
    gsize blank = strspn(text->str, " \t\r\n");
    const char *start = text->str + blank;
    const char *end = g_str_has_prefix(start, "<?xml") ? strstr(start, "?>") : NULL;
    if (blank > 0 && end) {
        gsize length = (gsize)(end - start) + 2;
        g_autofree char *declaration = g_strndup(start, length);
        memmove(text->str + length, text->str, blank);
        memcpy(text->str, declaration, length);
    }
}

/* The line of the first tag with over MAX_ATTRIBUTES quoted values, or 0. */
static int find_crowded_tag(const GString *text) {
    int line = 1;
    int values = 0;
    gboolean in_tag = FALSE;
    char quote = 0;
    for (const char *c = text->str; *c; c++) {
        line += *c == '\n';
        if (*c == '<') {
            in_tag = c[1] != '!' && c[1] != '?';
            values = 0;
            quote = 0;
        } else if (quote) {
            quote = *c == quote ? 0 : quote;
        } else if (*c == '>') {
            in_tag = FALSE;
        } else if (in_tag && (*c == '"' || *c == '\'')) {
            quote = *c;
            if (++values > MAX_ATTRIBUTES) {
                return line;
            }
        }
    }
    return 0;
}

xmlDoc *ab_xml_parse(GBytes *bytes, const char *name, GError **error) {
    ab_xml_init();
    g_autoptr(GString) text = ab_xml_decode(bytes, name, error);
    if (!text) {
        return NULL;
    }
    int crowded = find_crowded_tag(text);
    if (crowded) {
        ab_error_set(error, AB_ERROR_LIMIT, "%s:%d: an element is past the limit of %d attributes",
                     name, crowded, MAX_ATTRIBUTES);
        return NULL;
    }
    move_declaration_first(text);

    AbXmlFirstError first = {0};
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->_private = &first;
    parser->sax->serror = on_error;
    parser->sax->entityDecl = refuse_entity;
    g_autoptr(xmlDoc) document =
        xmlCtxtReadMemory(parser, text->str, (int)text->len, NULL, "UTF-8",
                          XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_IGNORE_ENC);
    xmlFreeParserCtxt(parser);
    if (first.message || !document || !xmlDocGetRootElement(document)) {
        ab_xml_report_first_error(&first, name, error);
        return NULL;
    }
    /* Set here because the parser would percent-encode it. */
    document->name = (char *)xmlStrdup((const xmlChar *)name);
    return g_steal_pointer(&document);
}
