#include "mannequin/mesh.h"

#include "mannequin/curve.h"

Mesh *mesh_new(void) {
    Mesh *mesh = g_new(Mesh, 1);
    mesh->vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    mesh->indices = g_array_new(FALSE, FALSE, sizeof(guint16));
    return mesh;
}

void mesh_free(Mesh *mesh) {
    g_array_unref(mesh->vertices);
    g_array_unref(mesh->indices);
    g_free(mesh);
}

void mesh_add_vertex(Mesh *mesh, AbVec3 position, Colour colour, Binding binding) {
    g_assert(mesh->vertices->len < G_MAXUINT16);
    Vertex vertex = {.position = position, .colour = colour, .binding = binding};
    g_array_append_val(mesh->vertices, vertex);
}

static void add_triangle(Mesh *mesh, guint a, guint b, guint c) {
    guint16 corners[] = {a, b, c};
    g_array_append_vals(mesh->indices, corners, G_N_ELEMENTS(corners));
}

static void join_grid(Mesh *mesh, int rows, int columns, int quads_per_row) {
    guint first = mesh->vertices->len - rows * columns;
    for (int row = 0; row < rows - 1; row++) {
        for (int column = 0; column < quads_per_row; column++) {
            guint left = first + row * columns + column;
            guint right = first + row * columns + (column + 1) % columns;
            add_triangle(mesh, left, right, right + columns);
            add_triangle(mesh, left, right + columns, left + columns);
        }
    }
}

void mesh_join_sheet(Mesh *mesh, int rows, int columns) {
    join_grid(mesh, rows, columns, columns - 1);
}

void mesh_join_tube(Mesh *mesh, int rows, int columns) {
    join_grid(mesh, rows, columns, columns);
}

void mesh_add_part(Mesh *mesh, const Mesh *part, Side side) {
    guint first = mesh->vertices->len;
    for (guint i = 0; i < part->vertices->len; i++) {
        Vertex vertex = *mesh_vertex(part, i);
        for (int k = 0; k < INFLUENCES; k++) {
            vertex.binding.joints[k] = joint_on(side, vertex.binding.joints[k]);
        }
        mesh_add_vertex(mesh, point_on(side, vertex.position), vertex.colour, vertex.binding);
    }
    int second = side == LEFT ? 1 : 2; /* a mirror turns triangles over */
    for (guint i = 0; i < part->indices->len; i += 3) {
        const guint16 *corners = &g_array_index(part->indices, guint16, i);
        add_triangle(mesh, first + corners[0], first + corners[second],
                     first + corners[3 - second]);
    }
}

void mesh_compute_normals(Mesh *mesh) {
    for (guint i = 0; i < mesh->indices->len; i += 3) {
        const guint16 *corners = &g_array_index(mesh->indices, guint16, i);
        AbVec3 origin = mesh_vertex(mesh, corners[0])->position;
        AbVec3 area = ab_vec3_cross(ab_vec3_sub(mesh_vertex(mesh, corners[1])->position, origin),
                                    ab_vec3_sub(mesh_vertex(mesh, corners[2])->position, origin));
        for (int k = 0; k < 3; k++) {
            Vertex *vertex = mesh_vertex(mesh, corners[k]);
            vertex->normal = ab_vec3_add(vertex->normal, area);
        }
    }
    for (guint i = 0; i < mesh->vertices->len; i++) {
        Vertex *vertex = mesh_vertex(mesh, i);
        vertex->normal = ab_vec3_normalize(vertex->normal);
    }
}

Colour colour_mix(Colour from, Colour to, float t) {
    Colour mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        mixed |= (Colour)lroundf(lerp(from >> shift & 0xFF, to >> shift & 0xFF, t)) << shift;
    }
    return mixed;
}
