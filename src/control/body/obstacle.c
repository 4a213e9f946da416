#include "control/body/obstacle.h"

static AbPoint to_local(const AbObstacle *obstacle, AbPoint point) {
    return ab_point_to_axes(ab_point_sub(point, obstacle->centre), obstacle->ahead);
}

static AbPoint past_sides(AbPoint half, AbPoint local) {
    return (AbPoint){fabs(local.x) - half.x, fabs(local.z) - half.z};
}

static double rectangle_distance(AbPoint half, AbPoint local) {
    AbPoint past = past_sides(half, local);
    return past.x > 0 && past.z > 0 ? ab_point_length(past) : MAX(past.x, past.z);
}

double ab_obstacle_distance(const AbObstacle *obstacle, AbPoint point) {
    return rectangle_distance(obstacle->half, to_local(obstacle, point)) - obstacle->radius;
}

AbPoint ab_obstacle_away(const AbObstacle *obstacle, AbPoint point) {
    AbPoint local = to_local(obstacle, point);
    AbPoint past = past_sides(obstacle->half, local);
    AbPoint way = past.x > 0 && past.z > 0 ? ab_point_unit(past)
                  : past.x > past.z        ? (AbPoint){1, 0}
                                           : (AbPoint){0, 1};
    return ab_point_from_axes((AbPoint){copysign(way.x, local.x), copysign(way.z, local.z)},
                              obstacle->ahead);
}

AbPoint ab_obstacle_approach(const AbObstacle *obstacle, AbPoint from, double distance) {
    return ab_point_add(from, ab_obstacle_away(obstacle, from),
                        distance - ab_obstacle_distance(obstacle, from));
}

static double segment_distance(AbPoint from, AbPoint to, AbPoint point) {
    AbPoint way = ab_point_sub(to, from);
    double along =
        ab_point_dot(ab_point_sub(point, from), way) / MAX(ab_point_dot(way, way), 1e-12);
    return ab_point_distance(ab_point_add(from, way, CLAMP(along, 0, 1)), point);
}

static double side_of(AbPoint from, AbPoint to, AbPoint point) {
    return ab_point_to_axes(ab_point_sub(point, from), ab_point_sub(to, from)).x;
}

double ab_segments_distance(AbPoint a_from, AbPoint a_to, AbPoint b_from, AbPoint b_to) {
    if (side_of(a_from, a_to, b_from) * side_of(a_from, a_to, b_to) < 0 &&
        side_of(b_from, b_to, a_from) * side_of(b_from, b_to, a_to) < 0) {
        return 0;
    }
    return fmin(fmin(segment_distance(a_from, a_to, b_from), segment_distance(a_from, a_to, b_to)),
                fmin(segment_distance(b_from, b_to, a_from), segment_distance(b_from, b_to, a_to)));
}

static AbPoint corner_of(AbPoint half, int corner) {
    return (AbPoint){corner & 1 ? half.x : -half.x, corner & 2 ? half.z : -half.z};
}

/* By separating axes: the rectangle's two, and the segment's normal. */
static gboolean crosses(AbPoint half, AbPoint from, AbPoint to) {
    AbPoint middle = ab_point_lerp(from, to, 0.5);
    AbPoint arm = ab_point_sub(to, middle);
    return fabs(middle.x) <= half.x + fabs(arm.x) && fabs(middle.z) <= half.z + fabs(arm.z) &&
           fabs(middle.x * arm.z - middle.z * arm.x) <= half.x * fabs(arm.z) + half.z * fabs(arm.x);
}

gboolean ab_obstacle_blocks(const AbObstacle *obstacle, AbPoint from, AbPoint to, double margin) {
    AbPoint half = obstacle->half;
    double reach = margin + obstacle->radius;
    from = to_local(obstacle, from);
    to = to_local(obstacle, to);
    if (!crosses((AbPoint){half.x + reach, half.z + reach}, from, to)) {
        return FALSE;
    }
    gboolean near = crosses(half, from, to) || rectangle_distance(half, from) < reach ||
                    rectangle_distance(half, to) < reach;
    for (int corner = 0; corner < 4 && !near; corner++) {
        near = segment_distance(from, to, corner_of(half, corner)) < reach;
    }
    return near;
}

AbPoint ab_obstacle_corner(const AbObstacle *obstacle, int corner, double margin) {
    double reach = margin + obstacle->radius;
    AbPoint local =
        corner_of((AbPoint){obstacle->half.x + reach, obstacle->half.z + reach}, corner);
    return ab_point_add(obstacle->centre, ab_point_from_axes(local, obstacle->ahead), 1);
}
