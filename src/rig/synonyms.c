#include "rig/synonyms.h"

#include "animblend/base/file.h"
#include "animblend/base/xml.h"

#define TABLE "config/tables/shape-names.xml"

static gpointer read_table(G_GNUC_UNUSED gpointer data) {
    g_autoptr(GBytes) bytes = ab_resource_load(TABLE);
    g_autoptr(xmlDoc) document = ab_xml_parse(bytes, TABLE, NULL);
    GPtrArray *rows = g_ptr_array_new();
    AB_XML_FOR_EACH (row, xmlDocGetRootElement(document)) {
        g_ptr_array_add(rows, g_strsplit(ab_xml_text(row, "names", ""), " ", -1));
    }
    return rows;
}

const GPtrArray *ab_shape_synonyms(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, read_table, NULL);
}
