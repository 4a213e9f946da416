/* Points and directions on the floor, and the smooth curves that motion over it is made of. Points
 * are doubles, so that a walk far from the origin is the same as one at it. */
#pragma once

#include <glib.h>

#include "animblend/math/angle.h"
#include "animblend/math/ease.h"

typedef struct {
    double x, z;
} AbPoint;

/* A place and a heading. Yaw 0 faces +Z, and positive turns towards +X. */
typedef struct {
    AbPoint at;
    float yaw;
} AbSpot;

static inline AbPoint ab_point_add(AbPoint a, AbPoint b, double factor) {
    return (AbPoint){a.x + b.x * factor, a.z + b.z * factor};
}

static inline AbPoint ab_point_sub(AbPoint a, AbPoint b) {
    return (AbPoint){a.x - b.x, a.z - b.z};
}

static inline AbPoint ab_point_scale(AbPoint a, double factor) {
    return (AbPoint){a.x * factor, a.z * factor};
}

static inline AbPoint ab_point_lerp(AbPoint a, AbPoint b, double t) {
    return ab_point_add(a, ab_point_sub(b, a), t);
}

static inline double ab_point_dot(AbPoint a, AbPoint b) {
    return a.x * b.x + a.z * b.z;
}

static inline double ab_point_length(AbPoint a) {
    return sqrt(ab_point_dot(a, a));
}

static inline double ab_point_distance(AbPoint a, AbPoint b) {
    return ab_point_length(ab_point_sub(a, b));
}

/* The zero vector stays zero. */
static inline AbPoint ab_point_unit(AbPoint a) {
    double length = ab_point_length(a);
    return length > 0 ? ab_point_scale(a, 1 / length) : a;
}

static inline AbPoint ab_point_limit(AbPoint a, double longest) {
    double length = ab_point_length(a);
    return length > longest ? ab_point_scale(a, longest / length) : a;
}

static inline AbPoint ab_point_ahead(float yaw) {
    AbPhase phase = ab_phase_of(yaw);
    return (AbPoint){phase.sine, phase.cosine};
}

static inline float ab_point_yaw(AbPoint direction) {
    return atan2f((float)direction.x, (float)direction.z);
}

/* From and to the axes of someone who faces along the unit vector `ahead`; x is to their left. */
static inline AbPoint ab_point_from_axes(AbPoint local, AbPoint ahead) {
    return (AbPoint){local.x * ahead.z + local.z * ahead.x, local.z * ahead.z - local.x * ahead.x};
}

static inline AbPoint ab_point_to_axes(AbPoint a, AbPoint ahead) {
    return ab_point_from_axes(a, (AbPoint){-ahead.x, ahead.z});
}

/* Where `local`, given as seen from `frame`, is; and the reverse. */
static inline AbSpot ab_spot_from(AbSpot frame, AbSpot local) {
    AbPoint way = ab_point_from_axes(local.at, ab_point_ahead(frame.yaw));
    return (AbSpot){ab_point_add(frame.at, way, 1), frame.yaw + local.yaw};
}

/* The shorter turn from one yaw to another. */
static inline float ab_turn_between(float from, float to) {
    return ab_angle_wrap(to - from);
}

static inline AbSpot ab_spot_within(AbSpot frame, AbSpot spot) {
    return (AbSpot){ab_point_to_axes(ab_point_sub(spot.at, frame.at), ab_point_ahead(frame.yaw)),
                    ab_turn_between(frame.yaw, spot.yaw)};
}

static inline float ab_mix(float from, float to, float t) {
    return from + (to - from) * t;
}

/* The smaller of the two, rounded off where they are within `width` of each other. */
static inline float ab_soft_min(float a, float b, float width) {
    float overlap = width - fabsf(a - b);
    return MIN(a, b) - (overlap > 0 ? overlap * overlap / (4 * width) : 0);
}

static inline float ab_soft_max(float a, float b, float width) {
    return -ab_soft_min(-a, -b, width);
}
