/* A binary glTF file under construction. It needs only json-glib, so the mannequin's generator can
 * use it before the rest of the program is built. */
#pragma once

#include "animblend/import/gltf_file.h"
#include "animblend/math/vector.h"

typedef struct {
    JsonObject *root;
    GByteArray *binary; /* buffer 0 */
} AbGlb;

/* Adds to the document `root`, or to an empty one if that is NULL. */
AbGlb *ab_glb_new(JsonObject *root);
void ab_glb_free(AbGlb *glb);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbGlb, ab_glb_free)

/* The whole file. */
GBytes *ab_glb_pack(AbGlb *glb);

/* --- Growing the document. Results are borrowed, and a member is made when first used. --- */

JsonArray *ab_glb_list(JsonObject *parent, const char *list);
JsonObject *ab_glb_child(JsonObject *parent, const char *member);

/* Appends an empty object, and writes its index unless that is NULL. */
JsonObject *ab_glb_append(JsonObject *parent, const char *list, int *index);
void ab_glb_append_index(JsonObject *parent, const char *list, int index);
void ab_glb_set_floats(JsonObject *object, const char *member, const void *floats, int count);

/* Adds a sampler of the accessors `times` and `values`, and a channel that it drives. */
void ab_glb_add_channel(JsonObject *animation, int node, const char *path, int times, int values);

/* --- Data --- */

/* glTF's own codes. */
typedef enum {
    AB_GLB_OTHER = 0,
    AB_GLB_VERTICES = 34962,
    AB_GLB_INDICES = 34963
} AbGlbTarget;

typedef struct {
    int component; /* AB_GLTF_FLOAT, or an unsigned type */
    int width;     /* components in an element: 1 to 4, or 16 */
    AbGlbTarget target;
    gboolean normalized;
    gboolean bounded; /* states its minimum and maximum, as positions and times must */
} AbGlbFormat;

gsize ab_glb_element_size(AbGlbFormat format);

/* Appends aligned bytes to the binary chunk, and returns their offset. */
gsize ab_glb_add_bytes(AbGlb *glb, const void *data, gsize size);

/* Stores the bytes in a new buffer view, and points `user` at it. */
void ab_glb_add_view(AbGlb *glb, JsonObject *user, const void *data, gsize size,
                     AbGlbTarget target);

/* These return the new accessor's index. The second stores only the vectors that are not 0. */
int ab_glb_add_accessor(AbGlb *glb, AbGlbFormat format, const void *elements, guint count);
int ab_glb_add_sparse_vectors(AbGlb *glb, const AbVec3 *vectors, guint count);
