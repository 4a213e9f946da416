#include "mannequin/write.h"

/* Blendshapes leave out changes too small to see. */
#define LEAST_MOVE 0.00015F
#define LEAST_TURN 0.035F

static void set_vector(JsonObject *object, const char *name, AbVec3 v) {
    ab_glb_set_floats(object, name, (float[]){v.x, v.y, v.z}, 3);
}

static JsonObject *first_of(JsonObject *parent, const char *list) {
    return json_array_get_object_element(ab_glb_list(parent, list), 0);
}

void write_skeleton(AbGlb *glb) {
    JsonObject *root = glb->root;
    json_object_set_int_member(root, "scene", 0);
    json_array_add_int_element(ab_glb_list(ab_glb_append(root, "scenes", NULL), "nodes"), HIPS);

    JsonObject *skin = ab_glb_append(root, "skins", NULL);
    JsonObject *nodes[JOINT_COUNT];
    float unbind[JOINT_COUNT][4][4];
    for (Joint joint = 0; joint < JOINT_COUNT; joint++) {
        g_autofree char *name = joint_name(joint);
        nodes[joint] = ab_glb_append(root, "nodes", NULL);
        json_object_set_string_member(nodes[joint], "name", name);
        set_vector(nodes[joint], "translation", joint_offset(joint));
        if (joint != HIPS) {
            json_array_add_int_element(ab_glb_list(nodes[joint_parent(joint)], "children"), joint);
        }
        json_array_add_int_element(ab_glb_list(skin, "joints"), joint);
        AbVec3 at = joint_position(joint);
        float matrix[4][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {-at.x, -at.y, -at.z, 1}};
        memcpy(unbind[joint], matrix, sizeof matrix);
    }
    AbGlbFormat matrices = {.component = AB_GLTF_FLOAT, .width = 16};
    json_object_set_int_member(skin, "skeleton", HIPS);
    json_object_set_int_member(skin, "inverseBindMatrices",
                               ab_glb_add_accessor(glb, matrices, unbind, JOINT_COUNT));
}

static void pack_position(const Vertex *vertex, void *out) {
    memcpy(out, &vertex->position, sizeof(AbVec3));
}

static void pack_normal(const Vertex *vertex, void *out) {
    memcpy(out, &vertex->normal, sizeof(AbVec3));
}

/* glTF's vertex colours are linear. */
static void pack_colour(const Vertex *vertex, void *out) {
    guint16 *channels = out;
    for (int k = 0; k < 3; k++) {
        float srgb = (vertex->colour >> (16 - 8 * k) & 0xFF) / 255.0F;
        float linear = srgb <= 0.04045F ? srgb / 12.92F : powf((srgb + 0.055F) / 1.055F, 2.4F);
        channels[k] = lroundf(linear * G_MAXUINT16);
    }
    channels[3] = G_MAXUINT16;
}

/* Rounds the running total, so that the bytes sum to exactly 255. */
static void pack_weights(const Vertex *vertex, void *out) {
    guint8 *weights = out;
    float total = 0;
    for (int k = 0; k < INFLUENCES; k++) {
        long before = lroundf(total * G_MAXUINT8);
        total += vertex->binding.weights[k];
        weights[k] = lroundf(total * G_MAXUINT8) - before;
    }
}

static void pack_joints(const Vertex *vertex, void *out) {
    guint8 *joints = out;
    guint8 weights[INFLUENCES];
    pack_weights(vertex, weights);
    for (int k = 0; k < INFLUENCES; k++) {
        joints[k] = weights[k] > 0 ? vertex->binding.joints[k] : 0;
    }
}

