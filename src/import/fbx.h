/* FBX is read by assimp, which can crash, hang or take all memory on a bad file. So it is loaded
 * only in a child process: this same program, started again with AB_FBX_CHILD_VARIABLE set. The
 * child takes the file on its standard input and answers with one GVariant. */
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

struct aiScene;

/* The names of a file's blendshapes, in its order and with repeats. */
GPtrArray *ab_fbx_find_shape_names(const char *data, gsize size);

/* Both return a floating AB_FBX_ANSWER. */
GVariant *ab_fbx_describe_scene(const struct aiScene *scene, const GPtrArray *shape_names);
GVariant *ab_fbx_describe_failure(const char *cause);

G_NORETURN void ab_fbx_run_child(void);
