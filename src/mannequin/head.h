/* The head. */
#pragma once

#include "mannequin/expression.h"
#include "mannequin/mesh.h"

/* What blendshapes move. Every expression gives the same vertices in the same order. */
Mesh *face_build(const Expression *expression);
