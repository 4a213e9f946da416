/* In the child process: putting a node's transform together from assimp's helper nodes. Its own way
 * of doing so animates nodes that are not there, and turns post-rotations the wrong way. */
#include <assimp/scene.h>

#include "import/draft.h"
#include "import/fbx.h"

#define IGNORES_PARENT_SCALE 2 /* an InheritType */

char *ab_fbx_owner_name(const char *name) {
    const char *mark = strstr(name, AB_FBX_HELPER);
    return mark ? g_strndup(name, (gsize)(mark - name)) : g_strdup(name);
}

static const char *factor_of(const struct aiNode *node) {
    const char *mark = node ? strstr(node->mName.data, AB_FBX_HELPER) : NULL;
    return mark ? mark + strlen(AB_FBX_HELPER) : NULL;
}

gboolean ab_fbx_is_factor(const struct aiNode *node, const char *factor) {
    return g_strcmp0(factor_of(node), factor) == 0;
}

GPtrArray *ab_fbx_list_factors(const struct aiNode *node) {
    GPtrArray *factors = g_ptr_array_new();
    g_ptr_array_add(factors, (gpointer)node);
    for (const struct aiNode *above = node->mParent; factor_of(above); above = above->mParent) {
        if (!g_str_has_prefix(factor_of(above), "Geometric")) {
            g_ptr_array_insert(factors, 0, (gpointer)above);
        }
    }
    return factors;
}

AbTransform ab_fbx_factor_transform(const struct aiNode *node, float unit) {
    float matrix[16];
    ab_fbx_convert_matrix(&node->mTransformation, unit, matrix);
    return ab_transform_from_matrix(matrix);
}

static gboolean compensates(const struct aiNode *node) {
    const struct aiMetadata *data = node->mMetaData;
    for (guint i = 0; data && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, "InheritType") == 0 && data->mValues[i].mType == AI_INT32) {
            return *(const gint32 *)data->mValues[i].mData == IGNORES_PARENT_SCALE;
        }
    }
    return FALSE;
}

AbVec3 ab_fbx_compensation(const struct aiNode *node) {
    const struct aiNode *parent = node->mParent;
    while (factor_of(parent)) {
        parent = parent->mParent;
    }
    AbTransform scaled = AB_TRANSFORM_IDENTITY;
    g_autoptr(GPtrArray) factors = parent && compensates(node) ? ab_fbx_list_factors(parent) : NULL;
    for (guint i = 0; factors && i < factors->len; i++) {
        scaled.s = ab_vec3_mul(scaled.s, ab_fbx_factor_transform(factors->pdata[i], 1).s);
    }
    return ab_transform_relative(scaled, AB_TRANSFORM_IDENTITY).s;
}
