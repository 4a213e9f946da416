/* Unit quaternions with the Hamilton product: in a * b, b acts first. Angles are in radians. */
#pragma once

#include "animblend/math/vector.h"

typedef struct {
    float x, y, z, w;
} AbQuat;

#define AB_QUAT_IDENTITY ((AbQuat){0, 0, 0, 1})

static inline AbQuat ab_quat_mul(AbQuat a, AbQuat b) {
    return (AbQuat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                    a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline AbQuat ab_quat_inverse(AbQuat q) {
    return (AbQuat){-q.x, -q.y, -q.z, q.w};
}

static inline float ab_quat_dot(AbQuat a, AbQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline AbQuat ab_quat_scale(AbQuat q, float factor) {
    return (AbQuat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

/* The zero quaternion gives the identity. */
static inline AbQuat ab_quat_normalize(AbQuat q) {
    float length = sqrtf(ab_quat_dot(q, q));
    return length > 0 ? ab_quat_scale(q, 1 / length) : AB_QUAT_IDENTITY;
}

/* q or -q, whichever is nearer to `reference`. */
static inline AbQuat ab_quat_align(AbQuat q, AbQuat reference) {
    return ab_quat_dot(q, reference) < 0 ? ab_quat_scale(q, -1) : q;
}

static inline AbVec3 ab_quat_rotate(AbQuat q, AbVec3 v) {
    AbVec3 axis = {q.x, q.y, q.z};
    AbVec3 twice = ab_vec3_scale(ab_vec3_cross(axis, v), 2);
    return ab_vec3_add(ab_vec3_add(v, ab_vec3_scale(twice, q.w)), ab_vec3_cross(axis, twice));
}

/* `axis` has unit length. */
static inline AbQuat ab_quat_about(AbVec3 axis, float angle) {
    AbVec3 v = ab_vec3_scale(axis, sinf(angle / 2));
    return (AbQuat){v.x, v.y, v.z, cosf(angle / 2)};
}

/* Rz(z) * Ry(y) * Rx(x). */
AbQuat ab_quat_from_euler(AbVec3 angles);

/* To and from a rotation vector, whose length is the angle; log takes the short arc. */
AbVec3 ab_quat_log(AbQuat q);
AbQuat ab_quat_exp(AbVec3 rotation);

/* Both on the short arc. */
AbQuat ab_quat_nlerp(AbQuat a, AbQuat b, float t);
AbQuat ab_quat_slerp(AbQuat a, AbQuat b, float t);

/* 0..pi, and accurate near 0. */
float ab_quat_angle(AbQuat a, AbQuat b);

/* The shortest rotation from one direction to another; they need not have unit length. */
AbQuat ab_quat_arc(AbVec3 from, AbVec3 to);

/* Takes `from` exactly to `to`, and `from_side` as near to `to_side` as that allows. */
AbQuat ab_quat_fit(AbVec3 from, AbVec3 from_side, AbVec3 to, AbVec3 to_side);

/* The rotation that takes the canonical axes to these orthonormal, right-handed ones. */
AbQuat ab_quat_from_axes(AbVec3 x, AbVec3 y, AbVec3 z);

/* The part of q that turns about the unit vector `axis`, in -pi..pi. */
float ab_quat_twist(AbQuat q, AbVec3 axis);
