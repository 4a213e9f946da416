/* Space is right-handed, +Y up, facing +Z (so +X is a character's left), in metres. */
#pragma once

#include <math.h>

#define AB_PI 3.14159265358979323846F
#define AB_DEGREE (AB_PI / 180)

typedef struct {
    float x, y, z;
} AbVec3;

#define AB_VEC3_ZERO ((AbVec3){0, 0, 0})
#define AB_VEC3_ONE ((AbVec3){1, 1, 1})
#define AB_VEC3_X ((AbVec3){1, 0, 0})
#define AB_VEC3_Y ((AbVec3){0, 1, 0})
#define AB_VEC3_Z ((AbVec3){0, 0, 1})

static inline float ab_clamp(float value, float low, float high) {
    return value < low ? low : (value > high ? high : value);
}

static inline AbVec3 ab_vec3_add(AbVec3 a, AbVec3 b) {
    return (AbVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline AbVec3 ab_vec3_sub(AbVec3 a, AbVec3 b) {
    return (AbVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline AbVec3 ab_vec3_scale(AbVec3 v, float factor) {
    return (AbVec3){v.x * factor, v.y * factor, v.z * factor};
}

/* Component by component. */
static inline AbVec3 ab_vec3_mul(AbVec3 a, AbVec3 b) {
    return (AbVec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline float ab_vec3_dot(AbVec3 a, AbVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline AbVec3 ab_vec3_cross(AbVec3 a, AbVec3 b) {
    return (AbVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float ab_vec3_length(AbVec3 v) {
    return sqrtf(ab_vec3_dot(v, v));
}

static inline float ab_vec3_distance(AbVec3 a, AbVec3 b) {
    return ab_vec3_length(ab_vec3_sub(a, b));
}

/* The zero vector stays zero. */
static inline AbVec3 ab_vec3_normalize(AbVec3 v) {
    float length = ab_vec3_length(v);
    return length > 0 ? ab_vec3_scale(v, 1 / length) : AB_VEC3_ZERO;
}

static inline AbVec3 ab_vec3_lerp(AbVec3 a, AbVec3 b, float t) {
    return ab_vec3_add(a, ab_vec3_scale(ab_vec3_sub(b, a), t));
}

/* In radians, and accurate near 0. */
static inline float ab_vec3_angle(AbVec3 a, AbVec3 b) {
    return atan2f(ab_vec3_length(ab_vec3_cross(a, b)), ab_vec3_dot(a, b));
}
