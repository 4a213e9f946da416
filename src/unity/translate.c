/* A controller as a whole: what overrides it, its parameters and its layers. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/base/names.h"
#include "animblend/unity/mask.h"
#include "unity/translation.h"

#define ADDITIVE 1

enum {
    TYPE_FLOAT = 1,
    TYPE_INT = 3,
    TYPE_BOOL = 4,
    TYPE_TRIGGER = 9,
};

/* The layers that a character with a controller gets besides. */
static const char *const OWN_LAYERS[] = {"greta", "action", "tracking"};

/* Outer overrides win. Unity keys all of them by the innermost controller's clips. */
static void note_overrides(AbTranslation *translation, const AbUnityObject *object) {
    AB_YAML_FOR_EACH (pair, object->fields, "m_Clips") {
        AbUnityOverride override = {object, ab_yaml_get(pair, "m_OverrideClip")};
        g_autofree char *key = ab_unity_reference_key(object, ab_yaml_get(pair, "m_OriginalClip"));
        if (!ab_unity_is_null(override.clip) &&
            !g_hash_table_contains(translation->overrides, key)) {
            g_hash_table_insert(translation->overrides, g_steal_pointer(&key),
                                g_memdup2(&override, sizeof override));
        }
    }
}

/* Its states and transitions have other fields, and would read as empty. */
static gboolean is_from_unity_4(const AbYaml *controller) {
    return ab_yaml_get(controller, "m_Layers") ||
           ab_yaml_get(ab_yaml_first(controller, "m_AnimatorLayers"),
                       "m_StateMachineMotionSetIndex");
}

static const AbUnityObject *find_controller(AbTranslation *translation, const char *path,
                                            GError **error) {
    const AbUnityAsset *asset = ab_unity_project_asset(translation->project, path, error);
    if (!asset) {
        return NULL;
    }
    const AbUnityObject *object = ab_unity_asset_first(asset, AB_UNITY_OVERRIDE);
    object = object ? object : ab_unity_asset_first(asset, AB_UNITY_CONTROLLER);
    for (int depth = 0; object && object->class_id == AB_UNITY_OVERRIDE; depth++) {
        const AbYaml *base = ab_yaml_get(object->fields, "m_Controller");
        if (depth == AB_MAX_DEPTH || ab_unity_is_null(base)) {
            ab_error_set(error, AB_ERROR_INVALID, "%s: %s", path,
                         depth == AB_MAX_DEPTH
                             ? "it overrides itself, directly or through others"
                             : "it overrides no controller; give it one in Unity's inspector");
            return NULL;
        }
        note_overrides(translation, object);
        object = ab_unity_project_follow(translation->project, object, base, error);
        if (!object) {
            g_prefix_error(error, "%s: the controller that it overrides: ", path);
            return NULL;
        }
    }
    if (!object || object->class_id != AB_UNITY_CONTROLLER) {
        ab_error_set(error, AB_ERROR_INVALID, "%s: it holds no animator controller", path);
        return NULL;
    }
    if (is_from_unity_4(object->fields)) {
        ab_error_set(error, AB_ERROR_UNSUPPORTED,
                     "%s: it is from Unity 4; open it in a later Unity, change anything, and save",
                     object->asset->path);
        return NULL;
    }
    return object;
}

static void add_parameters(AbTranslation *translation) {
    gboolean has_speed = FALSE;
    AB_YAML_FOR_EACH (fields, translation->controller->fields, "m_AnimatorParameters") {
        const char *name = ab_yaml_text(fields, "m_Name");
        gint64 type = ab_yaml_integer(fields, "m_Type", TYPE_FLOAT);
        if (!*name || !g_hash_table_add(translation->parameters, (char *)name)) {
            continue;
        }
        xmlNode *element = ab_translation_add(translation, translation->root, "parameter", name);
        const char *key = type == TYPE_FLOAT ? "m_DefaultFloat"
                          : type == TYPE_INT ? "m_DefaultInt"
                                             : "m_DefaultBool";
        ab_set_number(element, "value", ab_yaml_number(fields, key, 0));
        ab_set_text(element, "trigger", type == TYPE_TRIGGER ? "on" : NULL);
        if (!has_speed && type == TYPE_FLOAT && g_ascii_strcasecmp(name, "speed") == 0) {
            has_speed = TRUE;
            ab_set_text(element, "walk", "on");
        }
    }
}

/* Unity's masks leave blendshapes alone. */
static void add_mask(AbTranslation *translation, xmlNode *layer, const AbYaml *reference) {
    if (ab_unity_is_null(reference)) {
        return;
    }
    const char *layer_name = ab_xml_text(layer, "name", "");
    g_autoptr(GError) cause = NULL;
    const char *path =
        ab_unity_project_path(translation->project, translation->controller, reference, &cause);
    g_autoptr(AbUnityMask) mask = path ? ab_unity_mask_load(path, &cause) : NULL;
    if (!mask) {
        ab_translation_warn(translation,
                            "the mask of the layer \"%s\" is left out, so it may move the whole "
                            "body: %s",
                            layer_name, cause->message);
        return;
    }
    g_autofree char *name = g_strconcat(layer_name, " mask", NULL);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    xmlNode *element = ab_translation_add(translation, translation->root, "mask", name);
    ab_set_text(element, "file", whole);
    ab_translation_add(translation, element, "shape", "*");
    ab_set_text(layer, "mask", name);
}

