/* The mannequin's parts as glTF. */
#pragma once

#include "animblend/export/glb_writer.h"
#include "mannequin/clips.h"
#include "mannequin/mesh.h"

/* The scene, the joints and the skin. It comes first, so that a joint's node has its number. */
void write_skeleton(AbGlb *glb);

/* Adds a skinned node with a material of its own, and returns its mesh object. */
JsonObject *write_mesh(AbGlb *glb, const char *name, const Mesh *mesh, float roughness);

/* Adds the difference between two meshes to a mesh object. */
void write_blendshape(AbGlb *glb, JsonObject *object, const char *name, const Mesh *neutral,
                      const Mesh *changed);

void write_clip(AbGlb *glb, const Clip *clip);
