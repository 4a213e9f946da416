/* The avatar in a GLB file: a glTF one made self-contained, or a skeleton with any meshes. */
#include "export/glb.h"

/* Where an old buffer's bytes are now. */
typedef struct {
    int buffer;
    gsize offset;
} Place;

/* For a buffer view, and for an extension of one that points to compressed bytes. */
static void repoint(JsonNode *user, const Place *places, guint place_count) {
    gint64 old = ab_json_size(ab_json_get(user, "buffer"), -1);
    if (old >= 0 && old < place_count) {
        gint64 offset =
            ab_json_size(ab_json_get(user, "byteOffset"), 0) + (gint64)places[old].offset;
        json_object_set_int_member(json_node_get_object(user), "buffer", places[old].buffer);
        json_object_set_int_member(json_node_get_object(user), "byteOffset", offset);
    }
}

static void take_in_buffers(AbGlb *glb, const AbGltfFile *file) {
    const GPtrArray *buffers = file->buffers;
    g_autofree Place *places = g_new0(Place, buffers->len + 1);
    JsonArray *kept = json_array_new();
    json_array_add_object_element(kept, json_object_new());
    for (guint i = 0; i < buffers->len; i++) {
        GBytes *bytes = g_ptr_array_index(buffers, i);
        if (bytes) {
            places[i].offset =
                ab_glb_add_bytes(glb, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        } else {
            places[i].buffer = (int)json_array_get_length(kept);
            json_array_add_element(
                kept, json_node_copy(ab_json_at(ab_json_get(file->root, "buffers"), (int)i)));
        }
    }
    json_object_set_array_member(glb->root, "buffers", kept);
    JsonNode *views = ab_json_get(file->root, "bufferViews");
    for (int i = 0; i < ab_json_length(views); i++) {
        JsonNode *extensions = ab_json_get(ab_json_at(views, i), "extensions");
        g_autoptr(GList) names = ab_json_names(extensions);
        for (const GList *name = names; name; name = name->next) {
            repoint(ab_json_get(extensions, name->data), places, buffers->len);
        }
        repoint(ab_json_at(views, i), places, buffers->len);
    }
}

const char *ab_guess_image_type(GBytes *image) {
    static const struct {
        const char *magic, *type;
    } TYPES[] = {{"\x89PNG", "image/png"},
                 {"\xFF\xD8", "image/jpeg"},
                 {"RIFF", "image/webp"},
                 {"\xABKTX", "image/ktx2"}};
    for (guint i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        gsize length = strlen(TYPES[i].magic);
        if (g_bytes_get_size(image) > length &&
            memcmp(g_bytes_get_data(image, NULL), TYPES[i].magic, length) == 0) {
            return TYPES[i].type;
        }
    }
    return NULL;
}

void ab_glb_set_image(AbGlb *glb, JsonObject *image, GBytes *bytes, const char *type) {
    json_object_remove_member(image, "uri");
    json_object_set_string_member(image, "mimeType", type);
    ab_glb_add_view(glb, image, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                    AB_GLB_OTHER);
}

/* Old exporters round a skin's weights so that they miss 1, which validators count as an error. */
static void normalise_weights(AbGlb *glb, const AbGltfFile *file, JsonNode *attributes) {
    JsonNode *accessor =
        ab_gltf_item(file, "accessors", ab_json_get(attributes, "WEIGHTS_0"), NULL);
    JsonNode *view = ab_gltf_item(file, "bufferViews", ab_json_get(accessor, "bufferView"), NULL);
    if (ab_json_get(attributes, "WEIGHTS_1") ||
        ab_json_size(ab_json_get(view, "buffer"), -1) != 0 ||
        ab_json_size(ab_json_get(accessor, "componentType"), -1) != AB_GLTF_FLOAT) {
        return;
    }
    float weights[4];
    gsize stride = MAX(ab_json_size(ab_json_get(view, "byteStride"), 0), (gint64)sizeof weights);
    gsize at = ab_json_size(ab_json_get(view, "byteOffset"), 0) +
               MAX(ab_json_size(ab_json_get(accessor, "byteOffset"), 0), 0);
    for (gint64 left = ab_json_size(ab_json_get(accessor, "count"), 0);
         left > 0 && at + sizeof weights <= glb->binary->len; left--, at += stride) {
        memcpy(weights, glb->binary->data + at, sizeof weights);
        double sum = (double)weights[0] + weights[1] + weights[2] + weights[3];
        for (guint i = 0; sum > 0 && i < G_N_ELEMENTS(weights); i++) {
            weights[i] = (float)(weights[i] / sum);
        }
        memcpy(glb->binary->data + at, weights, sizeof weights);
    }
    json_object_remove_member(json_node_get_object(accessor), "min");
    json_object_remove_member(json_node_get_object(accessor), "max");
}

static void normalise_skins(AbGlb *glb, const AbGltfFile *file) {
    JsonNode *meshes = ab_json_get(file->root, "meshes");
    for (int mesh = 0; mesh < ab_json_length(meshes); mesh++) {
        JsonNode *primitives = ab_json_get(ab_json_at(meshes, mesh), "primitives");
        for (int i = 0; i < ab_json_length(primitives); i++) {
            normalise_weights(glb, file, ab_json_get(ab_json_at(primitives, i), "attributes"));
        }
    }
}

/* An image that cannot be read keeps its address. */
void ab_glb_take_in_files(AbGlb *glb, const AbGltfFile *file) {
    take_in_buffers(glb, file);
    normalise_skins(glb, file);
    JsonNode *images = ab_json_get(file->root, "images");
    for (int i = 0; i < ab_json_length(images); i++) {
        const char *uri = ab_json_text(ab_json_get(ab_json_at(images, i), "uri"), NULL);
        g_autoptr(GBytes) bytes = uri ? ab_gltf_file_load_uri(file, uri, NULL) : NULL;
        const char *type = bytes ? ab_guess_image_type(bytes) : NULL;
        if (type) {
            ab_glb_set_image(glb, json_node_get_object(ab_json_at(images, i)), bytes, type);
        }
    }
}

/* Weights need a mesh, so the blendshapes go on a single point. Returns its node. */
static int add_shape_carrier(AbGlb *glb, const AbRig *rig) {
    JsonObject *root = glb->root;
    ab_glb_add_accessor(glb, (AbGlbFormat){AB_GLTF_FLOAT, 3, .bounded = TRUE}, &AB_VEC3_ZERO, 1);
    JsonObject *mesh = ab_glb_append(root, "meshes", NULL);
    JsonObject *primitive = ab_glb_append(mesh, "primitives", NULL);
    json_object_set_int_member(primitive, "mode", 0);
    json_object_set_int_member(ab_glb_child(primitive, "attributes"), "POSITION", 0);
    JsonArray *names = json_array_new();
    json_object_set_array_member(ab_glb_child(mesh, "extras"), "targetNames", names);
    for (int i = 0; i < rig->shape_count; i++) {
        json_object_set_int_member(ab_glb_append(primitive, "targets", NULL), "POSITION", 0);
        json_array_add_string_element(names, rig->shapes[i].name);
    }
    int node = 0;
    json_object_set_int_member(ab_glb_append(root, "nodes", &node), "mesh", 0);
    return node;
}

static gboolean have_morphs(const GPtrArray *meshes) {
    for (guint i = 0; i < meshes->len; i++) {
        if (((const AbMesh *)meshes->pdata[i])->morphs->len > 0) {
            return TRUE;
        }
    }
    return FALSE;
}

/* The skin makes importers see an armature, and needs one root over all of its joints. */
void ab_glb_add_skeleton(AbGlb *glb, const AbGltfFile *file, const AbRig *rig,
                         const GPtrArray *meshes) {
    JsonObject *root = glb->root;
    JsonObject *skin = ab_glb_append(root, "skins", NULL);
    g_autofree JsonObject **nodes = g_new(JsonObject *, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        nodes[i] = ab_glb_append(root, "nodes", NULL);
        json_object_set_string_member(nodes[i], "name", rig->joints[i].name);
        ab_glb_append_index(skin, "joints", i);
    }
    JsonObject *top = ab_glb_append(root, "nodes", NULL);
    json_object_set_string_member(top, "name", "Character");
    for (int i = 0; i < rig->joint_count; i++) {
        ab_glb_append_index(rig->joints[i].parent < 0 ? top : nodes[rig->joints[i].parent],
                            "children", i);
    }
    if (rig->shape_count > 0 && !have_morphs(meshes)) {
        ab_glb_append_index(top, "children", add_shape_carrier(glb, rig));
    }
    JsonObject *scene = ab_glb_append(root, "scenes", NULL);
    ab_glb_append_index(scene, "nodes", rig->joint_count);
    ab_glb_add_meshes(glb, file, meshes, scene);
    json_object_set_int_member(root, "scene", 0);
}
