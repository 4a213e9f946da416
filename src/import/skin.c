#include "animblend/import/skin.h"

#include "import/gltf.h"

#define MATRIX 16
#define TRIANGLES 4             /* glTF's mode */
#define MOST_ELEMENTS (1 << 22) /* vertices, and triangles: meshes past this are left out */

static const AbBone UNBOUND = {.inverse_bind = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};

static AbSkin *skin_new(void) {
    AbSkin *skin = g_new(AbSkin, 1);
    skin->vertices = g_array_new(FALSE, FALSE, sizeof(AbSkinVertex));
    skin->corners = g_array_new(FALSE, FALSE, sizeof(guint32));
    return skin;
}

void ab_skin_free(AbSkin *skin) {
    if (skin) {
        g_array_unref(skin->vertices);
        g_array_unref(skin->corners);
        g_free(skin);
    }
}

static AbVec3 transform(const float *m, AbVec3 p) {
    return (AbVec3){m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12],
                    m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                    m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
}

/* A vertex that no bone moves gets the joint -1. */
static void add_vertex(AbSkin *skin, const AbRig *rig, const GArray *bones, const AbVertex *from) {
    AbSkinVertex vertex = {.joint = -1};
    float total = 0;
    float most = 0;
    for (int i = 0; i < AB_VERTEX_BONES; i++) {
        float weight = from->weights[i];
        if (weight > 0 && from->bones[i] < bones->len) {
            const AbBone *bone = &g_array_index(bones, AbBone, from->bones[i]);
            AbVec3 moved = ab_transform_point(rig->joints[bone->joint].model,
                                              transform(bone->inverse_bind, from->position));
            vertex.position = ab_vec3_add(vertex.position, ab_vec3_scale(moved, weight));
            vertex.joint = weight > most ? bone->joint : vertex.joint;
            most = MAX(most, weight);
            total += weight;
            vertex.joints[i] = bone->joint;
            vertex.weights[i] = weight;
        }
    }
    for (int i = 0; i < AB_VERTEX_BONES && total > 0; i++) {
        vertex.weights[i] /= total;
    }
    vertex.position = ab_vec3_scale(vertex.position, total > 0 ? 1 / total : 0);
    vertex.joint = ab_vec3_length(vertex.position) < AB_MAX_COORDINATE ? vertex.joint : -1;
    g_array_append_val(skin->vertices, vertex);
}

/* Joins the vertices from `first` on, in their own order if `indices` is NULL. */
static void add_triangles(AbSkin *skin, guint first, const float *indices, gsize count) {
    for (gsize at = 0; at + 3 <= count && skin->corners->len < 3 * MOST_ELEMENTS; at += 3) {
        guint32 corners[3];
        gboolean ok = TRUE;
        for (int i = 0; ok && i < 3; i++) {
            double index = indices ? indices[at + i] : (double)(at + i);
            ok = index >= 0 && index < skin->vertices->len - first;
            corners[i] = ok ? first + (guint32)index : 0;
            ok = ok && g_array_index(skin->vertices, AbSkinVertex, corners[i]).joint >= 0;
        }
        g_array_append_vals(skin->corners, corners, ok ? 3 : 0);
    }
}

static void read_fbx(AbSkin *skin, const AbRig *rig, GBytes *bytes, const char *path) {
    g_autoptr(GPtrArray) meshes = ab_fbx_read_meshes(bytes, path, rig, NULL);
    for (guint m = 0; meshes && m < meshes->len; m++) {
        const AbMesh *mesh = meshes->pdata[m];
        guint first = skin->vertices->len;
        for (guint i = 0; i < mesh->vertices->len; i++) {
            add_vertex(skin, rig, mesh->bones, &g_array_index(mesh->vertices, AbVertex, i));
        }
        add_triangles(skin, first, NULL, mesh->vertices->len);
    }
}

