/* The meshes of an FBX avatar, which only a baked .glb needs. */
#pragma once

#include "animblend/rig/rig.h"

enum {
    AB_VERTEX_BONES = 4
};

typedef struct {
    AbVec3 position, normal; /* in metres, and of unit length */
    float uv[2];             /* from the top left */
    guint16 bones[AB_VERTEX_BONES];
    float weights[AB_VERTEX_BONES]; /* add up to 1 */
} AbVertex;

typedef struct {
    int joint;
    float inverse_bind[16]; /* column-major */
} AbBone;

typedef struct {
    guint32 vertex;
    AbVec3 offset;
} AbMorphStep;

typedef struct {
    char *name;    /* as in the rig */
    GArray *steps; /* of AbMorphStep, in the order of their vertices */
} AbMorph;

/* Triangles of one material. A mesh without a skin has one bone, which carries it whole. */
typedef struct {
    char *name;
    GArray *vertices;   /* of AbVertex, three for each triangle */
    GArray *bones;      /* of AbBone */
    GArray *morphs;     /* of AbMorph */
    float colour[4];    /* linear, with its opacity */
    char *texture_path; /* as the file has it; empty if there is none */
    GBytes *texture;    /* the image, if it is inside the file; else empty */
} AbMesh;

/* Gives AbMesh for the file that `rig` was loaded from, and none if that is not FBX. Blocks. */
GPtrArray *ab_fbx_read_meshes(GBytes *bytes, const char *path, const AbRig *rig, GError **error);
