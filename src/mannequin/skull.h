/* The smooth shape of the head, on which its features are laid. */
#pragma once

#include "animblend/math/vector.h"

#define SKULL_CENTRE ((AbVec3){0, 1.585F, 0.004F})

/* Where the line from the centre through `point` meets the surface. */
AbVec3 skull_project(AbVec3 point);

/* Moves a point away from the centre. */
AbVec3 skull_lift(AbVec3 point, float height);

/* The point of the face that is seen at (x, y) from the front. */
AbVec3 skull_front(float x, float y);
