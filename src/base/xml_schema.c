#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <libxml/xmlschemas.h>
#include <string.h>

#include "animblend/base/file.h"
#include "animblend/base/xml.h"
#include "base/xml_internal.h"

#define SCHEMA_URL "animblend:/"

static xmlParserInput *open_schema(const char *url, G_GNUC_UNUSED const char *id,
                                   xmlParserCtxt *parser) {
    g_autoptr(GBytes) bytes = url && g_str_has_prefix(url, SCHEMA_URL)
                                  ? ab_resource_load(url + strlen(SCHEMA_URL))
                                  : NULL;
    if (!bytes) {
        return NULL;
    }
    xmlParserInputBuffer *copy = xmlParserInputBufferCreateMem(
        g_bytes_get_data(bytes, NULL), (int)g_bytes_get_size(bytes), XML_CHAR_ENCODING_NONE);
    xmlParserInput *input = xmlNewIOInputStream(parser, copy, XML_CHAR_ENCODING_NONE);
    input->filename = (const char *)xmlStrdup((const xmlChar *)url);
    return input;
}

void ab_xml_init(void) {
    static gsize started;
    if (g_once_init_enter(&started)) {
        xmlInitParser();
        xmlSetExternalEntityLoader(open_schema);
        /* Windows editors mean this superset, whose quotes and dashes are controls in Latin-1. */
        xmlAddEncodingAlias("WINDOWS-1252", "ISO-8859-1");
        g_once_init_leave(&started, 1);
    }
}

xmlSchema *ab_xml_find_schema(const char *name) {
    static GMutex lock;
    static GHashTable *compiled;
    g_mutex_lock(&lock);
    compiled = compiled ? compiled : g_hash_table_new(g_str_hash, g_str_equal);
    xmlSchema *schema = g_hash_table_lookup(compiled, name);
    if (!schema) {
        g_autofree char *url = g_strconcat(SCHEMA_URL "config/schema/", name, NULL);
        xmlSchemaParserCtxt *parser = xmlSchemaNewParserCtxt(url);
        schema = xmlSchemaParse(parser);
        xmlSchemaFreeParserCtxt(parser);
        g_assert(schema);
        g_hash_table_insert(compiled, g_strdup(name), schema);
    }
    g_mutex_unlock(&lock);
    return schema;
}
