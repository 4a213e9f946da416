/* Rigid motions, and vectors of four floats, which the compiler keeps in one register. */
#pragma once

#include "control/hands/ease.h"

typedef float AbFour __attribute__((vector_size(16)));

static inline AbFour ab_four(AbVec3 v, float last) {
    return (AbFour){v.x, v.y, v.z, last};
}

static inline AbVec3 ab_four_vec3(AbFour four) {
    return (AbVec3){four[0], four[1], four[2]};
}

static inline float ab_four_sum(AbFour four) {
    return (four[0] + four[2]) + (four[1] + four[3]);
}

/* A rotation and then a shift. */
typedef struct {
    AbQuat r;
    AbVec3 t;
} AbRigid;

static inline AbVec3 ab_rigid_carry(AbRigid rigid, AbVec3 point) {
    return ab_vec3_add(rigid.t, ab_quat_rotate(rigid.r, point));
}

/* `b` acts first. */
static inline AbRigid ab_rigid_mul(AbRigid a, AbRigid b) {
    return (AbRigid){ab_quat_mul(a.r, b.r), ab_rigid_carry(a, b.t)};
}

static inline AbRigid ab_rigid_inverse(AbRigid rigid) {
    return (AbRigid){ab_quat_inverse(rigid.r),
                     ab_vec3_scale(ab_quat_unrotate(rigid.r, rigid.t), -1)};
}

/* The same, in the form that is quicker for many points. */
typedef struct {
    AbFour columns[4];
} AbMatrix;

static inline AbMatrix ab_matrix_of(AbRigid rigid) {
    AbQuat q = rigid.r;
    AbVec3 d = {2 * q.x, 2 * q.y, 2 * q.z};
    return (AbMatrix){{{1 - d.y * q.y - d.z * q.z, d.x * q.y + d.z * q.w, d.x * q.z - d.y * q.w},
                       {d.x * q.y - d.z * q.w, 1 - d.x * q.x - d.z * q.z, d.y * q.z + d.x * q.w},
                       {d.x * q.z + d.y * q.w, d.y * q.z - d.x * q.w, 1 - d.x * q.x - d.y * q.y},
                       ab_four(rigid.t, 1)}};
}

/* The last number of the result is 1. */
static inline AbFour ab_matrix_carry(const AbMatrix *matrix, AbVec3 point) {
    const AbFour *columns = matrix->columns;
    return (columns[0] * point.x + columns[1] * point.y) + (columns[2] * point.z + columns[3]);
}