typedef struct {
    AbSkin *skin;
    const AbRig *rig;
    const AbGltfFile *file;
    JsonNode *nodes;
    int *joints;  /* per node, or -1 */
    int *parents; /* per node, or -1 */
} Reader;

/* NULL unless the accessor is there, can be read and has a sensible size. */
static float *read_floats(const Reader *reader, JsonNode *reference, int width, gsize *count) {
    JsonNode *accessor = ab_gltf_item(reader->file, "accessors", reference, NULL);
    gboolean ok = ab_json_get(accessor, "bufferView") &&
                  ab_json_size(ab_json_get(accessor, "count"), 0) <= 3 * MOST_ELEMENTS;
    float *floats = ok ? ab_gltf_read_accessor(reader->file, reference, width, count, NULL) : NULL;
    *count = floats ? *count / width : 0;
    return floats;
}

static void read_skin_bones(const Reader *reader, JsonNode *json, GArray *bones) {
    JsonNode *nodes = ab_json_get(json, "joints");
    JsonNode *reference = ab_json_get(json, "inverseBindMatrices");
    gsize count = 0;
    g_autofree float *matrices = read_floats(reader, reference, MATRIX, &count);
    for (int i = 0; i < ab_json_length(nodes); i++) {
        int node = ab_gltf_index(reader->file, "nodes", ab_json_at(nodes, i), NULL);
        if (node < 0 || reader->joints[node] < 0 || (reference && (gsize)i >= count)) {
            return;
        }
        AbBone bone = UNBOUND;
        bone.joint = reader->joints[node];
        if (matrices) {
            memcpy(bone.inverse_bind, matrices + (gsize)MATRIX * i, sizeof bone.inverse_bind);
        }
        g_array_append_val(bones, bone);
    }
}

/* A node's own transform, as a matrix. */
static void read_placement(JsonNode *node, float *matrix) {
    AbTransform own = AB_TRANSFORM_IDENTITY;
    ab_json_floats(ab_json_get(node, "translation"), 3, (float *)&own.t);
    ab_json_floats(ab_json_get(node, "rotation"), 4, (float *)&own.r);
    ab_json_floats(ab_json_get(node, "scale"), 3, (float *)&own.s);
    const AbVec3 columns[] = {ab_quat_rotate(own.r, (AbVec3){own.s.x, 0, 0}),
                              ab_quat_rotate(own.r, (AbVec3){0, own.s.y, 0}),
                              ab_quat_rotate(own.r, (AbVec3){0, 0, own.s.z}), own.t};
    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++) {
        memcpy(matrix + 4 * i, &columns[i], sizeof columns[i]);
    }
    ab_json_floats(ab_json_get(node, "matrix"), MATRIX, matrix);
}

/* A mesh without a skin has one bone: its node, or the parent of a node that is no joint. */
static void read_rigid_bone(const Reader *reader, int node, GArray *bones) {
    AbBone bone = UNBOUND;
    bone.joint = reader->joints[node];
    if (bone.joint < 0 && reader->parents[node] >= 0) {
        bone.joint = reader->joints[reader->parents[node]];
        read_placement(ab_json_at(reader->nodes, node), bone.inverse_bind);
    }
    g_array_append_vals(bones, &bone, bone.joint >= 0);
}

