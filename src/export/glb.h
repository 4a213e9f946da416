/* A GLB file being made: its JSON and its one binary chunk. */
#pragma once

#include "animblend/export/take.h"
#include "animblend/import/fbx_meshes.h"
#include "animblend/import/gltf_file.h"

typedef struct {
    AbGltfFile *file; /* only its JSON is written */
    GByteArray *binary;
} AbGlb;

/* Appends an empty object to the array `collection` of `parent`, which is made if need be. Writes
 * its index unless that is NULL. */
JsonObject *ab_glb_append(JsonObject *parent, const char *collection, int *index);

void ab_glb_append_index(JsonObject *parent, const char *collection, int index);
JsonObject *ab_glb_add_object(JsonObject *parent, const char *member);

/* Appends aligned bytes to the binary chunk, and returns their offset. */
gsize ab_glb_add_bytes(AbGlb *glb, const void *data, gsize size);

/* Returns the index of a new buffer view of those bytes. */
int ab_glb_add_view(AbGlb *glb, const void *data, gsize size);

/* Appends an accessor that has no buffer view yet; `index` is as in ab_glb_append(). */
JsonObject *ab_glb_add_accessor(AbGlb *glb, const char *type, int component, guint count,
                                int *index);

void ab_glb_set_floats(JsonObject *object, const char *member, const void *floats, int count);

static inline JsonObject *ab_glb_root(const AbGlb *glb) {
    return json_node_get_object(glb->file->root);
}

/* Its media type, or NULL. */
const char *ab_guess_image_type(GBytes *image);
void ab_glb_set_image(AbGlb *glb, JsonObject *image, GBytes *bytes, const char *type);

/* Moves the buffers and images of the file into the binary chunk. */
void ab_glb_take_in_files(AbGlb *glb);

/* Fills a document without nodes with the rig, joint i as node i, and with its AbMesh. */
void ab_glb_add_skeleton(AbGlb *glb, const AbRig *rig, const GPtrArray *meshes);
void ab_glb_add_meshes(AbGlb *glb, const GPtrArray *meshes, JsonObject *scene);

/* `nodes` has the node of each joint. */
void ab_glb_set_animation(AbGlb *glb, const AbTake *take, const int *nodes);
