/* In the child process: what we need of assimp's scene, as the answer to the parent. */
#include <assimp/scene.h>

#include "import/fbx.h"

#define METRES_PER_CENTIMETRE 0.01F

typedef struct {
    AbFbxScene *found;
    GHashTable *moved; /* name to aiBone, or to NULL for a node that only a clip moves */
    GVariantBuilder node_list;
    GVariantBuilder shape_list;
} Scene;

static float read_setting(const struct aiScene *scene, const char *key, float fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (guint i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0) {
            continue;
        }
        switch (entry->mType) {
        case AI_INT32:
            return (float)*(const gint32 *)entry->mData;
        case AI_FLOAT:
            return *(const float *)entry->mData;
        case AI_DOUBLE:
            return (float)*(const double *)entry->mData;
        default:
            break;
        }
    }
    return fallback;
}

/* Each row is the file's axis that becomes our X, Y or Z. */
static GVariant *describe_axes(const struct aiScene *scene) {
    static const char *const KEYS[][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    float matrix[16] = {0};
    for (int row = 0; row < 3; row++) {
        int column = (int)ab_clamp(read_setting(scene, KEYS[row][0], row), 0, 2);
        matrix[4 * column + row] = read_setting(scene, KEYS[row][1], 1) < 0 ? -1 : 1;
    }
    return ab_fbx_pack(matrix, sizeof matrix);
}

static void note_bones(const struct aiScene *scene, GHashTable *moved) {
    for (guint i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        for (guint bone = 0; bone < mesh->mNumBones; bone++) {
            g_hash_table_insert(moved, g_strdup(mesh->mBones[bone]->mName.data),
                                mesh->mBones[bone]);
        }
    }
}

static void note_animated_nodes(const struct aiScene *scene, GHashTable *moved) {
    for (guint i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = scene->mAnimations[i];
        for (guint channel = 0; channel < animation->mNumChannels; channel++) {
            char *name = ab_fbx_owner_name(animation->mChannels[channel]->mNodeName.data);
            g_hash_table_insert(moved, name, g_hash_table_lookup(moved, name));
        }
    }
}

/* assimp may keep a deformer's name and a dot in front. */
static float find_weight(const AbFbxScan *scan, const char *name) {
    const char *dot = strrchr(name, '.');
    for (guint i = 0; i < scan->shapes->len; i++) {
        const AbFbxShape *shape = &g_array_index(scan->shapes, AbFbxShape, i);
        if (strcmp(shape->name, name) == 0 || (dot && strcmp(shape->name, dot + 1) == 0)) {
            return shape->weight;
        }
    }
    return 0;
}

static void add_shape(Scene *out, const char *name) {
    AbNameIndex *shapes = out->found->shapes;
    if (ab_name_index_find(shapes, name) < 0) {
        ab_name_index_set(shapes, name, ab_name_index_count(shapes));
        g_variant_builder_add(&out->shape_list, "(^ayd)", name,
                              (double)find_weight(out->found->scan, name));
    }
}

static void add_shapes(Scene *out) {
    AbFbxScene *found = out->found;
    for (guint i = 0; i < found->scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = found->scene->mMeshes[i];
        for (guint target = 0; target < mesh->mNumAnimMeshes; target++) {
            add_shape(out, mesh->mAnimMeshes[target]->mName.data);
        }
    }
    found->lacks_shapes = ab_name_index_count(found->shapes) == 0;
    for (guint i = 0; found->lacks_shapes && i < found->scan->shapes->len; i++) {
        add_shape(out, g_array_index(found->scan->shapes, AbFbxShape, i).name);
    }
}

void ab_fbx_convert_matrix(const struct aiMatrix4x4 *m, float unit, float matrix[16]) {
    const float columns[4][4] = {{m->a1, m->b1, m->c1, 0},
                                 {m->a2, m->b2, m->c2, 0},
                                 {m->a3, m->b3, m->c3, 0},
                                 {m->a4 * unit, m->b4 * unit, m->c4 * unit, 1}};
    memcpy(matrix, columns, sizeof columns);
}

static GVariant *pack_matrix(struct aiMatrix4x4 m, float unit) {
    float matrix[16];
    ab_fbx_convert_matrix(&m, unit, matrix);
    return ab_fbx_pack(matrix, sizeof matrix);
}

/* As in glTF, a leaf that only shows a mesh follows its parent or its skin. */
static gboolean needs_joint(const Scene *out, const struct aiNode *node, int parent) {
    return node->mNumChildren > 0 || node->mNumMeshes == 0 ||
           g_hash_table_contains(out->moved, node->mName.data) ||
           (parent < 0 && out->found->scene->mMeshes[node->mMeshes[0]]->mNumBones == 0);
}

static void describe_node(Scene *out, const struct aiNode *node, int parent) {
    float unit = out->found->joints.unit;
    g_autoptr(GPtrArray) factors = ab_fbx_list_factors(node);
    AbTransform rest = AB_TRANSFORM_IDENTITY;
    AbQuat zero = AB_QUAT_IDENTITY;
    for (guint i = 0; i < factors->len; i++) {
        const struct aiNode *factor = factors->pdata[i];
        AbTransform value = ab_fbx_factor_transform(factor, unit);
        rest = ab_transform_mul(rest, value);
        if (ab_fbx_is_factor(factor, "PreRotation") || ab_fbx_is_factor(factor, "PostRotation")) {
            zero = ab_quat_mul(zero, value.r);
        }
    }
    rest.s = ab_vec3_mul(rest.s, ab_fbx_compensation(node));
    const struct aiBone *bone = g_hash_table_lookup(out->moved, node->mName.data);
    g_variant_builder_add(&out->node_list, "(^ayi@ay@ay@ay)", node->mName.data, parent,
                          ab_fbx_pack(&rest, sizeof rest), ab_fbx_pack(&zero, sizeof zero),
                          bone ? pack_matrix(bone->mOffsetMatrix, unit) : ab_fbx_pack(NULL, 0));
}

static void add_node(Scene *out, struct aiNode *node, int parent) {
    AbFbxJoints *joints = &out->found->joints;
    if (node->mNumMeshes > 0) {
        g_hash_table_insert(out->found->owners, node->mName.data, node);
    }
    if (!strstr(node->mName.data, AB_FBX_HELPER) && needs_joint(out, node, parent)) {
        describe_node(out, node, parent);
        parent = (int)joints->nodes->len;
        ab_name_index_set(joints->by_name, node->mName.data, parent);
        g_ptr_array_add(joints->nodes, node);
    }
    for (guint i = 0; i < node->mNumChildren; i++) {
        add_node(out, node->mChildren[i], parent);
    }
}

GVariant *ab_fbx_describe_scene(AbFbxScene *out) {
    const struct aiScene *scene = out->scene;
    out->joints = (AbFbxJoints){g_ptr_array_new(), ab_name_index_new(),
                                read_setting(scene, "UnitScaleFactor", 1) * METRES_PER_CENTIMETRE};
    out->owners = g_hash_table_new(g_str_hash, g_str_equal);
    out->shapes = ab_name_index_new();
    g_autoptr(GHashTable) moved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Scene lists = {.found = out, .moved = moved};
    g_variant_builder_init(&lists.node_list, G_VARIANT_TYPE("a" AB_FBX_NODE));
    g_variant_builder_init(&lists.shape_list, G_VARIANT_TYPE("a" AB_FBX_SHAPE));
    note_bones(scene, moved);
    gboolean has_skin = g_hash_table_size(moved) > 0;
    note_animated_nodes(scene, moved);
    add_shapes(&lists);
    for (guint i = 0; scene->mRootNode && i < scene->mRootNode->mNumChildren; i++) {
        add_node(&lists, scene->mRootNode->mChildren[i], -1);
    }
    GVariantBuilder clips;
    g_variant_builder_init(&clips, G_VARIANT_TYPE("a" AB_FBX_CLIP));
    for (guint i = 0; i < scene->mNumAnimations; i++) {
        g_variant_builder_add_value(&clips, ab_fbx_describe_clip(out, scene->mAnimations[i]));
    }
    return g_variant_new("(^aybd@aya" AB_FBX_NODE "a" AB_FBX_SHAPE "a" AB_FBX_CLIP ")", "",
                         has_skin, (double)out->joints.unit, describe_axes(scene), &lists.node_list,
                         &lists.shape_list, &clips);
}

GVariant *ab_fbx_describe_failure(const char *type, const char *cause) {
    if (strcmp(type, AB_FBX_MESHES) == 0) {
        return g_variant_new("(^aya" AB_FBX_MESH ")", cause, NULL);
    }
    return g_variant_new("(^aybd^aya" AB_FBX_NODE "a" AB_FBX_SHAPE "a" AB_FBX_CLIP ")", cause,
                         FALSE, 0.0, "", NULL, NULL, NULL);
}