/* A layer of the controller, with the name that it has here. */
typedef struct {
    const AbYaml *fields;
    char *name;
} Layer;

static void add_machine(AbTranslation *translation, xmlNode *element, const Layer *layer,
                        const Layer *leader) {
    const AbYaml *reference = ab_yaml_get((leader ? leader : layer)->fields, "m_StateMachine");
    xmlNode *machine = ab_translation_add(translation, translation->root, "machine", layer->name);
    ab_set_text(machine, "follows", leader ? leader->name : NULL);
    ab_translate_machine(
        translation,
        ab_translation_follow(translation, translation->controller, reference, AB_UNITY_MACHINE),
        leader ? layer->fields : NULL, machine);
    if (ab_xml_child(machine, "state")) {
        ab_set_text(element, "machine", layer->name);
    } else {
        xmlUnlinkNode(machine);
        xmlFreeNode(machine);
    }
}

static void add_layer(AbTranslation *translation, const Layer *layers, int count, int index) {
    const Layer *layer = &layers[index];
    const AbYaml *fields = layer->fields;
    xmlNode *element = ab_translation_add(translation, translation->root, "layer", layer->name);
    ab_set_number(element, "weight",
                  index == 0 ? 1 : ab_clamp(ab_yaml_number(fields, "m_DefaultWeight", 0), 0, 1));
    gboolean is_additive = index > 0 && ab_yaml_integer(fields, "m_BlendingMode", 0) == ADDITIVE;
    ab_set_text(element, "blend", is_additive ? "additive" : NULL);
    ab_set_text(element, "root-motion", "off");
    add_mask(translation, element, ab_yaml_get(fields, "m_Mask"));
    gint64 leader = ab_yaml_integer(fields, "m_SyncedLayerIndex", -1);
    if (leader >= count ||
        (leader >= 0 && ab_yaml_integer(layers[leader].fields, "m_SyncedLayerIndex", -1) >= 0)) {
        ab_translation_warn(translation,
                            "the layer \"%s\" stays empty: it is synced to no layer with states",
                            layer->name);
        return;
    }
    add_machine(translation, element, layer, leader < 0 ? NULL : &layers[leader]);
    if (leader >= 0 && ab_yaml_flag(fields, "m_SyncedLayerAffectsTiming")) {
        ab_translation_warn(translation,
                            "the Timing option of the layer \"%s\" is left out: it keeps the time "
                            "of \"%s\"",
                            layer->name, layers[leader].name);
    }
    if (ab_yaml_flag(fields, "m_IKPass")) {
        ab_translation_warn(translation,
                            "the IK pass of the layer \"%s\" is left out: it calls scripts",
                            layer->name);
    }
}

static void add_layers(AbTranslation *translation) {
    Layer layers[AB_MAX_LAYERS - G_N_ELEMENTS(OWN_LAYERS)];
    int count = 0;
    g_autoptr(GHashTable) names = ab_name_set_new();
    for (guint i = 0; i < G_N_ELEMENTS(OWN_LAYERS); i++) {
        g_free(ab_name_make_unique(names, OWN_LAYERS[i]));
    }
    AB_YAML_FOR_EACH (fields, translation->controller->fields, "m_AnimatorLayers") {
        if (count == G_N_ELEMENTS(layers)) {
            ab_translation_fail(translation, AB_ERROR_LIMIT,
                                "it has more than the limit of %d layers; delete those that the "
                                "character does not need from a copy",
                                count);
            break;
        }
        layers[count++] =
            (Layer){fields, ab_unity_name(names, ab_yaml_text(fields, "m_Name"), "layer")};
    }
    if (count == 0) {
        ab_translation_warn(translation, "it has no layers, so it plays nothing");
    }
    for (int i = 0; i < count && !translation->failure; i++) {
        add_layer(translation, layers, count, i);
    }
    while (count > 0) {
        g_free(layers[--count].name);
    }
}

xmlDoc *ab_unity_translate(const char *path, const AbUnityHost *host, GError **error) {
    g_autoptr(AbUnityProject) project = ab_unity_project_new(path);
    g_autoptr(GHashTable) parameters = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) overrides =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) trees = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) mirrored_trees = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) open_trees = g_ptr_array_new();
    AbTranslation translation = {.host = host,
                                 .project = project,
                                 .parameters = parameters,
                                 .overrides = overrides,
                                 .trees = {trees, mirrored_trees},
                                 .open_trees = open_trees};
    translation.controller = find_controller(&translation, path, error);
    if (!translation.controller) {
        return NULL;
    }
    g_autoptr(xmlDoc) document = xmlNewDoc((const xmlChar *)"1.0");
    translation.root = xmlNewDocNode(document, NULL, (const xmlChar *)"character", NULL);
    xmlDocSetRootElement(document, translation.root);
    add_parameters(&translation);
    add_layers(&translation);
    if (translation.failure) {
        g_propagate_error(error, translation.failure);
        return NULL;
    }
    return g_steal_pointer(&document);
}
