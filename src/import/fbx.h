/* FBX is read by assimp, which can crash, hang or take all memory on a bad file. So it is loaded
 * only in a child process: this same program, started again with AB_FBX_CHILD_VARIABLE set to
 * the type of the answer. The child takes the file on its standard input and answers with one
 * GVariant, which starts with why it failed, if it did. */
#pragma once

#include "animblend/base/name_index.h"
#include "animblend/curves/raw_clip.h"
#include "import/fbx_scan.h"

#define AB_FBX_CHILD_VARIABLE "ANIMBLEND_FBX_CHILD"
#define AB_FBX_SECONDS 120
#define AB_FBX_GIB 4

/* Names are byte strings, lengths are in metres, and floats are packed into bytes. Matrices are
 * column-major. */
/* Name, parent, AbTransform, its AbQuat with all angles at zero, inverse bind matrix or nothing. */
#define AB_FBX_NODE "(ayiayayay)"
#define AB_FBX_SHAPE "(ayd)"    /* name, weight */
#define AB_FBX_TRACK "(iiayay)" /* AbChannelKind, node or shape, times, values */
/* Name, what assimp loses of it or nothing, frames per second, the file's time of its time 0, its
 * declared start and stop counted from there, tracks. */
#define AB_FBX_CLIP "(ayaydddda" AB_FBX_TRACK ")"
/* Why it failed, whether it has a skin, its unit in metres, the matrix that makes it Y up, nodes,
 * shapes, clips. */
#define AB_FBX_ANSWER "(aybdaya" AB_FBX_NODE "a" AB_FBX_SHAPE "a" AB_FBX_CLIP ")"

/* Name, AbVertex and AbBone arrays, morphs (name, AbMorphStep array), colour, the texture's path
 * and its bytes. */
#define AB_FBX_MESH "(ayayaya(ayay)ayayay)"
#define AB_FBX_MESHES "(aya" AB_FBX_MESH ")"

/* --- In the parent --- */

/* Gives AB_FBX_ANSWER or AB_FBX_MESHES, unless the child failed. */
GVariant *ab_fbx_ask_child(GBytes *bytes, const char *type, GError **error);

gboolean ab_fbx_fail_garbled(GError **error);

/* The part of a clip that is to be played, as a new clip. `start` and `stop` are its declared
 * range. Writes the seconds of keys that this leaves out. */
AbRawClip *ab_fbx_apply_range(AbRawClip *clip, double start, double stop, double frame_rate,
                              float *left_out);

/* --- In the child. Variants are floating, and the process ends soon, so little is freed. --- */

struct aiScene;
struct aiNode;
struct aiAnimation;
struct aiMatrix4x4;

/* The file's nodes that are joints. */
typedef struct {
    GPtrArray *nodes; /* of aiNode, by joint */
    AbNameIndex *by_name;
    float unit; /* of the file, in metres */
} AbFbxJoints;

/* A node's joint, or -1. */
static inline int ab_fbx_joint_of(const AbFbxJoints *joints, const struct aiNode *node) {
    guint index = 0;
    return g_ptr_array_find(joints->nodes, node, &index) ? (int)index : -1;
}

/* What is known of a scene once its nodes and shapes have been listed. */
typedef struct {
    const struct aiScene *scene;
    const AbFbxScan *scan;
    AbFbxJoints joints;
    GHashTable *owners; /* name to aiNode, for nodes with meshes */
    AbNameIndex *shapes;
    gboolean lacks_shapes; /* assimp kept none, so they are the scan's */
    gboolean lacks_curves; /* assimp gave up on some */
    gboolean lacks_layers; /* the take's first layer stands for all */
} AbFbxScene;

/* A copy of the bytes, as "ay". */
static inline GVariant *ab_fbx_pack(gconstpointer data, gsize size) {
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, size, 1);
}

static inline GVariant *ab_fbx_pack_array(GArray *array) {
    return ab_fbx_pack(array->data, (gsize)array->len * g_array_get_element_size(array));
}

void ab_fbx_convert_matrix(const struct aiMatrix4x4 *m, float unit, float matrix[16]);

/* Gives AB_FBX_ANSWER, and fills the rest of `out` from its scene and scan. */
GVariant *ab_fbx_describe_scene(AbFbxScene *out);

/* Gives AB_FBX_CLIP. */
GVariant *ab_fbx_describe_clip(const AbFbxScene *scene, const struct aiAnimation *animation);

/* When it keeps pivots, assimp gives each factor of a node's transform a helper node above it,
 * whose name is the node's, this, and the factor's. */
#define AB_FBX_HELPER "_$AssimpFbx$_"

/* The name of the node that a helper is for; of any other node, its own. */
char *ab_fbx_owner_name(const char *name);

/* A node's helpers and the node itself, outermost first, without those that only place its mesh. */
GPtrArray *ab_fbx_list_factors(const struct aiNode *node);

gboolean ab_fbx_is_factor(const struct aiNode *node, const char *factor);
AbTransform ab_fbx_factor_transform(const struct aiNode *node, float unit);

/* What a node's own scale is multiplied by. Maya's joints undo their parent's. */
AbVec3 ab_fbx_compensation(const struct aiNode *node);

/* Corrects the scene's bind matrices from the same file read with its pivots, or NULL. */
void ab_fbx_mend_binds(const struct aiScene *scene, const struct aiScene *with_pivots);

/* Gives an array of AB_FBX_MESH. */
GVariant *ab_fbx_describe_meshes(const struct aiScene *scene, const AbFbxJoints *joints);

/* Gives either type of answer. */
GVariant *ab_fbx_describe_failure(const char *type, const char *cause);

G_NORETURN void ab_fbx_run_child(void);