static const struct {
    const char *name;
    AbGlbFormat format;
    void (*pack)(const Vertex *vertex, void *out);
} attributes[] = {
    {"POSITION", {AB_GLTF_FLOAT, 3, AB_GLB_VERTICES, .bounded = TRUE}, pack_position},
    {"NORMAL", {AB_GLTF_FLOAT, 3, AB_GLB_VERTICES, .bounded = FALSE}, pack_normal},
    {"COLOR_0", {AB_GLTF_UNSIGNED_SHORT, 4, AB_GLB_VERTICES, .normalized = TRUE}, pack_colour},
    {"JOINTS_0", {AB_GLTF_UNSIGNED_BYTE, 4, AB_GLB_VERTICES, .normalized = FALSE}, pack_joints},
    {"WEIGHTS_0", {AB_GLTF_UNSIGNED_BYTE, 4, AB_GLB_VERTICES, .normalized = TRUE}, pack_weights},
};

static void write_geometry(AbGlb *glb, JsonObject *primitive, const Mesh *mesh) {
    JsonObject *accessors = ab_glb_child(primitive, "attributes");
    guint count = mesh->vertices->len;
    for (gsize a = 0; a < G_N_ELEMENTS(attributes); a++) {
        gsize size = ab_glb_element_size(attributes[a].format);
        g_autofree guint8 *packed = g_malloc_n(count, size);
        for (guint i = 0; i < count; i++) {
            attributes[a].pack(mesh_vertex(mesh, i), packed + i * size);
        }
        json_object_set_int_member(accessors, attributes[a].name,
                                   ab_glb_add_accessor(glb, attributes[a].format, packed, count));
    }
    AbGlbFormat indices = {
        .component = AB_GLTF_UNSIGNED_SHORT, .width = 1, .target = AB_GLB_INDICES};
    json_object_set_int_member(
        primitive, "indices",
        ab_glb_add_accessor(glb, indices, mesh->indices->data, mesh->indices->len));
}

JsonObject *write_mesh(AbGlb *glb, const char *name, const Mesh *mesh, float roughness) {
    JsonObject *root = glb->root;
    guint number = json_array_get_length(ab_glb_list(root, "meshes"));
    json_array_add_int_element(ab_glb_list(first_of(root, "scenes"), "nodes"),
                               JOINT_COUNT + number);
    JsonObject *node = ab_glb_append(root, "nodes", NULL);
    json_object_set_string_member(node, "name", name);
    json_object_set_int_member(node, "mesh", number);
    json_object_set_int_member(node, "skin", 0);

    JsonObject *material = ab_glb_append(root, "materials", NULL);
    json_object_set_string_member(material, "name", name);
    JsonObject *surface = ab_glb_child(material, "pbrMetallicRoughness");
    json_object_set_int_member(surface, "metallicFactor", 0);
    json_object_set_double_member(surface, "roughnessFactor", roughness);

    JsonObject *object = ab_glb_append(root, "meshes", NULL);
    json_object_set_string_member(object, "name", name);
    JsonObject *primitive = ab_glb_append(object, "primitives", NULL);
    json_object_set_int_member(primitive, "material", number);
    write_geometry(glb, primitive, mesh);
    return object;
}

static AbVec3 change(AbVec3 from, AbVec3 to, float least) {
    return ab_vec3_distance(from, to) < least ? AB_VEC3_ZERO : ab_vec3_sub(to, from);
}

void write_blendshape(AbGlb *glb, JsonObject *object, const char *name, const Mesh *neutral,
                      const Mesh *changed) {
    guint count = neutral->vertices->len;
    g_assert(changed->vertices->len == count);
    g_autofree AbVec3 *moves = g_new(AbVec3, count);
    g_autofree AbVec3 *turns = g_new(AbVec3, count);
    for (guint i = 0; i < count; i++) {
        const Vertex *from = mesh_vertex(neutral, i);
        const Vertex *to = mesh_vertex(changed, i);
        moves[i] = change(from->position, to->position, LEAST_MOVE);
        turns[i] = change(from->normal, to->normal, LEAST_TURN);
    }
    JsonObject *target = ab_glb_append(first_of(object, "primitives"), "targets", NULL);
    json_object_set_int_member(target, "POSITION", ab_glb_add_sparse_vectors(glb, moves, count));
    json_object_set_int_member(target, "NORMAL", ab_glb_add_sparse_vectors(glb, turns, count));
    json_array_add_string_element(ab_glb_list(ab_glb_child(object, "extras"), "targetNames"), name);
}
