#include "animblend/math/quaternion.h"

AbQuat ab_quat_from_euler(AbVec3 angles) {
    AbQuat zy = ab_quat_mul(ab_quat_about(AB_VEC3_Z, angles.z), ab_quat_about(AB_VEC3_Y, angles.y));
    return ab_quat_mul(zy, ab_quat_about(AB_VEC3_X, angles.x));
}

AbVec3 ab_quat_log(AbQuat q) {
    q = ab_quat_align(q, AB_QUAT_IDENTITY);
    AbVec3 axis = {q.x, q.y, q.z};
    float sine = ab_vec3_length(axis);
    return ab_vec3_scale(axis, sine > 1e-6F ? 2 * atan2f(sine, q.w) / sine : 2);
}

AbQuat ab_quat_exp(AbVec3 rotation) {
    float angle = ab_vec3_length(rotation);
    AbVec3 v = ab_vec3_scale(rotation, angle > 1e-6F ? sinf(angle / 2) / angle : 0.5F);
    return (AbQuat){v.x, v.y, v.z, cosf(angle / 2)};
}

AbQuat ab_quat_nlerp(AbQuat a, AbQuat b, float t) {
    b = ab_quat_align(b, a);
    return ab_quat_normalize((AbQuat){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t,
                                      a.z + (b.z - a.z) * t, a.w + (b.w - a.w) * t});
}

AbQuat ab_quat_slerp(AbQuat a, AbQuat b, float t) {
    /* Within 2 degrees, the two differ by less than rounding. */
    if (fabsf(ab_quat_dot(a, b)) > 0.99985F && t >= 0 && t <= 1) {
        return ab_quat_nlerp(a, b, t);
    }
    AbVec3 whole = ab_quat_log(ab_quat_mul(ab_quat_inverse(a), b));
    return ab_quat_mul(a, ab_quat_exp(ab_vec3_scale(whole, t)));
}

float ab_quat_angle(AbQuat a, AbQuat b) {
    return ab_vec3_length(ab_quat_log(ab_quat_mul(ab_quat_inverse(a), b)));
}

static AbVec3 any_perpendicular(AbVec3 unit) {
    return ab_vec3_normalize(ab_vec3_cross(unit, fabsf(unit.x) < 0.9F ? AB_VEC3_X : AB_VEC3_Y));
}

AbQuat ab_quat_arc(AbVec3 from, AbVec3 to) {
    from = ab_vec3_normalize(from);
    to = ab_vec3_normalize(to);
    AbVec3 axis = ab_vec3_cross(from, to);
    if (ab_vec3_length(axis) > 1e-6F) {
        return ab_quat_about(ab_vec3_normalize(axis), ab_vec3_angle(from, to));
    }
    return ab_vec3_dot(from, to) < 0 ? ab_quat_about(any_perpendicular(from), AB_PI)
                                     : AB_QUAT_IDENTITY;
}

AbQuat ab_quat_fit(AbVec3 from, AbVec3 from_side, AbVec3 to, AbVec3 to_side) {
    AbQuat swing = ab_quat_arc(from, to);
    AbVec3 axis = ab_vec3_normalize(to);
    AbVec3 have = ab_vec3_cross(axis, ab_quat_rotate(swing, from_side));
    AbVec3 want = ab_vec3_cross(axis, to_side);
    float roll = atan2f(ab_vec3_dot(ab_vec3_cross(have, want), axis), ab_vec3_dot(have, want));
    return ab_quat_mul(ab_quat_about(axis, roll), swing);
}

AbQuat ab_quat_from_axes(AbVec3 x, AbVec3 y, AbVec3 z) {
    /* Each candidate is the answer times one of its own components: take the best conditioned. */
    AbQuat candidates[] = {
        {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    AbQuat best = candidates[0];
    for (int i = 1; i < 4; i++) {
        if (ab_quat_dot(candidates[i], candidates[i]) > ab_quat_dot(best, best)) {
            best = candidates[i];
        }
    }
    return ab_quat_normalize(best);
}

float ab_quat_twist(AbQuat q, AbVec3 axis) {
    q = ab_quat_align(q, AB_QUAT_IDENTITY);
    return 2 * atan2f(ab_vec3_dot((AbVec3){q.x, q.y, q.z}, axis), q.w);
}
