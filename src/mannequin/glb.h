/* A binary glTF file under construction. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct Glb Glb;

/* glTF's own codes. */
typedef enum {
    GLB_U8 = 5121,
    GLB_U16 = 5123,
    GLB_FLOAT = 5126
} GlbComponent;
typedef enum {
    GLB_OTHER = 0,
    GLB_VERTICES = 34962,
    GLB_INDICES = 34963
} GlbTarget;

typedef struct {
    GlbComponent component;
    int width; /* components in an element: 1, 3, 4 or 16 */
    GlbTarget target;
    gboolean normalized;
    gboolean bounded; /* states its minimum and maximum, as positions and times must */
} GlbFormat;

Glb *glb_new(void);
void glb_free(Glb *glb);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Glb, glb_free)

/* The document's top level. */
JsonObject *glb_root(Glb *glb);

/* These two return the new accessor's index. The second stores only the vectors that are not 0. */
int glb_add_accessor(Glb *glb, GlbFormat format, const void *elements, int count);
int glb_add_sparse_vectors(Glb *glb, const float *vectors, int count);

gboolean glb_save(Glb *glb, const char *path, GError **error);

/* Ways to grow the document. Results are borrowed, and a member is made when first used. */
JsonArray *glb_list(JsonObject *parent, const char *name);
JsonObject *glb_append(JsonObject *parent, const char *list);
JsonObject *glb_child(JsonObject *parent, const char *name);
void glb_set_floats(JsonObject *parent, const char *name, const float *values, int count);
