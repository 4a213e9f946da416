#include "face/vocabulary.h"

#include <string.h>

#include "animblend/base/file.h"
#include "animblend/base/limits.h"

/* In order of precedence. */
static const char *const TABLES[] = {"unified", "arkit", "sranipal"};

static const xmlNode *load_table(const char *name) {
    g_autofree char *path = g_strdup_printf("config/tables/face/%s.xml", name);
    g_autoptr(GBytes) bytes = ab_resource_load(path);
    xmlDoc *document = ab_xml_parse(bytes, path, NULL);
    g_assert(document);
    return xmlDocGetRootElement(document);
}

static gboolean for_each_name(const xmlNode *row, const char *attribute, float from, float to,
                              AbRampFunc add, gpointer data) {
    g_auto(GStrv) names = g_strsplit_set(ab_xml_text(row, attribute, ""), " ,\t\r\n", -1);
    for (char **name = names; *name; name++) {
        if (**name && !add(*name, from, to, data)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ab_parameter_has_ramps(const xmlNode *row) {
    return ab_xml_text(row, "positive", NULL) || ab_xml_text(row, "negative", NULL) ||
           ab_xml_child(row, "ramp");
}

gboolean ab_parameter_for_each_ramp(const xmlNode *row, AbRampFunc add, gpointer data) {
    AB_XML_FOR_EACH (ramp, row) {
        if (!for_each_name(ramp, "drives", (float)ab_xml_number(ramp, "from", 0),
                           (float)ab_xml_number(ramp, "to", 1), add, data)) {
            return FALSE;
        }
    }
    return for_each_name(row, "positive", 0, 1, add, data) &&
           for_each_name(row, "negative", 0, -1, add, data);
}

typedef struct {
    GPtrArray *value_names;
    GArray *ramps;
} RampList;

static gboolean add_ramp(const char *name, float from, float to, gpointer data) {
    RampList *list = data;
    guint value = 0;
    gboolean found = g_ptr_array_find_with_equal_func(list->value_names, name, g_str_equal, &value);
    g_assert(found);
    AbRamp ramp = {(int)value, from, to};
    g_array_append_val(list->ramps, ramp);
    return TRUE;
}

static void add_name(AbVocabulary *vocabulary, char *name, AbKnownParameter *parameter) {
    ab_name_index_set(vocabulary->parameter_indices, name, (int)vocabulary->parameters->len);
    g_ptr_array_add(vocabulary->parameter_names, name);
    g_ptr_array_add(vocabulary->parameters, parameter);
}

static void add_row(AbVocabulary *vocabulary, const xmlNode *row, int precedence) {
    if (ab_xml_is(row, "value")) {
        const char *text = ab_xml_text(row, "otherwise", NULL);
        AbFormula *formula = text ? ab_formula_parse(text, vocabulary->value_names, NULL) : NULL;
        g_assert(formula || !text);
        g_ptr_array_add(vocabulary->conversions, formula);
        return;
    }
    AbKnownParameter *parameter = g_new(AbKnownParameter, 1);
    *parameter = (AbKnownParameter){row, precedence, g_array_new(FALSE, FALSE, sizeof(AbRamp))};
    ab_parameter_for_each_ramp(row, add_ramp,
                               &(RampList){vocabulary->value_names, parameter->ramps});
    g_auto(GStrv) names = g_strsplit(ab_xml_text(row, "name", ""), "|", -1);
    for (char **name = names; *name; name++) {
        add_name(vocabulary, g_strdup(*name), parameter);
    }
}

static void read_vocabulary(AbVocabulary *vocabulary) {
    *vocabulary = (AbVocabulary){g_ptr_array_new(), g_ptr_array_new(),   g_ptr_array_new(),
                                 g_ptr_array_new(), ab_name_index_new(), load_table("shapes")};
    const xmlNode *tables[G_N_ELEMENTS(TABLES)];
    for (guint i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        tables[i] = load_table(TABLES[i]);
        AB_XML_FOR_EACH (row, tables[i]) {
            if (ab_xml_is(row, "value")) {
                g_ptr_array_add(vocabulary->value_names, (gpointer)ab_xml_text(row, "name", ""));
            }
        }
    }
    for (guint i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        AB_XML_FOR_EACH (row, tables[i]) {
            add_row(vocabulary, row, (int)i);
        }
    }
}

const AbVocabulary *ab_vocabulary(void) {
    static AbVocabulary vocabulary;
    static gsize started;
    if (g_once_init_enter(&started)) {
        read_vocabulary(&vocabulary);
        g_once_init_leave(&started, 1);
    }
    return &vocabulary;
}

const AbKnownParameter *ab_vocabulary_parameter(const AbVocabulary *vocabulary, const char *name) {
    int index = ab_name_index_find(vocabulary->parameter_indices, name);
    return index < 0 ? NULL : vocabulary->parameters->pdata[index];
}

static gboolean follows_version(const char *path, const char *slash) {
    const char *c = slash;
    while (c > path && g_ascii_isdigit(c[-1])) {
        c--;
    }
    return c < slash && c > path && c[-1] == 'v';
}

int ab_parameter_match(const AbNameIndex *names, const char *path, const char **name) {
    enum {
        LONGEST_KEY = AB_MAX_NAME_BYTES + sizeof "Negative"
    };
    *name = path;
    int found = ab_name_index_find(names, path);
    gsize length = found >= 0 ? 0 : strlen(path);
    const char *slash = path + (length > LONGEST_KEY ? length - LONGEST_KEY : 0);
    for (; found < 0 && (slash = strchr(slash, '/')); slash++) {
        *name = slash + 1;
        found = follows_version(path, slash) ? -1 : ab_name_index_find(names, *name);
    }
    return found;
}