static void read_primitive(const Reader *reader, JsonNode *primitive, const GArray *bones,
                           gboolean is_skinned) {
    JsonNode *attributes = ab_json_get(primitive, "attributes");
    gsize count = 0;
    gsize bone_count = 0;
    gsize weight_count = 0;
    gsize index_count = 0;
    g_autofree float *places = read_floats(reader, ab_json_get(attributes, "POSITION"), 3, &count);
    g_autofree float *indices =
        read_floats(reader, ab_json_get(primitive, "indices"), 1, &index_count);
    g_autofree float *movers =
        read_floats(reader, ab_json_get(attributes, "JOINTS_0"), AB_VERTEX_BONES, &bone_count);
    g_autofree float *weights =
        read_floats(reader, ab_json_get(attributes, "WEIGHTS_0"), AB_VERTEX_BONES, &weight_count);
    if (is_skinned && MIN(bone_count, weight_count) < count) {
        return;
    }
    guint first = reader->skin->vertices->len;
    for (gsize v = 0; v < count; v++) {
        AbVertex vertex = {.position = {places[3 * v], places[3 * v + 1], places[3 * v + 2]},
                           .weights = {1}};
        for (int i = 0; is_skinned && i < AB_VERTEX_BONES; i++) {
            float bone = movers[AB_VERTEX_BONES * v + i];
            vertex.bones[i] = bone >= 0 && bone < G_MAXUINT16 ? (guint16)bone : G_MAXUINT16;
            vertex.weights[i] = weights[AB_VERTEX_BONES * v + i];
        }
        add_vertex(reader->skin, reader->rig, bones, &vertex);
    }
    add_triangles(reader->skin, first, indices,
                  ab_json_get(primitive, "indices") ? index_count : count);
}

static void read_node(const Reader *reader, int index) {
    JsonNode *node = ab_json_at(reader->nodes, index);
    JsonNode *mesh = ab_gltf_item(reader->file, "meshes", ab_json_get(node, "mesh"), NULL);
    JsonNode *skin = ab_gltf_item(reader->file, "skins", ab_json_get(node, "skin"), NULL);
    JsonNode *primitives = ab_json_get(mesh, "primitives");
    g_autoptr(GArray) bones = g_array_new(FALSE, FALSE, sizeof(AbBone));
    if (skin) {
        read_skin_bones(reader, skin, bones);
    } else {
        read_rigid_bone(reader, index, bones);
    }
    for (int i = 0; i < ab_json_length(primitives); i++) {
        JsonNode *primitive = ab_json_at(primitives, i);
        if (reader->skin->vertices->len < MOST_ELEMENTS &&
            ab_json_size(ab_json_get(primitive, "mode"), TRIANGLES) == TRIANGLES) {
            read_primitive(reader, primitive, bones, skin != NULL);
        }
    }
}

static void link_nodes(const Reader *reader, int count) {
    for (int node = 0; node < count; node++) {
        reader->joints[node] = reader->parents[node] = -1;
    }
    for (int joint = 0; joint < reader->rig->joint_count; joint++) {
        int node = reader->rig->joints[joint].source_node;
        if (node >= 0 && node < count) {
            reader->joints[node] = joint;
        }
    }
    for (int node = 0; node < count; node++) {
        JsonNode *children = ab_json_get(ab_json_at(reader->nodes, node), "children");
        for (int i = 0; i < ab_json_length(children); i++) {
            int child = ab_gltf_index(reader->file, "nodes", ab_json_at(children, i), NULL);
            if (child >= 0) {
                reader->parents[child] = node;
            }
        }
    }
}

static void read_gltf(AbSkin *skin, const AbRig *rig, GBytes *bytes, const char *path) {
    g_autoptr(AbGltfFile) file = ab_gltf_file_open(bytes, path, NULL);
    JsonNode *nodes = file ? ab_json_get(file->root, "nodes") : NULL;
    int count = ab_json_length(nodes);
    g_autofree int *joints = g_new(int, count);
    g_autofree int *parents = g_new(int, count);
    Reader reader = {skin, rig, file, nodes, joints, parents};
    link_nodes(&reader, count);
    for (int node = 0; node < count; node++) {
        read_node(&reader, node);
    }
}

AbSkin *ab_skin_read(GBytes *bytes, const char *path, const AbRig *rig) {
    AbSkin *skin = skin_new();
    (ab_is_fbx(bytes, path) ? read_fbx : read_gltf)(skin, rig, bytes, path);
    return skin;
}

AbSkin *ab_skin_load(const char *path, const AbRig *rig) {
    g_autoptr(GBytes) bytes = ab_model_load_bytes(path, NULL);
    return bytes ? ab_skin_read(bytes, path ? path : "", rig) : skin_new();
}
