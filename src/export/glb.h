/* The parts of a baked GLB file. `file` is the document that `glb` adds to. */
#pragma once

#include "animblend/export/glb_writer.h"
#include "animblend/export/take.h"
#include "animblend/import/fbx_meshes.h"

/* Its media type, or NULL. */
const char *ab_guess_image_type(GBytes *image);
void ab_glb_set_image(AbGlb *glb, JsonObject *image, GBytes *bytes, const char *type);

/* Moves the buffers and images of the file into the binary chunk. */
void ab_glb_take_in_files(AbGlb *glb, const AbGltfFile *file);

/* Fills a document without nodes with the rig, joint i as node i, and with its AbMesh. */
void ab_glb_add_skeleton(AbGlb *glb, const AbGltfFile *file, const AbRig *rig,
                         const GPtrArray *meshes);
void ab_glb_add_meshes(AbGlb *glb, const AbGltfFile *file, const GPtrArray *meshes,
                       JsonObject *scene);

/* `nodes` has the node of each joint. */
void ab_glb_set_animation(AbGlb *glb, const AbGltfFile *file, const AbTake *take, const int *nodes);
