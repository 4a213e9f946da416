#include "animblend/net/recorded_scene.h"

#include <string.h>

#include "animblend/base/json.h"
#include "animblend/import/json.h"
#include "animblend/scene/config_files.h"
#include "animblend/scene/cue.h"

void ab_recorded_scene_write(JsonBuilder *json, const char *member, const AbBlueprint *blueprint,
                             const AbConfig *standing) {
    g_autoptr(xmlDoc) document = xmlCopyDoc(standing->document, TRUE);
    xmlUnsetProp(xmlDocGetRootElement(document), (const xmlChar *)"base"); /* "folder" has it */
    ab_blueprint_copy_cues(blueprint, document);
    g_autofree char *text = ab_config_document_text(document);
    g_autofree char *folder = g_filename_display_name(standing->folder);
    g_autofree char *checksum = ab_config_checksum(ab_blueprint_config(blueprint));
    ab_json_add_string(json, member, text);
    ab_json_add_string(json, "folder", folder);
    ab_json_add_string(json, "checksum", checksum);
    ab_json_begin_array(json, "characters");
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        json_builder_add_string_value(json, ab_blueprint_character(blueprint, i)->name);
    }
    json_builder_end_array(json);
}

static GPtrArray *read_names(JsonNode *array) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < ab_json_length(array); i++) {
        g_ptr_array_add(names, g_strdup(ab_json_text(ab_json_at(array, i), "")));
    }
    return names;
}

AbRecordedScene *ab_recorded_scene_read(const AbRecord *record, const char *member) {
    g_autoptr(JsonNode) root =
        record->channel == AB_RECORD_JSON ? ab_record_json(record, NULL) : NULL;
    const char *text = ab_json_text(ab_json_get(root, member), NULL);
    if (!text) {
        return NULL;
    }
    JsonNode *names = ab_json_get(root, "characters");
    AbRecordedScene *scene = g_new(AbRecordedScene, 1);
    *scene = (AbRecordedScene){
        .text = g_strdup(text),
        .folder = g_strdup(ab_json_text(ab_json_get(root, "folder"), ".")),
        .checksum = g_strdup(ab_json_text(ab_json_get(root, "checksum"), NULL)),
        .names = names ? read_names(names) : NULL,
    };
    return scene;
}

void ab_recorded_scene_free(AbRecordedScene *scene) {
    if (scene) {
        g_free(scene->text);
        g_free(scene->folder);
        g_free(scene->checksum);
        g_clear_pointer(&scene->names, g_ptr_array_unref);
        g_free(scene);
    }
}

AbConfig *ab_recorded_scene_parse(const AbRecordedScene *scene, const char *folder,
                                  GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(scene->text, strlen(scene->text));
    g_autofree char *path = g_build_filename(folder, "(recorded configuration)", NULL);
    AbConfig *config = ab_config_parse(bytes, path, error);
    AB_XML_FOR_EACH (character, config ? config->root : NULL) {
        for (xmlNode *voice = NULL; (voice = ab_xml_child(character, "voice"));) {
            xmlUnlinkNode(voice);
            xmlFreeNode(voice);
        }
    }
    return config;
}
