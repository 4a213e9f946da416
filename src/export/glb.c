#include "export/glb.h"

#include "animblend/import/model.h"

enum {
    ALIGNMENT = 4
};

JsonObject *ab_glb_append(JsonObject *parent, const char *collection, int *index) {
    JsonNode *member = json_object_get_member(parent, collection);
    if (!member || !JSON_NODE_HOLDS_ARRAY(member)) {
        json_object_set_array_member(parent, collection, json_array_new());
    }
    JsonArray *array = json_object_get_array_member(parent, collection);
    if (index) {
        *index = (int)json_array_get_length(array);
    }
    JsonObject *object = json_object_new();
    json_array_add_object_element(array, object);
    return object;
}

void ab_glb_append_index(JsonObject *parent, const char *collection, int index) {
    if (!json_object_has_member(parent, collection)) {
        json_object_set_array_member(parent, collection, json_array_new());
    }
    json_array_add_int_element(json_object_get_array_member(parent, collection), index);
}

JsonObject *ab_glb_add_object(JsonObject *parent, const char *member) {
    JsonObject *object = json_object_new();
    json_object_set_object_member(parent, member, object);
    return object;
}

static void pad(GByteArray *bytes, guint8 filler) {
    while (bytes->len % ALIGNMENT != 0) {
        g_byte_array_append(bytes, &filler, 1);
    }
}

gsize ab_glb_add_bytes(AbGlb *glb, const void *data, gsize size) {
    gsize offset = glb->binary->len;
    g_byte_array_append(glb->binary, data, size);
    pad(glb->binary, 0);
    return offset;
}

int ab_glb_add_view(AbGlb *glb, const void *data, gsize size) {
    int index = 0;
    JsonObject *view = ab_glb_append(ab_glb_root(glb), "bufferViews", &index);
    json_object_set_int_member(view, "buffer", 0);
    json_object_set_int_member(view, "byteOffset", (gint64)ab_glb_add_bytes(glb, data, size));
    json_object_set_int_member(view, "byteLength", (gint64)size);
    return index;
}

JsonObject *ab_glb_add_accessor(AbGlb *glb, const char *type, int component, guint count,
                                int *index) {
    JsonObject *accessor = ab_glb_append(ab_glb_root(glb), "accessors", index);
    json_object_set_string_member(accessor, "type", type);
    json_object_set_int_member(accessor, "componentType", component);
    json_object_set_int_member(accessor, "count", count);
    return accessor;
}

void ab_glb_set_floats(JsonObject *object, const char *member, const void *floats, int count) {
    JsonArray *array = json_array_new();
    for (int i = 0; i < count; i++) {
        json_array_add_double_element(array, ((const float *)floats)[i]);
    }
    json_object_set_array_member(object, member, array);
}

static void append_words(GByteArray *bytes, guint32 first, guint32 second) {
    guint32 words[] = {GUINT32_TO_LE(first), GUINT32_TO_LE(second)};
    g_byte_array_append(bytes, (const guint8 *)words, sizeof words);
}

static GBytes *pack(const AbGlb *glb) {
    JsonNode *buffer = ab_json_at(ab_json_get(glb->file->root, "buffers"), 0);
    json_object_set_int_member(json_node_get_object(buffer), "byteLength", glb->binary->len);
    char *text = json_to_string(glb->file->root, FALSE);
    g_autoptr(GByteArray) json = g_byte_array_new_take((guint8 *)text, strlen(text));
    pad(json, ' ');
    guint32 size = GUINT32_TO_LE(AB_GLB_HEADER_BYTES + 2 * AB_GLB_CHUNK_HEADER_BYTES + json->len +
                                 glb->binary->len);
    GByteArray *bytes = g_byte_array_new();
    append_words(bytes, AB_GLB_MAGIC, 2);
    g_byte_array_append(bytes, (const guint8 *)&size, sizeof size);
    append_words(bytes, json->len, AB_GLB_JSON_CHUNK);
    g_byte_array_append(bytes, json->data, json->len);
    append_words(bytes, glb->binary->len, AB_GLB_BIN_CHUNK);
    g_byte_array_append(bytes, glb->binary->data, glb->binary->len);
    return g_byte_array_free_to_bytes(bytes);
}

/* It finds files as one at `path` would. */
static AbGltfFile *open_empty(const char *path) {
    static const char TEXT[] = "{\"asset\": {\"version\": \"2.0\", \"generator\": \"animblend\"}}";
    g_autoptr(GBytes) bytes = g_bytes_new_static(TEXT, strlen(TEXT));
    return ab_gltf_file_open(bytes, path, NULL);
}

/* An animated node cannot have a matrix, and the top joints have been brought into model space. */
static gboolean set_rests(const AbGlb *glb, const AbRig *rig, const int *nodes) {
    for (int i = 0; i < rig->joint_count; i++) {
        JsonNode *node = ab_json_at(ab_json_get(glb->file->root, "nodes"), nodes[i]);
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
    g_autoptr(GByteArray) binary = g_byte_array_new();
    AbGlb glb = {file, binary};
    ab_glb_take_in_files(&glb);
    if (!is_avatar) {
        ab_glb_add_skeleton(&glb, rig, meshes);
    }
    g_autofree int *nodes = g_new(int, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        nodes[i] = is_avatar ? rig->joints[i].source_node : i;
    }
    if (!set_rests(&glb, rig, nodes)) {
        return NULL;
    }
    ab_glb_set_animation(&glb, take, nodes);
    return pack(&glb);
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
