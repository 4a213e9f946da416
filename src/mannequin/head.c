#include "mannequin/head.h"

#include "mannequin/loft.h"
#include "mannequin/palette.h"

Mesh *face_build(const Expression *expression) {
    Loft skull = {.axis = {0, 1, 0},
                  .across = {-1, 0, 0},
                  .colour = COLOUR_SKIN,
                  .sides = 24,
                  .caps = {expression->action == JAW_OPEN ? 0.14F : 0.11F, 0.11F},
                  .sections = {{1.56F, 0.09F, 0.1F, 0}, {1.61F, 0.095F, 0.1F, 0}},
                  .joint = HEAD};
    Mesh *mesh = mesh_new();
    loft_build(mesh, &skull);
    mesh_compute_normals(mesh);
    return mesh;
}
