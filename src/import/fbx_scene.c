/* In the child process: what we need of assimp's scene, as the answer to the parent. */
#include <assimp/scene.h>

#include "animblend/rig/local_pose.h"
#include "import/fbx.h"

#define METRES_PER_CENTIMETRE 0.01F

typedef struct {
    const struct aiScene *scene;
    float unit;
    const GPtrArray *dropped_shapes; /* their names, if assimp kept none; else NULL */
    GHashTable *moved; /* name to aiBone, or to NULL for a node that only a clip moves */
    const AbFbxJoints *joints;
    GHashTable *owners; /* name to aiNode, for nodes with meshes */
    GHashTable *shapes; /* name to index + 1 */
    int node_count;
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

static void note_bones(Scene *out) {
    for (guint i = 0; i < out->scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = out->scene->mMeshes[i];
        for (guint bone = 0; bone < mesh->mNumBones; bone++) {
            g_hash_table_insert(out->moved, mesh->mBones[bone]->mName.data, mesh->mBones[bone]);
        }
    }
}

static void note_animated_nodes(Scene *out) {
    for (guint i = 0; i < out->scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = out->scene->mAnimations[i];
        for (guint channel = 0; channel < animation->mNumChannels; channel++) {
            char *name = animation->mChannels[channel]->mNodeName.data;
            g_hash_table_insert(out->moved, name, g_hash_table_lookup(out->moved, name));
        }
    }
}

static void add_shape(Scene *out, char *name) {
    if (!g_hash_table_contains(out->shapes, name)) {
        g_hash_table_insert(out->shapes, name,
                            GUINT_TO_POINTER(g_hash_table_size(out->shapes) + 1));
        g_variant_builder_add(&out->shape_list, "^ay", name);
    }
}

static void add_shapes(Scene *out, const GPtrArray *names_in_file) {
    for (guint i = 0; i < out->scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = out->scene->mMeshes[i];
        for (guint target = 0; target < mesh->mNumAnimMeshes; target++) {
            add_shape(out, mesh->mAnimMeshes[target]->mName.data);
        }
    }
    out->dropped_shapes = g_hash_table_size(out->shapes) == 0 ? names_in_file : NULL;
    for (guint i = 0; out->dropped_shapes && i < names_in_file->len; i++) {
        add_shape(out, names_in_file->pdata[i]);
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
           (parent < 0 && out->scene->mMeshes[node->mMeshes[0]]->mNumBones == 0);
}

static void add_node(Scene *out, struct aiNode *node, int parent) {
    if (node->mNumMeshes > 0) {
        g_hash_table_insert(out->owners, node->mName.data, node);
    }
    if (!needs_joint(out, node, parent)) {
        return;
    }
    const struct aiBone *bone = g_hash_table_lookup(out->moved, node->mName.data);
    int index = out->node_count++;
    g_hash_table_insert(out->joints->by_name, node->mName.data, GINT_TO_POINTER(index + 1));
    g_hash_table_insert(out->joints->by_node, node, GINT_TO_POINTER(index + 1));
    g_variant_builder_add(&out->node_list, "(^ayi@ay@ay)", node->mName.data, parent,
                          pack_matrix(node->mTransformation, out->unit),
                          bone ? pack_matrix(bone->mOffsetMatrix, out->unit)
                               : ab_fbx_pack(NULL, 0));
    for (guint i = 0; i < node->mNumChildren; i++) {
        add_node(out, node->mChildren[i], index);
    }
}

/* One clip's tracks, and the keys of the next. */
typedef struct {
    GVariantBuilder list;
    double ticks_per_second;
    GArray *times;
    GArray *values;
} Tracks;

static void add_key(Tracks *tracks, double ticks, const float *value, guint width) {
    float time = (float)(ticks / tracks->ticks_per_second);
    g_array_append_val(tracks->times, time);
    g_array_append_vals(tracks->values, value, width);
}

static void end_track(Tracks *tracks, AbChannelKind kind, int target) {
    if (tracks->times->len > 0) {
        g_variant_builder_add(&tracks->list, "(ii@ay@ay)", kind, target,
                              ab_fbx_pack_array(tracks->times), ab_fbx_pack_array(tracks->values));
    }
    g_array_set_size(tracks->times, 0);
    g_array_set_size(tracks->values, 0);
}

static void add_vector_keys(Tracks *tracks, const struct aiVectorKey *keys, guint count,
                            float factor) {
    for (guint i = 0; i < count; i++) {
        struct aiVector3D v = keys[i].mValue;
        add_key(tracks, keys[i].mTime, (const float[]){v.x * factor, v.y * factor, v.z * factor},
                3);
    }
}

static void add_node_tracks(Tracks *tracks, const struct aiNodeAnim *channel, int node,
                            float unit) {
    add_vector_keys(tracks, channel->mPositionKeys, channel->mNumPositionKeys, unit);
    end_track(tracks, AB_CHANNEL_TRANSLATION, node);
    for (guint i = 0; i < channel->mNumRotationKeys; i++) {
        struct aiQuaternion q = channel->mRotationKeys[i].mValue;
        add_key(tracks, channel->mRotationKeys[i].mTime, (const float[]){q.x, q.y, q.z, q.w}, 4);
    }
    end_track(tracks, AB_CHANNEL_ROTATION, node);
    add_vector_keys(tracks, channel->mScalingKeys, channel->mNumScalingKeys, 1);
    end_track(tracks, AB_CHANNEL_SCALE, node);
}

/* The name of a morph target of the mesh that a channel is for, or NULL. A channel is named
 * "NODE*N". Of shapes that assimp dropped, the order is known only where there is one mesh. */
static const char *name_target(const Scene *out, const struct aiMeshMorphAnim *channel,
                               guint target) {
    if (out->dropped_shapes) {
        return g_hash_table_size(out->owners) == 1 && target < out->dropped_shapes->len
                   ? out->dropped_shapes->pdata[target]
                   : NULL;
    }
    const char *name = channel->mName.data;
    const char *star = strrchr(name, '*');
    g_autofree char *owner_name = g_strndup(name, star ? (gsize)(star - name) : strlen(name));
    const struct aiNode *owner = g_hash_table_lookup(out->owners, owner_name);
    const struct aiMesh *mesh = owner ? out->scene->mMeshes[owner->mMeshes[0]] : NULL;
    return mesh && target < mesh->mNumAnimMeshes ? mesh->mAnimMeshes[target]->mName.data : NULL;
}

/* Each key lists only the shapes that are keyed at its time. Returns whether the mesh was found. */
static gboolean add_shape_tracks(Tracks *tracks, const Scene *out,
                                 const struct aiMeshMorphAnim *channel) {
    guint target = 0;
    for (const char *name; (name = name_target(out, channel, target)); target++) {
        for (guint k = 0; k < channel->mNumKeys; k++) {
            const struct aiMeshMorphKey *key = &channel->mKeys[k];
            for (guint i = 0; i < key->mNumValuesAndWeights; i++) {
                if (key->mValues[i] == target) {
                    add_key(tracks, key->mTime, &(float){(float)key->mWeights[i]}, 1);
                }
            }
        }
        end_track(tracks, AB_CHANNEL_SHAPE, ab_fbx_index(out->shapes, name));
    }
    return target > 0;
}

static GVariant *describe_clip(const Scene *out, const struct aiAnimation *animation) {
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(float));
    Tracks tracks = {
        .ticks_per_second = animation->mTicksPerSecond, .times = times, .values = values};
    g_variant_builder_init(&tracks.list, G_VARIANT_TYPE("a" AB_FBX_TRACK));
    const char *missing = "";
    for (guint i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        int node = ab_fbx_index(out->joints->by_name, channel->mNodeName.data);
        if (node < 0) {
            missing = channel->mNodeName.data;
        } else {
            add_node_tracks(&tracks, channel, node, out->unit);
        }
    }
    for (guint i = 0; i < animation->mNumMorphMeshChannels; i++) {
        if (!add_shape_tracks(&tracks, out, animation->mMorphMeshChannels[i])) {
            missing = animation->mMorphMeshChannels[i]->mName.data;
        }
    }
    return g_variant_new("(^ay^aya" AB_FBX_TRACK ")", animation->mName.data, missing, &tracks.list);
}

GVariant *ab_fbx_describe_scene(const struct aiScene *scene, const GPtrArray *shape_names,
                                AbFbxJoints *joints) {
    g_autoptr(GHashTable) moved = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shapes = g_hash_table_new(g_str_hash, g_str_equal);
    joints->unit = read_setting(scene, "UnitScaleFactor", 1) * METRES_PER_CENTIMETRE;
    Scene out = {scene, joints->unit, NULL, moved, joints, owners, shapes, .node_count = 0};
    g_variant_builder_init(&out.node_list, G_VARIANT_TYPE("a" AB_FBX_NODE));
    g_variant_builder_init(&out.shape_list, G_VARIANT_TYPE("aay"));
    note_bones(&out);
    gboolean has_skin = g_hash_table_size(moved) > 0;
    note_animated_nodes(&out);
    add_shapes(&out, shape_names);
    for (guint i = 0; scene->mRootNode && i < scene->mRootNode->mNumChildren; i++) {
        add_node(&out, scene->mRootNode->mChildren[i], -1);
    }
    GVariantBuilder clips;
    g_variant_builder_init(&clips, G_VARIANT_TYPE("a" AB_FBX_CLIP));
    for (guint i = 0; i < scene->mNumAnimations; i++) {
        g_variant_builder_add_value(&clips, describe_clip(&out, scene->mAnimations[i]));
    }
    return g_variant_new("(^ayb@aya" AB_FBX_NODE "aaya" AB_FBX_CLIP ")", "", has_skin,
                         describe_axes(scene), &out.node_list, &out.shape_list, &clips);
}

GVariant *ab_fbx_describe_failure(const char *type, const char *cause) {
    if (strcmp(type, AB_FBX_MESHES) == 0) {
        return g_variant_new("(^aya" AB_FBX_MESH ")", cause, NULL);
    }
    return g_variant_new("(^ayb^aya" AB_FBX_NODE "aaya" AB_FBX_CLIP ")", cause, FALSE, "", NULL,
                         NULL, NULL);
}
