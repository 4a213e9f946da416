/* The humanoid, expressions and gaze of VRM 0.x and 1.0, under their 1.0 names. */
#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "import/gltf.h"

typedef struct {
    const char *old, *current;
} Renaming;

static const char *rename_from_0x(const Renaming *renamings, const char *name) {
    for (; renamings->old; renamings++) {
        if (g_ascii_strcasecmp(name, renamings->old) == 0) {
            return renamings->current;
        }
    }
    return NULL;
}

JsonNode *ab_vrm_extension(const AbGltfFile *file) {
    static const char *const NAMES[] = {"VRMC_vrm", "VRMC_vrm_animation", "VRM"};
    JsonNode *extension = NULL;
    for (guint i = 0; !extension && i < G_N_ELEMENTS(NAMES); i++) {
        extension = ab_json_get(file->root, "extensions", NAMES[i]);
    }
    return extension;
}

static gboolean read_bone(AbGltf *gltf, const char *name, JsonNode *bone, GError **error) {
    AbRig *rig = gltf->draft->model->rig;
    AbRole role = ab_role_from_name(name, NULL);
    if (role == AB_ROLE_NONE || ab_gltf_is_absent(ab_json_get(bone, "node"))) {
        return TRUE;
    }
    int node = ab_gltf_index(gltf->file, "nodes", ab_json_get(bone, "node"), error);
    if (node < 0) {
        g_prefix_error(error, "the VRM bone %s: ", name);
        return FALSE;
    }
    int joint = gltf->node_joints[node];
    if (joint < 0 || rig->joints[joint].role != AB_ROLE_NONE || rig->role_joints[role] >= 0) {
        return ab_fail(error, AB_ERROR_INVALID, "the VRM bone %s needs one node of its own", name);
    }
    rig->joints[joint].role = role;
    rig->role_joints[role] = joint;
    return TRUE;
}

/* The table is an array in 0.x and an object in 1.0. */
static gboolean read_humanoid(AbGltf *gltf, JsonNode *bones, GError **error) {
    static const Renaming THUMBS[] = {{"leftThumbProximal", "leftThumbMetacarpal"},
                                      {"leftThumbIntermediate", "leftThumbProximal"},
                                      {"rightThumbProximal", "rightThumbMetacarpal"},
                                      {"rightThumbIntermediate", "rightThumbProximal"},
                                      {NULL, NULL}};
    gboolean ok = TRUE;
    for (int i = 0; ok && i < ab_json_length(bones); i++) {
        const char *name = ab_json_text(ab_json_get(ab_json_at(bones, i), "bone"), "");
        const char *renamed = rename_from_0x(THUMBS, name);
        ok = read_bone(gltf, renamed ? renamed : name, ab_json_at(bones, i), error);
    }
    g_autoptr(GList) names = ab_json_names(bones);
    for (const GList *name = names; ok && name; name = name->next) {
        ok = read_bone(gltf, name->data, ab_json_get(bones, name->data), error);
    }
    return ok;
}

/* A binding points to a mesh and weighs to 100 in 0.x, and to a node and to 1 in 1.0. */
static gboolean read_binding(AbGltf *gltf, JsonNode *bind, gboolean is_0x, GArray *bindings,
                             GError **error) {
    JsonNode *owner = ab_json_get(bind, is_0x ? "mesh" : "node");
    if (ab_gltf_is_absent(owner) || ab_gltf_is_absent(ab_json_get(bind, "index"))) {
        return TRUE;
    }
    int index = ab_gltf_index(gltf->file, is_0x ? "meshes" : "nodes", owner, error);
    if (index < 0) {
        return FALSE;
    }
    const GArray *shapes =
        is_0x ? g_ptr_array_index(gltf->mesh_shapes, index) : ab_gltf_node_shapes(gltf, index);
    gint64 target = ab_json_size(ab_json_get(bind, "index"), -1);
    double weight = ab_json_number(ab_json_get(bind, "weight"), 0) / (is_0x ? 100 : 1);
    if (!shapes || target < 0 || target >= shapes->len || isnan(weight)) {
        return ab_fail(error, AB_ERROR_INVALID, "a morph target's index or weight is out of range");
    }
    AbShapeBinding binding = {g_array_index(shapes, int, target), (float)CLAMP(weight, 0, 1)};
    for (guint i = 0; i < bindings->len; i++) {
        if (g_array_index(bindings, AbShapeBinding, i).shape == binding.shape) {
            return TRUE; /* the same name on another mesh */
        }
    }
    g_array_append_val(bindings, binding);
    return TRUE;
}

static void read_overrides(JsonNode *json, AbExpression *expression) {
    static const char *const MEMBERS[] = {"overrideBlink", "overrideLookAt", "overrideMouth"};
    for (AbExpressionGroup group = 0; group < AB_EXPRESSION_GROUPS; group++) {
        const char *how = ab_json_text(ab_json_get(json, MEMBERS[group]), "");
        expression->overrides[group] =
            strcmp(how, "block") == 0
                ? AB_OVERRIDE_BLOCK
                : (strcmp(how, "blend") == 0 ? AB_OVERRIDE_BLEND : AB_OVERRIDE_NONE);
    }
}

