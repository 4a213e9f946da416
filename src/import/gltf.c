/* glTF 2.0: the order of reading, and meshes, of which only the morph names matter. */
#include "import/gltf.h"

#include "animblend/base/error.h"
#include "animblend/base/names.h"

/* Exporters keep the names on the mesh or on any of its primitives. */
static JsonNode *find_target_names(JsonNode *mesh) {
    JsonNode *primitives = ab_json_get(mesh, "primitives");
    JsonNode *names = ab_json_get(mesh, "extras", "targetNames");
    for (int i = 0; ab_json_length(names) == 0 && i < ab_json_length(primitives); i++) {
        names = ab_json_get(ab_json_at(primitives, i), "extras", "targetNames");
    }
    return names;
}

/* FBX2glTF names only the accessors. */
static const char *name_of_accessor(const AbGltfFile *file, JsonNode *target) {
    JsonNode *accessor = ab_gltf_item(file, "accessors", ab_json_get(target, "POSITION"), NULL);
    return ab_json_text(ab_json_get(accessor, "name"), "");
}

GPtrArray *ab_gltf_morph_names(const AbGltfFile *file, int mesh) {
    JsonNode *json = ab_json_at(ab_json_get(file->root, "meshes"), mesh);
    JsonNode *targets = ab_json_get(ab_json_at(ab_json_get(json, "primitives"), 0), "targets");
    JsonNode *given = find_target_names(json);
    g_autofree char *numbered = g_strdup_printf("mesh%d", mesh);
    const char *mesh_name = ab_json_text(ab_json_get(json, "name"), "");
    g_autoptr(GHashTable) taken = ab_name_set_new();
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < ab_json_length(targets); i++) {
        g_autofree char *fallback =
            g_strdup_printf("%.200s.%d", *mesh_name ? mesh_name : numbered, i);
        const char *name =
            ab_json_text(ab_json_at(given, i), name_of_accessor(file, ab_json_at(targets, i)));
        g_ptr_array_add(names, ab_name_make_unique(taken, *name ? name : fallback));
    }
    return names;
}

const GArray *ab_gltf_node_shapes(const AbGltf *gltf, int node) {
    gint64 mesh = ab_json_size(ab_json_get(ab_json_at(gltf->nodes, node), "mesh"), -1);
    return mesh < 0 ? NULL : g_ptr_array_index(gltf->mesh_shapes, mesh);
}

gboolean ab_gltf_is_absent(JsonNode *reference) {
    return ab_json_number(reference, -1) == -1;
}

static gboolean check_accessor(const AbGltfFile *file, JsonNode *reference, GError **error) {
    return ab_gltf_is_absent(reference) || ab_gltf_item(file, "accessors", reference, error);
}

static gboolean check_attributes(const AbGltfFile *file, JsonNode *attributes, GError **error) {
    g_autoptr(GList) names = ab_json_names(attributes);
    for (const GList *name = names; name; name = name->next) {
        if (!check_accessor(file, ab_json_get(attributes, name->data), error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean check_primitive(const AbGltfFile *file, JsonNode *primitive, GError **error) {
    JsonNode *targets = ab_json_get(primitive, "targets");
    gboolean ok = check_accessor(file, ab_json_get(primitive, "indices"), error) &&
                  check_attributes(file, ab_json_get(primitive, "attributes"), error);
    for (int i = 0; ok && i < ab_json_length(targets); i++) {
        ok = check_attributes(file, ab_json_at(targets, i), error);
    }
    return ok;
}

static gboolean check_primitives(const AbGltfFile *file, JsonNode *mesh, GError **error) {
    JsonNode *primitives = ab_json_get(mesh, "primitives");
    for (int i = 0; i < ab_json_length(primitives); i++) {
        if (!check_primitive(file, ab_json_at(primitives, i), error)) {
            return FALSE;
        }
    }
    return TRUE;
}

/* The first node to show a mesh gives its shapes their rest weights. */
static gboolean read_mesh(AbGltf *gltf, JsonNode *node, GError **error) {
    int index = ab_gltf_index(gltf->file, "meshes", ab_json_get(node, "mesh"), error);
    if (index < 0 || g_ptr_array_index(gltf->mesh_shapes, index)) {
        return index >= 0;
    }
    JsonNode *mesh = ab_json_at(ab_json_get(gltf->file->root, "meshes"), index);
    JsonNode *weights = ab_json_get(ab_json_get(node, "weights") ? node : mesh, "weights");
    g_autoptr(GPtrArray) names = ab_gltf_morph_names(gltf->file, index);
    GArray *shapes = g_array_new(FALSE, FALSE, sizeof(int));
    g_ptr_array_index(gltf->mesh_shapes, index) = shapes;
    for (guint i = 0; i < names->len; i++) {
        float rest = (float)ab_json_number(ab_json_at(weights, (int)i), 0);
        int shape = ab_draft_add_shape(gltf->draft, g_ptr_array_index(names, i), rest, error);
        if (shape < 0) {
            return FALSE;
        }
        g_array_append_val(shapes, shape);
    }
    return check_primitives(gltf->file, mesh, error);
}

static gboolean read_meshes(AbGltf *gltf, GError **error) {
    for (int i = 0; i < gltf->node_count; i++) {
        JsonNode *node = ab_json_at(gltf->nodes, i);
        JsonNode *skin = ab_json_get(node, "skin");
        if ((skin && !ab_gltf_item(gltf->file, "skins", skin, error)) ||
            (ab_json_get(node, "mesh") && !read_mesh(gltf, node, error))) {
            g_prefix_error(error, "node %d: ", i);
            return FALSE;
        }
    }
    return TRUE;
}

static void free_shapes(gpointer shapes) {
    if (shapes) {
        g_array_unref(shapes);
    }
}

gboolean ab_read_gltf(AbDraft *draft, GBytes *bytes, const char *path, GError **error) {
    g_autoptr(AbGltfFile) file = ab_gltf_file_open(bytes, path, error);
    if (!file) {
        return FALSE;
    }
    JsonNode *nodes = ab_json_get(file->root, "nodes");
    g_autofree int *node_joints = g_new(int, ab_json_length(nodes));
    g_autoptr(GPtrArray) mesh_shapes = g_ptr_array_new_with_free_func(free_shapes);
    g_ptr_array_set_size(mesh_shapes, ab_json_length(ab_json_get(file->root, "meshes")));
    AbGltf gltf = {draft, file, nodes, ab_json_length(nodes), node_joints, mesh_shapes};

    draft->declares_roles = ab_vrm_extension(file) != NULL;
    return ab_gltf_check_accessors(file, error) && ab_gltf_read_nodes(&gltf, error) &&
           read_meshes(&gltf, error) && ab_vrm_read(&gltf, error) &&
           ab_gltf_read_animations(&gltf, error);
}
