#include "animblend/scene/config_files.h"

#include "animblend/base/destination.h"
#include "animblend/scene/cue.h"

/* Any attribute may be a path, so that no module's files can be forgotten here. */
static gboolean names_file(const AbConfig *config, const xmlNode *element, const char *path) {
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        g_autofree char *named = ab_config_path(config, element, (const char *)attribute->name);
        if (ab_path_is_same_file(named, path)) {
            return TRUE;
        }
    }
    AB_XML_FOR_EACH (child, element) {
        if (names_file(config, child, path)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ab_blueprint_uses_file(const AbBlueprint *blueprint, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return FALSE;
    }
    const GArray *cues = ab_blueprint_cues(blueprint);
    for (guint i = 0; i < cues->len; i++) {
        if (ab_paths_have_file(g_array_index(cues, AbCue, i).script->files, path)) {
            return TRUE;
        }
    }
    const AbConfig *config = ab_blueprint_config(blueprint);
    return ab_path_is_same_file(config->document->name, path) ||
           names_file(config, config->root, path);
}

char *ab_config_document_text(xmlDoc *document) {
    xmlChar *dump = NULL;
    int size = 0;
    xmlDocDumpMemoryEnc(document, &dump, &size, "UTF-8");
    char *text = g_strdup((const char *)dump);
    xmlFree(dump);
    return text;
}

char *ab_config_checksum(const AbConfig *config) {
    g_autofree char *text = ab_config_document_text(config->document);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}
