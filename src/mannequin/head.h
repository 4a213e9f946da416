/* The head, in three meshes. */
#pragma once

#include "mannequin/expression.h"
#include "mannequin/mesh.h"

/* What blendshapes move. Every expression gives the same vertices in the same order. */
Mesh *head_build_face(const Expression *expression);

Mesh *head_build_eyes(void);
Mesh *head_build_hair(void);