static gboolean read_expression(AbGltf *gltf, const char *name, JsonNode *json, gboolean is_0x,
                                GError **error) {
    AbRig *rig = gltf->draft->model->rig;
    if (rig->expression_count == AB_MAX_SHAPES) {
        return ab_fail(error, AB_ERROR_LIMIT, "more than the limit of %d expressions",
                       AB_MAX_SHAPES);
    }
    JsonNode *binds = ab_json_get(json, is_0x ? "binds" : "morphTargetBinds");
    g_autoptr(GArray) bindings = g_array_new(FALSE, FALSE, sizeof(AbShapeBinding));
    for (int i = 0; i < ab_json_length(binds); i++) {
        if (!read_binding(gltf, ab_json_at(binds, i), is_0x, bindings, error)) {
            g_prefix_error(error, "the VRM expression \"%.200s\": ", name);
            return FALSE;
        }
    }
    if (ab_json_length(ab_json_get(json, "materialValues")) +
            ab_json_length(ab_json_get(json, "materialColorBinds")) +
            ab_json_length(ab_json_get(json, "textureTransformBinds")) >
        0) {
        ab_draft_warn(gltf->draft,
                      "the expression \"%.200s\" changes materials or textures, which are "
                      "not streamed; only its blendshapes will move",
                      name);
    }
    int index = ab_rig_add_expression(rig, name, ab_json_is_true(ab_json_get(json, "isBinary")),
                                      (const AbShapeBinding *)bindings->data, (int)bindings->len);
    read_overrides(json, &rig->expressions[index]);
    return TRUE;
}

static gboolean read_expressions_0x(AbGltf *gltf, JsonNode *groups, GError **error) {
    static const Renaming PRESETS[] = {{"joy", "happy"},
                                       {"angry", "angry"},
                                       {"sorrow", "sad"},
                                       {"fun", "relaxed"},
                                       {"surprised", "surprised"},
                                       {"neutral", "neutral"},
                                       {"a", "aa"},
                                       {"i", "ih"},
                                       {"u", "ou"},
                                       {"e", "ee"},
                                       {"o", "oh"},
                                       {"blink", "blink"},
                                       {"blink_l", "blinkLeft"},
                                       {"blink_r", "blinkRight"},
                                       {"lookup", "lookUp"},
                                       {"lookdown", "lookDown"},
                                       {"lookleft", "lookLeft"},
                                       {"lookright", "lookRight"},
                                       {NULL, NULL}};
    gboolean ok = TRUE;
    for (int i = 0; ok && i < ab_json_length(groups); i++) {
        JsonNode *group = ab_json_at(groups, i);
        const char *own = ab_json_text(ab_json_get(group, "name"), "");
        const char *preset =
            rename_from_0x(PRESETS, ab_json_text(ab_json_get(group, "presetName"), ""));
        /* 0.x has no preset for surprise, so exporters give it only a name. */
        if (!preset && g_ascii_strcasecmp(own, "surprised") == 0) {
            preset = "surprised";
        }
        ok = read_expression(gltf, preset ? preset : own, group, TRUE, error);
    }
    return ok;
}

static gboolean read_expressions(AbGltf *gltf, JsonNode *expressions, GError **error) {
    g_autoptr(GList) names = ab_json_names(expressions);
    for (const GList *name = names; name; name = name->next) {
        if (!read_expression(gltf, name->data, ab_json_get(expressions, name->data), FALSE,
                             error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static AbGazeRange read_range(JsonNode *look_at, const char *direction, gboolean is_0x,
                              gboolean by_expression) {
    g_autofree char *member = g_strconcat(is_0x ? "lookAt" : "rangeMap", direction, NULL);
    double input =
        ab_json_number(ab_json_get(look_at, member, is_0x ? "xRange" : "inputMaxValue"), 0);
    double output =
        ab_json_number(ab_json_get(look_at, member, is_0x ? "yRange" : "outputScale"), 0);
    if (!(input > 0 && output >= 0)) {
        return (AbGazeRange){0, 0};
    }
    return (AbGazeRange){(float)MIN(input, 180) * AB_DEGREE,
                         by_expression ? (float)MIN(output, 1)
                                       : (float)MIN(output, 180) * AB_DEGREE};
}

static AbGaze read_gaze(JsonNode *look_at, gboolean is_0x) {
    const char *type = ab_json_text(ab_json_get(look_at, is_0x ? "lookAtTypeName" : "type"), "");
    gboolean by_expression = strcmp(type, is_0x ? "BlendShape" : "expression") == 0;
    return (AbGaze){by_expression, read_range(look_at, "HorizontalInner", is_0x, by_expression),
                    read_range(look_at, "HorizontalOuter", is_0x, by_expression),
                    read_range(look_at, "VerticalDown", is_0x, by_expression),
                    read_range(look_at, "VerticalUp", is_0x, by_expression)};
}

gboolean ab_vrm_read(AbGltf *gltf, GError **error) {
    JsonNode *vrm = ab_vrm_extension(gltf->file);
    if (!read_humanoid(gltf, ab_json_get(vrm, "humanoid", "humanBones"), error)) {
        return FALSE;
    }
    JsonNode *extensions = ab_json_get(gltf->file->root, "extensions");
    if (vrm == ab_json_get(extensions, "VRMC_vrm_animation")) {
        return ab_vrma_add_targets(gltf, error);
    }
    gboolean is_0x = vrm == ab_json_get(extensions, "VRM");
    gltf->draft->model->rig->gaze =
        read_gaze(ab_json_get(vrm, is_0x ? "firstPerson" : "lookAt"), is_0x);
    return read_expressions_0x(gltf, ab_json_get(vrm, "blendShapeMaster", "blendShapeGroups"),
                               error) &&
           read_expressions(gltf, ab_json_get(vrm, "expressions", "preset"), error) &&
           read_expressions(gltf, ab_json_get(vrm, "expressions", "custom"), error);
}
