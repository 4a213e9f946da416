/* FBX is read by assimp, which can crash, hang or take all memory on a bad file. So it is loaded
 * only in a child process: this same program, started again with AB_FBX_CHILD_VARIABLE set to
 * the type of the answer. The child takes the file on its standard input and answers with one
 * GVariant, which starts with why it failed, if it did. */
#pragma once

#include <glib.h>

#define AB_FBX_CHILD_VARIABLE "ANIMBLEND_FBX_CHILD"
#define AB_FBX_SECONDS 120
#define AB_FBX_GIB 4

/* Names are byte strings, lengths are in metres, and floats are packed into bytes. Matrices are
 * column-major. */
#define AB_FBX_NODE "(ayiayay)" /* name, parent, matrix, inverse bind matrix or nothing */
#define AB_FBX_TRACK "(iiayay)" /* AbChannelKind, node or shape, times, values */
#define AB_FBX_CLIP "(ayaya" AB_FBX_TRACK ")" /* name, a node that it moves in vain, tracks */
/* Why it failed, whether it has a skin, the matrix that makes it Y up, nodes, shapes, clips. */
#define AB_FBX_ANSWER "(aybaya" AB_FBX_NODE "aaya" AB_FBX_CLIP ")"

/* Name, AbVertex and AbBone arrays, morphs (name, AbMorphStep array), colour, the texture's path
 * and its bytes. */
#define AB_FBX_MESH "(ayayaya(ayay)ayayay)"
#define AB_FBX_MESHES "(aya" AB_FBX_MESH ")"

/* --- In the parent --- */

/* Gives AB_FBX_ANSWER or AB_FBX_MESHES, unless the child failed. */
GVariant *ab_fbx_ask_child(GBytes *bytes, const char *type, GError **error);

gboolean ab_fbx_fail_garbled(GError **error);

/* --- In the child. Variants are floating. --- */

struct aiScene;
struct aiMatrix4x4;

/* Each table gives a joint's index + 1. */
typedef struct {
    GHashTable *by_name, *by_node;
    float unit; /* of the file, in metres */
} AbFbxJoints;

/* The index of `key` in a table that holds each index + 1, or -1. */
static inline int ab_fbx_index(GHashTable *table, gconstpointer key) {
    return GPOINTER_TO_INT(g_hash_table_lookup(table, key)) - 1;
}

/* A copy of the bytes, as "ay". */
static inline GVariant *ab_fbx_pack(gconstpointer data, gsize size) {
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, size, 1);
}

static inline GVariant *ab_fbx_pack_array(GArray *array) {
    return ab_fbx_pack(array->data, (gsize)array->len * g_array_get_element_size(array));
}

void ab_fbx_convert_matrix(const struct aiMatrix4x4 *m, float unit, float matrix[16]);

/* The names of a file's blendshapes, in its order and with repeats. */
GPtrArray *ab_fbx_find_shape_names(const char *data, gsize size);

/* Gives AB_FBX_ANSWER, and fills the tables of `joints`. */
GVariant *ab_fbx_describe_scene(const struct aiScene *scene, const GPtrArray *shape_names,
                                AbFbxJoints *joints);

/* Corrects the scene's bind matrices from the same file read with its pivots, or NULL. */
void ab_fbx_mend_binds(const struct aiScene *scene, const struct aiScene *with_pivots);

/* Gives an array of AB_FBX_MESH. */
GVariant *ab_fbx_describe_meshes(const struct aiScene *scene, const AbFbxJoints *joints);

/* Gives either type of answer. */
GVariant *ab_fbx_describe_failure(const char *type, const char *cause);

G_NORETURN void ab_fbx_run_child(void);
