/* What a walker keeps clear of, seen from above: a rectangle, grown by a radius. */
#pragma once

#include "control/body/ground.h"

typedef struct {
    const char *name; /* borrowed until the scene next changes */
    AbPoint centre;
    AbPoint ahead; /* its own +Z, of unit length */
    AbPoint half;  /* of its width and depth */
    double radius;
} AbObstacle;

static inline AbObstacle ab_obstacle_at(AbPoint point) {
    return (AbObstacle){.centre = point, .ahead = {0, 1}};
}

/* From its outline; 0 or less inside. */
double ab_obstacle_distance(const AbObstacle *obstacle, AbPoint point);

/* The unit direction that leads away from it soonest. */
AbPoint ab_obstacle_away(const AbObstacle *obstacle, AbPoint point);

/* The point `distance` from its outline that is nearest to `from`. */
AbPoint ab_obstacle_approach(const AbObstacle *obstacle, AbPoint from, double distance);

/* Whether the segment comes nearer to it than `margin`, which is above 0. */
gboolean ab_obstacle_blocks(const AbObstacle *obstacle, AbPoint from, AbPoint to, double margin);

/* Corner 0..3 of the rectangle that is `margin` clear of it all round. */
AbPoint ab_obstacle_corner(const AbObstacle *obstacle, int corner, double margin);

double ab_segments_distance(AbPoint a_from, AbPoint a_to, AbPoint b_from, AbPoint b_to);
