#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/text.h"
#include "animblend/base/xml.h"
#include "base/xml_internal.h"

enum {
    MAX_ATTRIBUTES = 256, /* libxml2 takes time quadratic in an element's attributes */
    MAX_CHILDREN = 32768, /* of one element. In the tree, each is thirty times its text */
    MAX_COMMENTS = 65536, /* that are kept */
};

/* libxml2 goes on after an error, and its later ones point at the end of the file. */
typedef struct {
    char *message;
    int line;
} FirstError;

/* A parse under way. One that feeds a validator's `checks` keeps only the elements that are open.
 */
typedef struct {
    gboolean root_only;
    int comments_to_keep;
    xmlSchemaValidCtxt *validator;
    xmlSAXHandler *checks;
    void *checks_data;

    xmlParserCtxt *parser;
    GArray *children; /* of int: how many each open element has so far */
    FirstError first;
    char *unknown_encoding; /* which newer versions of libxml2 tell only in an error */
    gboolean past_limit;
} Reading;

/* Their error is const from libxml2 2.12 on, and not before. */
#define ERROR_HANDLER(function) ((xmlStructuredErrorFunc)(function))

static void keep_first(FirstError *kept, const xmlError *error) {
    /* Under a DOCTYPE an unknown entity is only a warning, and its character would be lost. */
    gboolean matters = error->level >= XML_ERR_ERROR || error->code == XML_WAR_UNDECLARED_ENTITY;
    if (matters && error->domain != XML_FROM_NAMESPACE && !kept->message) {
        kept->message = g_strdelimit(g_strchomp(g_strdup(error->message)), "\n", ' ');
        kept->line = error->line;
    }
}

static void report_first(FirstError *first, const char *name, GError **error) {
    ab_error_set(error, AB_ERROR_INVALID, "%s:%d: %s", name, MAX(first->line, 1),
                 first->message ? first->message : "not an XML document");
    g_clear_pointer(&first->message, g_free);
}

static Reading *reading_of(void *parser) {
    return ((xmlParserCtxt *)parser)->_private;
}

static void on_error(void *parser, const xmlError *error) {
    Reading *reading = reading_of(parser);
    if (error->code == XML_ERR_UNSUPPORTED_ENCODING && !reading->unknown_encoding) {
        reading->unknown_encoding = g_strdup(error->str1);
    }
    keep_first(&reading->first, error);
}

/* Faults of encoding come without a parser, and would be printed. They are found again later. */
static void ignore_error(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const xmlError *error) {
}

static void on_invalid(void *data, const xmlError *error) {
    Reading *reading = data;
    xmlError placed = *error;
    placed.line = (int)xmlGetLineNo(reading->parser->node);
    placed.line = placed.line < G_MAXUINT16 ? placed.line : reading->parser->input->line;
    keep_first(&reading->first, &placed);
}

/* Takes the message. */
static void refuse(Reading *reading, char *message) {
    if (reading->first.message) {
        g_free(message);
    } else {
        reading->first = (FirstError){message, reading->parser->input->line};
    }
}

/* Even flat entities can expand a small document to hundreds of megabytes. */
static void on_entity(void *parser, const xmlChar *name, G_GNUC_UNUSED int type,
                      G_GNUC_UNUSED const xmlChar *public_id,
                      G_GNUC_UNUSED const xmlChar *system_id, G_GNUC_UNUSED xmlChar *content) {
    refuse(reading_of(parser),
           g_strdup_printf("declares the entity \"%.64s\"; entities are not expanded, so write its "
                           "text in place",
                           (const char *)name));
    xmlStopParser(parser);
}

static void count_child(Reading *reading) {
    GArray *children = reading->children;
    if (children->len > 0 && ++g_array_index(children, int, children->len - 1) > MAX_CHILDREN) {
        refuse(reading,
               g_strdup_printf("an element is past the limit of %d children", MAX_CHILDREN));
    }
    g_array_set_size(children, children->len + 1);
}

static void on_start(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int default_count, const xmlChar **attributes) {
    Reading *reading = reading_of(parser);
    count_child(reading);
    xmlSAX2StartElementNs(parser, name, prefix, uri, namespace_count, namespaces, attribute_count,
                          default_count, attributes);
    if (reading->checks) {
        reading->checks->startElementNs(reading->checks_data, name, prefix, uri, namespace_count,
                                        namespaces, attribute_count, default_count, attributes);
    }
    if (reading->first.message || reading->root_only) {
        xmlStopParser(parser);
    }
}

static void on_end(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    Reading *reading = reading_of(parser);
    xmlNode *element = reading->parser->node;
    g_array_set_size(reading->children, reading->children->len - 1);
    if (reading->checks && !reading->first.message) {
        reading->checks->endElementNs(reading->checks_data, name, prefix, uri);
    }
    xmlSAX2EndElementNs(parser, name, prefix, uri);
    if (reading->checks && reading->children->len > 0) {
        xmlUnlinkNode(element);
        xmlFreeNode(element);
    }
}

static void on_text(void *parser, const xmlChar *text, int length) {
    Reading *reading = reading_of(parser);
    if (!reading->checks) {
        xmlSAX2Characters(parser, text, length);
    } else if (!reading->first.message) {
        reading->checks->characters(reading->checks_data, text, length);
    }
}

