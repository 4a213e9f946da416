#include "export/glb.h"

#include "animblend/import/model.h"

/* It finds files as one at `path` would. */
static AbGltfFile *open_empty(const char *path) {
    static const char TEXT[] = "{\"asset\": {\"version\": \"2.0\", \"generator\": \"animblend\"}}";
    g_autoptr(GBytes) bytes = g_bytes_new_static(TEXT, strlen(TEXT));
    return ab_gltf_file_open(bytes, path, NULL);
}

/* An animated node cannot have a matrix, and the top joints have been brought into model space. */
static gboolean set_rests(const AbGltfFile *file, const AbRig *rig, const int *nodes) {
    for (int i = 0; i < rig->joint_count; i++) {
        JsonNode *node = ab_json_at(ab_json_get(file->root, "nodes"), nodes[i]);
        if (!node || !JSON_NODE_HOLDS_OBJECT(node)) {
            return FALSE;
        }
        JsonObject *object = json_node_get_object(node);
        AbTransform rest = rig->joints[i].rest;
        rest.r = ab_quat_normalize(rest.r);
        json_object_remove_member(object, "matrix");
        ab_glb_set_floats(object, "translation", &rest.t, 3);
        ab_glb_set_floats(object, "rotation", &rest.r, 4);
        ab_glb_set_floats(object, "scale", &rest.s, 3);
    }
    return TRUE;
}

/* `file` is the avatar's own and `meshes` NULL, or else `file` is an empty one. */
static GBytes *write_take(const AbTake *take, AbGltfFile *file, const GPtrArray *meshes) {
    gboolean is_avatar = meshes == NULL;
    const AbRig *rig = take->rig;
    g_autoptr(AbGlb) glb = ab_glb_new(json_node_get_object(file->root));
    ab_glb_take_in_files(glb, file);
    if (!is_avatar) {
        ab_glb_add_skeleton(glb, file, rig, meshes);
    }
    g_autofree int *nodes = g_new(int, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        nodes[i] = is_avatar ? rig->joints[i].source_node : i;
    }
    if (!set_rests(file, rig, nodes)) {
        return NULL;
    }
    ab_glb_set_animation(glb, file, take, nodes);
    return ab_glb_pack(glb);
}

GBytes *ab_take_to_skeleton_glb(const AbTake *take) {
    g_autoptr(AbGltfFile) empty = open_empty(".");
    g_autoptr(GPtrArray) no_meshes = g_ptr_array_new();
    return write_take(take, empty, no_meshes);
}

/* The take is worth more than the meshes, so it is written without them if need be. */
static GBytes *convert(const AbTake *take, GBytes *avatar, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) meshes = ab_fbx_read_meshes(avatar, path, take->rig, &error);
    if (!meshes) {
        g_warning("%s: its meshes are left out: %s", path, error->message);
        return ab_take_to_skeleton_glb(take);
    }
    g_autoptr(AbGltfFile) empty = open_empty(path);
    return write_take(take, empty, meshes);
}

/* A VRMA's rig has joints that its file lacks, so it too is written as a skeleton. */
GBytes *ab_take_to_glb(const AbTake *take, const char *avatar_path, GError **error) {
    g_autoptr(GBytes) bytes = ab_model_load_bytes(avatar_path, error);
    if (!bytes) {
        return NULL;
    }
    const char *path = avatar_path ? avatar_path : ".";
    g_autoptr(AbGltfFile) avatar = ab_gltf_file_open(bytes, path, NULL);
    GBytes *glb = avatar ? write_take(take, avatar, NULL) : NULL;
    return glb ? glb : convert(take, bytes, path);
}
