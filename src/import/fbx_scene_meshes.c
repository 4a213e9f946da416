/* In the child process: the meshes of assimp's scene, as the answer to the parent. */
#include <assimp/scene.h>

#include "animblend/import/fbx_meshes.h"
#include "import/fbx.h"

#define PLAIN_GREY 0.7F
#define SRGB_GAMMA 2.2F

typedef struct {
    const struct aiScene *scene;
    const AbFbxJoints *joints;
    GVariantBuilder list;
} Scene;

/* A mesh where a node shows it. */
typedef struct {
    const struct aiMesh *mesh;
    float unit;
    GArray *bones;
    AbVertex *vertices; /* in assimp's order */
    GArray *corners;    /* of the triangles, as indices into those */
} Mesh;

static AbVec3 vector_of(struct aiVector3D v, float factor) {
    gboolean is_finite = isfinite(v.x * factor + v.y * factor + v.z * factor);
    return is_finite ? (AbVec3){v.x * factor, v.y * factor, v.z * factor} : AB_VEC3_ZERO;
}

static AbVertex read_vertex(const struct aiMesh *mesh, guint i, float unit) {
    AbVec3 normal = mesh->mNormals ? vector_of(mesh->mNormals[i], 1) : AB_VEC3_ZERO;
    AbVec3 uv = mesh->mTextureCoords[0] ? vector_of(mesh->mTextureCoords[0][i], 1) : AB_VEC3_ZERO;
    float length = ab_vec3_length(normal);
    return (AbVertex){.position = vector_of(mesh->mVertices[i], unit),
                      .normal = length > 1e-6F ? ab_vec3_scale(normal, 1 / length) : AB_VEC3_Y,
                      .uv = {uv.x, 1 - uv.y}};
}

/* Keeps the heaviest bones. */
static void add_weight(AbVertex *vertex, guint bone, float weight) {
    int slot = 0;
    for (int i = 0; i < AB_VERTEX_BONES; i++) {
        if (vertex->bones[i] == bone && vertex->weights[i] > 0) {
            vertex->weights[i] += weight;
            return;
        }
        slot = vertex->weights[i] < vertex->weights[slot] ? i : slot;
    }
    if (weight > vertex->weights[slot]) {
        vertex->bones[slot] = (guint16)bone;
        vertex->weights[slot] = weight;
    }
}

/* A vertex that no bone holds goes with the first. */
static void normalise_weights(AbVertex *vertex) {
    double sum = 0;
    for (int i = 0; i < AB_VERTEX_BONES; i++) {
        sum += vertex->weights[i];
    }
    for (int i = 0; i < AB_VERTEX_BONES; i++) {
        vertex->weights[i] = sum > 0 ? (float)(vertex->weights[i] / sum) : (float)(i == 0);
    }
}

/* Returns its index, which it shares with an earlier bone on the same joint. */
static guint add_bone(Mesh *out, int joint, struct aiMatrix4x4 inverse_bind) {
    for (guint i = 0; i < out->bones->len; i++) {
        if (g_array_index(out->bones, AbBone, i).joint == joint) {
            return i;
        }
    }
    AbBone bone = {.joint = joint};
    ab_fbx_convert_matrix(&inverse_bind, out->unit, bone.inverse_bind);
    return g_array_append_val(out->bones, bone)->len - 1;
}

static void read_skin(Mesh *out, const AbFbxJoints *joints) {
    for (guint i = 0; i < out->mesh->mNumBones; i++) {
        const struct aiBone *bone = out->mesh->mBones[i];
        int joint = ab_name_index_find(joints->by_name, bone->mName.data);
        if (joint < 0) {
            continue;
        }
        guint index = add_bone(out, joint, bone->mOffsetMatrix);
        for (guint w = 0; w < bone->mNumWeights; w++) {
            struct aiVertexWeight weight = bone->mWeights[w];
            if (weight.mVertexId < out->mesh->mNumVertices && isnormal(weight.mWeight)) {
                add_weight(&out->vertices[weight.mVertexId], index, MAX(weight.mWeight, 0));
            }
        }
    }
}

/* A node that is no joint is a leaf, so its own transform places it on its parent. */
static void hang_whole(Mesh *out, const AbFbxJoints *joints, const struct aiNode *node) {
    static const struct aiMatrix4x4 IDENTITY = {.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1};
    int own = ab_fbx_joint_of(joints, node);
    int parent = ab_fbx_joint_of(joints, node->mParent);
    add_bone(out, own >= 0 ? own : MAX(parent, 0), own >= 0 ? IDENTITY : node->mTransformation);
}

static void find_corners(Mesh *out) {
    for (guint i = 0; i < out->mesh->mNumFaces; i++) {
        const struct aiFace *face = &out->mesh->mFaces[i];
        if (face->mNumIndices == 3) {
            g_array_append_vals(out->corners, face->mIndices, 3);
        }
    }
}

static GVariant *describe_vertices(const Mesh *out) {
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(AbVertex));
    for (guint i = 0; i < out->corners->len; i++) {
        AbVertex vertex = out->vertices[g_array_index(out->corners, guint, i)];
        normalise_weights(&vertex);
        g_array_append_val(vertices, vertex);
    }
    return ab_fbx_pack_array(vertices);
}

