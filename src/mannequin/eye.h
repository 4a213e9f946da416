/* The left eye. Its ball is large and sunk deep, so that only a shallow cap shows. */
#pragma once

#include "mannequin/expression.h"
#include "mannequin/mesh.h"

void eye_build_ball(Mesh *mesh);
void eye_build_lids(Mesh *mesh, Action action);
void eye_build_brow(Mesh *mesh, Action action);
