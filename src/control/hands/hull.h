/* The outermost surface round a bone, as a radius for each height and direction. So clothes count,
 * and open or overlapping meshes do no harm. In a hull's own space, the bone runs up the Y axis. */
#pragma once

#include <glib.h>

#include "animblend/math/transform.h"

#define AB_HULL_LEVELS 44
#define AB_HULL_SECTORS 40

typedef struct {
    float distance; /* from the surface; below 0 inside */
    AbVec3 normal;  /* the way out */
} AbClearance;

typedef struct {
    float radius;
    float rise, turn; /* its slopes, along the bone and round it */
} AbHullNode;

typedef struct {
    AbTransform rest;   /* from its own space to the model's, without scale */
    float bottom, step; /* the height of the first level, and that between levels */
    float widest;
    AbHullNode nodes[AB_HULL_LEVELS][AB_HULL_SECTORS];
} AbHull;

/* Wraps those `points` (AbVec3, in model space) whose height is between `bottom` and `top`. */
void ab_hull_fit(AbHull *hull, AbTransform rest, float bottom, float top, const GArray *points);

/* Continuous, and accurate near the surface. */
AbClearance ab_hull_clearance(const AbHull *hull, AbVec3 point);
