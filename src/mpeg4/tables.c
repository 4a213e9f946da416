#include "mpeg4/tables.h"

#include <string.h>

#include "animblend/base/file.h"
#include "animblend/base/limits.h"

#define SCHEMA "mapper-table.xsd"

enum {
    MOST_ROWS = 16384
};

/* Parses each built-in table once and keeps it for the life of the process. */
static const xmlDoc *built_in(const char *name) {
    static GMutex lock;
    static GHashTable *parsed;
    g_autofree char *path = g_strdup_printf("config/tables/mpeg4/%s.xml", name);
    g_mutex_lock(&lock);
    parsed = parsed ? parsed : g_hash_table_new(g_str_hash, g_str_equal);
    xmlDoc *document = g_hash_table_lookup(parsed, path);
    if (!document) {
        g_autoptr(GBytes) bytes = ab_resource_load(path);
        document = ab_xml_parse(bytes, path, NULL);
        g_assert(document); /* the schemas list the names */
        g_hash_table_insert(parsed, g_strdup(path), document);
    }
    g_mutex_unlock(&lock);
    return document;
}

static void add_built_in(AbTables *tables, const char *name);

static void add_rows(AbTables *tables, const xmlNode *parent) {
    AB_XML_FOR_EACH (row, parent) {
        if (ab_xml_is(row, "part")) {
            add_rows(tables, row);
        } else if (ab_xml_is(row, "include")) {
            add_built_in(tables, ab_xml_text(row, "table", ""));
        } else if (tables->rows->len <= MOST_ROWS) {
            g_ptr_array_add(tables->rows, row);
        }
    }
}

static void add_built_in(AbTables *tables, const char *name) {
    add_rows(tables, xmlDocGetRootElement(built_in(name)));
}

static gboolean add_users(AbTables *tables, const xmlNode *element, GError **error) {
    g_autofree char *path =
        g_canonicalize_filename(ab_xml_text(element, "file", ""), tables->options->folder);
    g_autoptr(GBytes) bytes = ab_file_load(path, AB_MAX_CONFIG_BYTES, error);
    if (!bytes) {
        ab_xml_locate_error(error, element);
        return FALSE;
    }
    xmlDoc *document = ab_xml_parse_valid(bytes, path, SCHEMA, error);
    if (!document) {
        return FALSE;
    }
    g_ptr_array_add(tables->documents, document);
    add_rows(tables, xmlDocGetRootElement(document));
    return tables->rows->len <= MOST_ROWS / 2 ||
           ab_xml_fail(error, element, "the tables pass the limit of %d rows", MOST_ROWS / 2);
}

AbTables *ab_tables_load(const AbRig *rig, const AbLookup *lookup, const AbMapperOptions *options,
                         const char *profile, GError **error) {
    g_autoptr(AbTables) tables = g_new(AbTables, 1);
    *tables = (AbTables){rig,
                         options,
                         lookup,
                         g_ptr_array_new(),
                         g_ptr_array_new_with_free_func((GDestroyNotify)xmlFreeDoc),
                         g_ptr_array_new_with_free_func(g_free)};
    AB_XML_FOR_EACH (child, options->element) {
        if (ab_xml_is(child, "table") && !add_users(tables, child, error)) {
            return NULL;
        }
    }
    if (ab_xml_flag(options->element, "built-in", TRUE)) {
        add_built_in(tables, profile);
    }
    g_autofree char *library = g_strconcat(
        "action-units/", ab_xml_text(options->element, "action-units", "autodesk"), NULL);
    add_built_in(tables, "skeleton");
    add_built_in(tables, "face-signals");
    add_built_in(tables, library);
    return g_steal_pointer(&tables);
}

void ab_tables_free(AbTables *tables) {
    if (tables) {
        g_ptr_array_unref(tables->rows);
        g_ptr_array_unref(tables->documents);
        g_ptr_array_unref(tables->warnings);
        g_free(tables);
    }
}

const xmlNode *ab_tables_next(const AbTables *tables, const char *kind, guint *position) {
    while (*position < tables->rows->len) {
        const xmlNode *row = tables->rows->pdata[(*position)++];
        if (ab_xml_is(row, kind)) {
            return row;
        }
    }
    return NULL;
}

static void warn_missing(const AbTables *tables, const xmlNode *row, const char *name,
                         int (*find)(const AbRig *rig, const char *name, GError **error)) {
    g_autoptr(GError) error = NULL;
    if (!g_ptr_array_find(tables->documents, row->doc, NULL) ||
        find(tables->rig, name, &error) >= 0) {
        return;
    }
    ab_xml_locate_error(&error, row);
    if (!g_ptr_array_find_with_equal_func(tables->warnings, error->message, g_str_equal, NULL)) {
        g_ptr_array_add(tables->warnings, g_strdup(error->message));
    }
}

int ab_tables_joint(const AbTables *tables, const xmlNode *row, const char *attribute) {
    const char *name = ab_xml_text(row, attribute, NULL);
    int joint = name ? ab_lookup_joint(tables->lookup, name) : -1;
    if (name && joint < 0) {
        warn_missing(tables, row, name, ab_rig_find_joint);
    }
    return joint;
}

const AbExpression *ab_tables_shape(const AbTables *tables, const xmlNode *row,
                                    const char *attribute) {
    const char *name = ab_xml_text(row, attribute, "");
    const AbExpression *shape = ab_lookup_shape(tables->lookup, name);
    if (!shape) {
        warn_missing(tables, row, name, ab_rig_find_shape);
    }
    return shape;
}

void ab_tables_read_faps(const AbTables *tables, const char *attribute, float fallback,
                         float *values) {
    for (int fap = 0; fap < AB_FAP_COUNT; fap++) {
        values[fap] = fallback;
    }
    for (guint i = tables->rows->len; i-- > 0;) {
        const xmlNode *row = tables->rows->pdata[i];
        if (ab_xml_is(row, "fap")) {
            float *value = &values[(int)ab_xml_number(row, "number", 0)];
            *value = (float)ab_xml_number(row, attribute, *value);
        }
    }
}

GStrv ab_row_words(const xmlNode *row, const char *attribute) {
    GStrv words = g_strsplit_set(ab_xml_text(row, attribute, ""), " \t\r\n", -1);
    char **end = words;
    for (char **word = words; *word; word++) {
        if (**word) {
            *end++ = *word;
        } else {
            g_free(*word);
        }
    }
    *end = NULL;
    return words;
}

AbVec3 ab_row_vector(const xmlNode *row, const char *attribute) {
    char *rest = NULL;
    float x = (float)g_ascii_strtod(ab_xml_text(row, attribute, ""), &rest);
    float y = (float)g_ascii_strtod(rest, &rest);
    return (AbVec3){x, y, (float)g_ascii_strtod(rest, NULL)};
}

AbVec3 ab_row_xyz(const xmlNode *row) {
    return (AbVec3){(float)ab_xml_number(row, "x", 0), (float)ab_xml_number(row, "y", 0),
                    (float)ab_xml_number(row, "z", 0)};
}
