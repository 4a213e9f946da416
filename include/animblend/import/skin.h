/* An avatar's surface in its rest pose, from which the shape of its body is measured. */
#pragma once

#include "animblend/import/fbx_meshes.h"

typedef struct {
    AbVec3 position; /* in model space */
    int joint;       /* the one that moves it most */
    int joints[AB_VERTEX_BONES];
    float weights[AB_VERTEX_BONES]; /* add up to 1 */
} AbSkinVertex;

typedef struct {
    GArray *vertices; /* of AbSkinVertex */
    GArray *corners;  /* of guint32: three indices of vertices for each triangle */
} AbSkin;

/* Reads the glTF, VRM or FBX file that `rig` was loaded from; a NULL path is the mannequin. Meshes
 * that are compressed or damaged are left out, so the skin may be empty. Blocks; any thread. */
AbSkin *ab_skin_load(const char *path, const AbRig *rig);

/* The same, from the bytes of that file. */
AbSkin *ab_skin_read(GBytes *bytes, const char *path, const AbRig *rig);

void ab_skin_free(AbSkin *skin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbSkin, ab_skin_free)
