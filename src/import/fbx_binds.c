/* In the child process. 3ds Max moves a mesh off its pivot by a "geometric" transform, which some
 * versions of assimp leave out of the bind matrices: eyes and teeth then float above the head. */
#include <assimp/scene.h>

#include "import/fbx.h"

#define GEOMETRIC_NODE "_$AssimpFbx$_Geometric"

typedef union {
    struct aiMatrix4x4 whole;
    float at[4][4];
} Matrix;

static const Matrix IDENTITY = {{.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1}};

static Matrix multiply(Matrix a, Matrix b) {
    Matrix product = {0};
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            for (int i = 0; i < 4; i++) {
                product.at[row][column] += a.at[row][i] * b.at[i][column];
            }
        }
    }
    return product;
}

static float difference(Matrix a, Matrix b) {
    float sum = 0;
    for (int i = 0; i < 16; i++) {
        sum += fabsf(a.at[i / 4][i % 4] - b.at[i / 4][i % 4]);
    }
    return sum;
}

static Matrix in_scene(const struct aiNode *node) {
    return node ? multiply(in_scene(node->mParent), (Matrix){node->mTransformation}) : IDENTITY;
}

static const struct aiNode *find_node(const struct aiNode *node, const char *name) {
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (guint i = 0; !found && i < node->mNumChildren; i++) {
        found = find_node(node->mChildren[i], name);
    }
    return found;
}

static Matrix geometric_transform(const struct aiNode *node) {
    const struct aiNode *above = node ? node->mParent : NULL;
    if (!above || !strstr(above->mName.data, GEOMETRIC_NODE) ||
        strstr(above->mName.data, "Inverse")) {
        return IDENTITY;
    }
    return multiply(geometric_transform(above), (Matrix){above->mTransformation});
}

/* It is added only if that brings the skinned mesh nearer to where its node is. */
static void mend_mesh(const struct aiScene *scene, const struct aiMesh *mesh, Matrix place,
                      Matrix geometric) {
    const struct aiNode *joint =
        mesh->mNumBones > 0 ? find_node(scene->mRootNode, mesh->mBones[0]->mName.data) : NULL;
    if (!joint) {
        return;
    }
    Matrix skinned = multiply(in_scene(joint), (Matrix){mesh->mBones[0]->mOffsetMatrix});
    if (difference(multiply(skinned, geometric), place) < difference(skinned, place)) {
        for (guint i = 0; i < mesh->mNumBones; i++) {
            struct aiMatrix4x4 *bind = &mesh->mBones[i]->mOffsetMatrix;
            *bind = multiply((Matrix){*bind}, geometric).whole;
        }
    }
}

static void mend_below(const struct aiScene *scene, const struct aiScene *with_pivots,
                       const struct aiNode *node) {
    for (guint i = 0; i < node->mNumMeshes; i++) {
        mend_mesh(scene, scene->mMeshes[node->mMeshes[i]], in_scene(node),
                  geometric_transform(find_node(with_pivots->mRootNode, node->mName.data)));
    }
    for (guint i = 0; i < node->mNumChildren; i++) {
        mend_below(scene, with_pivots, node->mChildren[i]);
    }
}

void ab_fbx_mend_binds(const struct aiScene *scene, const struct aiScene *with_pivots) {
    if (scene->mRootNode && with_pivots && with_pivots->mRootNode) {
        mend_below(scene, with_pivots, scene->mRootNode);
    }
}
