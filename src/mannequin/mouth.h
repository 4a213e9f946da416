/* The skin of the head, which is a set of rings around the mouth, and what lies behind the lips. */
#pragma once

#include "mannequin/expression.h"
#include "mannequin/mesh.h"

void mouth_build(Mesh *mesh, const Expression *expression);
