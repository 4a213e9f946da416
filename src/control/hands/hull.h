/* The outermost surface round a bone, for each height and direction. So clothes count, and open or
 * overlapping meshes do no harm. In a hull's own space, the bone runs up the Y axis. */
#pragma once

#include <glib.h>

#include "control/hands/rigid.h"

#define AB_HULL_LEVELS 44
#define AB_HULL_SECTORS 40

/* The way out of a surface, and then an offset: its product with x, y, z, 1 is that point's
 * distance from the surface, which is below 0 inside. */
typedef AbFour AbPlane;

static inline float ab_plane_distance(AbPlane plane, AbFour point) {
    return ab_four_sum(plane * point);
}

static inline AbPlane ab_plane_through(AbVec3 point, AbVec3 normal) {
    return ab_four(normal, -ab_vec3_dot(normal, point));
}

typedef struct {
    float distance;
    AbVec3 normal;
} AbClearance;

typedef struct {
    AbRigid rest;            /* from its own space to the model's */
    float bottom, per_metre; /* the height of the first level, and the levels in a metre */
    float widest;            /* of its radii */
    AbPlane planes[AB_HULL_LEVELS][AB_HULL_SECTORS + 1]; /* the last sector repeats the first */
} AbHull;

/* Wraps those `points` (AbVec3, in model space) whose height is between `bottom` and `top`. */
void ab_hull_fit(AbHull *hull, AbRigid rest, float bottom, float top, const GArray *points);

/* Lets things press into it by that much. */
void ab_hull_soften(AbHull *hull, float metres);

/* The mean distance of the surface from the bone. */
float ab_hull_radius(const AbHull *hull, float height);

/* Nearly 1/8 - atan(lean) / 2 pi, from -1 to 1. */
#define AB_HULL_TURN(lean, size) (0.125F - (lean) * (0.16845F - 0.04345F * (size)))

/* The direction of a point, from 0 at -Z through -X and +Z. It is good to 0.03 of a sector, for a
 * fifth of the time that atan2f() takes. */
static inline float ab_hull_sector(float x, float z) {
    float lean = (fabsf(x) - fabsf(z)) / (fabsf(x) + fabsf(z) + 1e-9F);
    float from_side = AB_HULL_TURN(lean, fabsf(lean));
    return AB_HULL_SECTORS * (0.5F + copysignf(0.25F - copysignf(from_side, z), x));
}

/* The surface that is level with a point. It changes continuously with the point. */
static inline AbPlane ab_hull_plane(const AbHull *hull, AbFour point) {
    float level = (point[1] - hull->bottom) * hull->per_metre;
    float sector = ab_hull_sector(point[0], point[2]);
    level = MIN(MAX(level, 0), AB_HULL_LEVELS - 1.001F);
    sector = MIN(MAX(sector, 0), AB_HULL_SECTORS - 0.001F);
    const AbPlane *below = &hull->planes[(int)level][(int)sector];
    const AbPlane *above = &hull->planes[(int)level + 1][(int)sector];
    float up = level - (float)(int)level;
    AbPlane left = below[0] + (above[0] - below[0]) * up;
    AbPlane right = below[1] + (above[1] - below[1]) * up;
    return left + (right - left) * (sector - (float)(int)sector);
}