static void on_comment(void *parser, const xmlChar *text) {
    if (reading_of(parser)->comments_to_keep > 0) {
        reading_of(parser)->comments_to_keep--;
        xmlSAX2Comment(parser, text);
    }
}

static void set_handlers(xmlSAXHandler *handlers) {
    handlers->serror = ERROR_HANDLER(on_error);
    handlers->entityDecl = on_entity;
    handlers->startElementNs = on_start;
    handlers->endElementNs = on_end;
    handlers->characters = handlers->ignorableWhitespace = handlers->cdataBlock = on_text;
    handlers->comment = on_comment;
    handlers->processingInstruction = NULL;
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

/* Refuses a tag with over MAX_ATTRIBUTES quoted values. */
static gboolean check_tags(const GString *text, const char *name, GError **error) {
    int values = 0;
    gboolean in_tag = FALSE;
    char quote = 0;
    for (const char *c = text->str; c < text->str + text->len; c++) {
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
                return ab_fail(error, AB_ERROR_LIMIT,
                               "%s:%d: an element is past the limit of %d attributes", name,
                               ab_text_line_at(text->str, c - text->str), MAX_ATTRIBUTES);
            }
        }
    }
    return TRUE;
}

/* libxml2 lets a declaration win over a mark, so marked text is decoded before it sees it. */
static GString *prepare_text(GBytes *bytes, const char *name, GError **error) {
    g_autoptr(GBytes) source =
        ab_text_has_mark(bytes) ? ab_text_decode(bytes, name, error) : g_bytes_ref(bytes);
    if (!source) {
        return NULL;
    }
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(source, NULL), (gssize)g_bytes_get_size(source));
    move_declaration_first(text);
    return check_tags(text, name, error) ? g_steal_pointer(&text) : NULL;
}

static xmlDoc *run_parser(Reading *reading, const GString *text, gboolean is_decoded) {
    reading->parser->_private = reading;
    set_handlers(reading->parser->sax);
    int options = XML_PARSE_NONET | XML_PARSE_BIG_LINES | (is_decoded ? XML_PARSE_IGNORE_ENC : 0);
    xmlSetStructuredErrorFunc(NULL, ERROR_HANDLER(ignore_error));
    xmlDoc *document = xmlCtxtReadMemory(reading->parser, text->str, (int)text->len, NULL,
                                         is_decoded ? "UTF-8" : NULL, options);
    xmlSetStructuredErrorFunc(NULL, NULL);
    return document;
}

static const char *declared_encoding(const xmlParserCtxt *parser) {
    gboolean converts = parser->input && parser->input->encoding;
    return (const char *)(converts ? parser->input->encoding : parser->encoding);
}

static xmlDoc *read_document(Reading *reading, GBytes *bytes, const char *name, GError **error) {
    g_autoptr(GString) text = prepare_text(bytes, name, error);
    if (!text) {
        return NULL;
    }
    reading->children = g_array_new(FALSE, TRUE, sizeof(int));
    reading->parser = xmlNewParserCtxt();
    g_autoptr(xmlDoc) document = run_parser(reading, text, ab_text_has_mark(bytes));
    g_autofree char *unknown = g_steal_pointer(&reading->unknown_encoding);
    const char *declared = unknown ? unknown : declared_encoding(reading->parser);
    gboolean legible =
        ab_text_has_mark(bytes) || ab_xml_check_encoding(bytes, declared, name, error);
    xmlFreeParserCtxt(reading->parser);
    g_array_unref(reading->children);
    if (!legible) {
        g_free(reading->first.message);
        return NULL;
    }
    if (reading->first.message || !document || !xmlDocGetRootElement(document)) {
        report_first(&reading->first, name, error);
        return NULL;
    }
    /* Set here because the parser would percent-encode it. */
    document->name = (char *)xmlStrdup((const xmlChar *)name);
    return g_steal_pointer(&document);
}

xmlDoc *ab_xml_parse(GBytes *bytes, const char *name, GError **error) {
    ab_xml_init();
    return read_document(&(Reading){0}, bytes, name, error);
}

xmlDoc *ab_xml_parse_root(GBytes *bytes, const char *name, GError **error) {
    ab_xml_init();
    return read_document(&(Reading){.root_only = TRUE}, bytes, name, error);
}

xmlDoc *ab_xml_parse_valid(GBytes *bytes, const char *name, const char *schema, GError **error) {
    ab_xml_init();
    Reading reading = {0};
    xmlSchemaValidCtxt *validator = xmlSchemaNewValidCtxt(ab_xml_find_schema(schema));
    xmlSchemaSetValidStructuredErrors(validator, ERROR_HANDLER(on_invalid), &reading);
    xmlSchemaSAXPlugPtr plug = xmlSchemaSAXPlug(validator, &reading.checks, &reading.checks_data);
    g_autoptr(xmlDoc) checked = read_document(&reading, bytes, name, error);
    xmlSchemaSAXUnplug(plug);
    xmlSchemaFreeValidCtxt(validator);
    return checked ? read_document(&(Reading){.comments_to_keep = MAX_COMMENTS}, bytes, name, error)
                   : NULL;
}