static GVariant *describe_steps(const Mesh *out, const struct aiAnimMesh *target) {
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(AbMorphStep));
    gboolean is_whole = target->mVertices && target->mNumVertices == out->mesh->mNumVertices;
    for (guint i = 0; is_whole && i < out->corners->len; i++) {
        guint vertex = g_array_index(out->corners, guint, i);
        AbVec3 moved = vector_of(target->mVertices[vertex], out->unit);
        AbMorphStep step = {i, ab_vec3_sub(moved, out->vertices[vertex].position)};
        if (ab_vec3_length(step.offset) > 0) {
            g_array_append_val(steps, step);
        }
    }
    return ab_fbx_pack_array(steps);
}

static GVariant *describe_morphs(const Mesh *out) {
    GVariantBuilder morphs;
    g_variant_builder_init(&morphs, G_VARIANT_TYPE("a(ayay)"));
    for (guint i = 0; i < out->mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *target = out->mesh->mAnimMeshes[i];
        g_variant_builder_add(&morphs, "(^ay@ay)", target->mName.data, describe_steps(out, target));
    }
    return g_variant_builder_end(&morphs);
}

/* The data of a material's property that has at least `size` bytes, or NULL. */
static const char *find_property(const struct aiMaterial *material, const char *key, guint semantic,
                                 gsize size) {
    for (guint i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        if (strcmp(property->mKey.data, key) == 0 && property->mSemantic == semantic &&
            property->mDataLength >= size) {
            return property->mData;
        }
    }
    return NULL;
}

/* Leaves the values alone if the material has none. */
static void read_floats(const struct aiMaterial *material, const char *key, float *values,
                        gsize count) {
    const char *stated = find_property(material, key, aiTextureType_NONE, count * sizeof(float));
    if (stated) {
        memcpy(values, stated, count * sizeof(float));
    }
}

/* FBX colours are sRGB. One under a texture is arbitrary, and often black. */
static GVariant *describe_colour(const struct aiMaterial *material, gboolean has_texture) {
    float colour[] = {PLAIN_GREY, PLAIN_GREY, PLAIN_GREY, 1};
    if (!has_texture) {
        read_floats(material, "$clr.diffuse", colour, 3);
    }
    read_floats(material, "$mat.opacity", &colour[3], 1);
    for (guint i = 0; i < G_N_ELEMENTS(colour); i++) {
        colour[i] = powf(fminf(fmaxf(colour[i], 0), 1), i < 3 ? SRGB_GAMMA : 1);
    }
    return ab_fbx_pack(colour, sizeof colour);
}

/* A string's length stands before it. */
static const char *find_texture_path(const struct aiMaterial *material) {
    const char *stated =
        find_property(material, "$tex.file", aiTextureType_DIFFUSE, sizeof(guint32) + 1);
    return stated ? stated + sizeof(guint32) : "";
}

/* A material names an embedded texture by its path or as "*INDEX". One without a height is still a
 * file, whose size is its width. */
static GVariant *describe_texture(const struct aiScene *scene, const char *path) {
    for (guint i = 0; *path && i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        g_autofree char *numbered = g_strdup_printf("*%u", i);
        if (texture->mHeight == 0 &&
            (strcmp(path, numbered) == 0 || strcmp(path, texture->mFilename.data) == 0)) {
            return ab_fbx_pack(texture->pcData, texture->mWidth);
        }
    }
    return ab_fbx_pack(NULL, 0);
}

static void add_mesh(Scene *scene, const struct aiNode *node, const struct aiMesh *mesh) {
    g_autoptr(GArray) bones = g_array_new(FALSE, FALSE, sizeof(AbBone));
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree AbVertex *vertices = g_new(AbVertex, mesh->mNumVertices);
    Mesh out = {mesh, scene->joints->unit, bones, vertices, corners};
    find_corners(&out);
    if (corners->len == 0) {
        return;
    }
    for (guint i = 0; i < mesh->mNumVertices; i++) {
        vertices[i] = read_vertex(mesh, i, out.unit);
    }
    read_skin(&out, scene->joints);
    if (bones->len == 0) {
        hang_whole(&out, scene->joints, node);
    }
    const struct aiMaterial *material = scene->scene->mMaterials[mesh->mMaterialIndex];
    const char *texture_path = find_texture_path(material);
    g_variant_builder_add(&scene->list, "(^ay@ay@ay@a(ayay)@ay^ay@ay)", node->mName.data,
                          describe_vertices(&out), ab_fbx_pack_array(bones), describe_morphs(&out),
                          describe_colour(material, *texture_path != 0), texture_path,
                          describe_texture(scene->scene, texture_path));
}

static void add_meshes_below(Scene *scene, const struct aiNode *node) {
    for (guint i = 0; i < node->mNumMeshes; i++) {
        add_mesh(scene, node, scene->scene->mMeshes[node->mMeshes[i]]);
    }
    for (guint i = 0; i < node->mNumChildren; i++) {
        add_meshes_below(scene, node->mChildren[i]);
    }
}

GVariant *ab_fbx_describe_meshes(const struct aiScene *scene, const AbFbxJoints *joints) {
    Scene out = {.scene = scene, .joints = joints};
    g_variant_builder_init(&out.list, G_VARIANT_TYPE("a" AB_FBX_MESH));
    if (scene->mRootNode) {
        add_meshes_below(&out, scene->mRootNode);
    }
    return g_variant_builder_end(&out.list);
}
