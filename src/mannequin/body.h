/* Everything below the chin: a figure in a sweater, trousers and shoes. */
#pragma once

#include "mannequin/mesh.h"

Mesh *body_build(void);
