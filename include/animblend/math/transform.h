/* Scale, then rotation, then translation. Products drop shear, so they are exact only while a
 * rotated child's parent has a uniform scale. */
#pragma once

#include "animblend/math/quaternion.h"

typedef struct {
    AbVec3 t;
    AbQuat r;
    AbVec3 s;
} AbTransform;

#define AB_TRANSFORM_IDENTITY ((AbTransform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})

static inline AbVec3 ab_transform_point(AbTransform transform, AbVec3 point) {
    return ab_vec3_add(transform.t, ab_quat_rotate(transform.r, ab_vec3_mul(transform.s, point)));
}

static inline AbTransform ab_transform_mul(AbTransform parent, AbTransform child) {
    return (AbTransform){ab_transform_point(parent, child.t), ab_quat_mul(parent.r, child.r),
                         ab_vec3_mul(parent.s, child.s)};
}

/* The child for which ab_transform_mul(parent, child) is `whole`. An axis that the parent has
 * collapsed gives 0. */
static inline AbTransform ab_transform_relative(AbTransform parent, AbTransform whole) {
    AbVec3 s = parent.s;
    AbVec3 shrink = {s.x != 0 ? 1 / s.x : 0, s.y != 0 ? 1 / s.y : 0, s.z != 0 ? 1 / s.z : 0};
    AbQuat back = ab_quat_inverse(parent.r);
    return (AbTransform){ab_vec3_mul(shrink, ab_quat_rotate(back, ab_vec3_sub(whole.t, parent.t))),
                         ab_quat_mul(back, whole.r), ab_vec3_mul(shrink, whole.s)};
}
