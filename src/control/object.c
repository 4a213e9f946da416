/* The geometry of a box. */
#include "animblend/control/world.h"

AbVec3 ab_object_nearest(const AbObject *object, AbVec3 point, AbVec3 *normal) {
    AbVec3 from =
        ab_quat_rotate(ab_quat_inverse(object->rotation), ab_vec3_sub(point, object->centre));
    const float half[] = {object->size.x / 2, object->size.y / 2, object->size.z / 2};
    float at[] = {from.x, from.y, from.z};
    int face = 0; /* the axis along which it is furthest out, or least deep */
    for (int i = 1; i < 3; i++) {
        face = fabsf(at[i]) - half[i] > fabsf(at[face]) - half[face] ? i : face;
    }
    float out[3] = {0};
    out[face] = copysignf(1, at[face]);
    for (int i = 0; i < 3; i++) {
        at[i] = i == face ? out[i] * half[i] : ab_clamp(at[i], -half[i], half[i]);
    }
    if (normal) {
        *normal = ab_quat_rotate(object->rotation, (AbVec3){out[0], out[1], out[2]});
    }
    return ab_vec3_add(object->centre,
                       ab_quat_rotate(object->rotation, (AbVec3){at[0], at[1], at[2]}));
}

gboolean ab_object_has_box_of(const AbObject *object, const AbObject *other) {
    AbQuat a = object->rotation;
    AbQuat b = other->rotation;
    return ab_vec3_distance(object->centre, other->centre) == 0 &&
           ab_vec3_distance(object->size, other->size) == 0 && a.x == b.x && a.y == b.y &&
           a.z == b.z && a.w == b.w;
}
