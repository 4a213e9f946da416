#include "animblend/net/recorded_scene.h"

#include <string.h>

#include "animblend/base/json.h"
#include "animblend/import/json.h"
#include "animblend/scene/config_files.h"

void ab_recorded_scene_write(JsonBuilder *json, const char *member, const AbBlueprint *blueprint,
                             const AbConfig *standing) {
    g_autoptr(xmlDoc) document = xmlCopyDoc(standing->document, TRUE);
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

static GStrv read_names(JsonNode *array) {
    int count = ab_json_length(array);
    GStrv names = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++) {
        names[i] = g_strdup(ab_json_text(ab_json_at(array, i), ""));
    }
    return names;
}

AbRecordedScene *ab_recorded_scene_read(JsonNode *root, const char *member) {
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
        g_strfreev(scene->names);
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
