/* The <cue> elements. */
#include <string.h>

#include "animblend/base/name_index.h"
#include "scene/cues.h"

static void clear_cue(gpointer cue) {
    ab_script_unref(((AbCue *)cue)->script);
}

/* Its text, with the line breaks of its comments so that lines keep their numbers. */
static char *read_lines(const xmlNode *element) {
    GString *text = g_string_new(NULL);
    for (const xmlNode *child = element->children; child; child = child->next) {
        gboolean is_text = child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE;
        for (const xmlChar *next = child->content; next && *next; next++) {
            if (is_text || *next == '\n') {
                g_string_append_c(text, (char)*next);
            }
        }
    }
    return g_string_free(text, FALSE);
}

static AbScript *read_script(const AbConfig *config, const xmlNode *element, GError **error) {
    g_autofree char *path = ab_config_path(config, element, "file");
    g_autofree char *text = read_lines(element);
    if (!path) {
        const AbScriptPlace place = {element->doc->name, (int)xmlGetLineNo(element),
                                     config->folder};
        return ab_script_parse(text, &place, error);
    }
    if (ab_xml_flag(element, "copy", FALSE)) {
        g_autofree char *folder = g_path_get_dirname(path);
        return ab_script_parse(text, &(AbScriptPlace){path, 1, folder}, error);
    }
    if (*g_strstrip(text)) {
        ab_xml_set_error(error, element, "a cue has a file or lines of its own, not both");
        return NULL;
    }
    AbScript *script = ab_script_load(path, error);
    if (!script) {
        ab_xml_locate_error(error, element);
    }
    return script;
}

static gboolean take_once(AbNameIndex *taken, const xmlNode *element, const char *attribute,
                          GError **error) {
    const char *value = ab_xml_text(element, attribute, NULL);
    if (value && ab_name_index_find(taken, value) >= 0) {
        return ab_xml_fail(error, element, "a second cue with the %s \"%s\"", attribute, value);
    }
    if (value) {
        ab_name_index_set(taken, value, 0);
    }
    return TRUE;
}

GArray *ab_cues_read(const AbConfig *config, GError **error) {
    g_autoptr(GArray) cues = g_array_new(FALSE, FALSE, sizeof(AbCue));
    g_array_set_clear_func(cues, clear_cue);
    g_autoptr(AbNameIndex) names = ab_name_index_new();
    g_autoptr(AbNameIndex) keys = ab_name_index_new();
    AB_XML_FOR_EACH (element, config->root) {
        if (!ab_xml_is(element, "cue")) {
            continue;
        }
        gboolean is_distinct =
            take_once(names, element, "name", error) && take_once(keys, element, "key", error);
        const AbCue cue = {ab_xml_text(element, "name", ""), ab_xml_text(element, "key", NULL),
                           is_distinct ? read_script(config, element, error) : NULL};
        if (!cue.script) {
            return NULL;
        }
        g_array_append_val(cues, cue);
    }
    return g_steal_pointer(&cues);
}

static void copy_lines(xmlNode *element, const AbScript *script) {
    g_autofree char *text = g_strdup(script->text);
    for (char *next = text; *next; next++) {
        if (g_ascii_iscntrl(*next) && !strchr("\t\r\n", *next)) { /* XML cannot hold it */
            *next = ' ';
        }
    }
    xmlNodeSetContent(element, NULL);
    xmlNodeAddContent(element, (const xmlChar *)text);
    xmlSetProp(element, (const xmlChar *)"copy", (const xmlChar *)"on");
}

void ab_blueprint_copy_cues(const AbBlueprint *blueprint, xmlDoc *document) {
    const GArray *cues = ab_blueprint_cues(blueprint);
    guint index = 0;
    AB_XML_FOR_EACH (element, xmlDocGetRootElement(document)) {
        if (ab_xml_is(element, "cue")) {
            g_assert(index < cues->len);
            const AbCue *cue = &g_array_index(cues, AbCue, index++);
            if (ab_xml_text(element, "file", NULL)) {
                copy_lines(element, cue->script);
            }
        }
    }
}
