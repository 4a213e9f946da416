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
