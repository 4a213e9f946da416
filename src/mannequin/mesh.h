/* A skinned mesh with coloured vertices, built up from grids. */
#pragma once

#include "mannequin/skeleton.h"

enum {
    INFLUENCES = 4
};

/* 0xRRGGBB, in sRGB. */
typedef guint32 Colour;

typedef struct {
    Joint joints[INFLUENCES];
    float weights[INFLUENCES]; /* they sum to 1 */
} Binding;

typedef struct {
    AbVec3 position;
    AbVec3 normal; /* set by mesh_compute_normals() */
    Colour colour;
    Binding binding;
} Vertex;

typedef struct {
    GArray *vertices; /* of Vertex */
    GArray *indices;  /* of guint16, three to an anticlockwise triangle */
} Mesh;

Mesh *mesh_new(void);
void mesh_free(Mesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mesh, mesh_free)

static inline Vertex *mesh_vertex(const Mesh *mesh, guint index) {
    return &g_array_index(mesh->vertices, Vertex, index);
}

static inline Binding bound_to(Joint joint) {
    return (Binding){{joint}, {1}};
}

void mesh_add_vertex(Mesh *mesh, AbVec3 position, Colour colour, Binding binding);

/* Covers the last rows * columns vertices with triangles. Seen from outside, columns go right and
 * rows go up. A tube also joins its last column to its first. */
void mesh_join_sheet(Mesh *mesh, int rows, int columns);
void mesh_join_tube(Mesh *mesh, int rows, int columns);

/* Adds a part that was built on the left, mirrored if `side` is the right. */
void mesh_add_part(Mesh *mesh, const Mesh *part, Side side);

void mesh_compute_normals(Mesh *mesh);

Colour colour_mix(Colour from, Colour to, float t);
