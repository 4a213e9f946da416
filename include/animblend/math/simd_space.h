/* The twins of AbVec3, AbQuat and AbTransform, with one of them in each lane. */
#pragma once

#include "animblend/math/simd_functions.h"
#include "animblend/math/transform.h"

typedef struct {
    Floats x, y, z;
} Vec3s;

typedef struct {
    Floats x, y, z, w;
} Quats;

typedef struct {
    Vec3s t;
    Quats r;
    Vec3s s;
} Transforms;

/* --- Vectors --- */

INLINE Vec3s vec3s_of(AbVec3 v) {
    return (Vec3s){splat(v.x), splat(v.y), splat(v.z)};
}

INLINE Vec3s choose3(Ints mask, Vec3s yes, Vec3s no) {
    return (Vec3s){choose(mask, yes.x, no.x), choose(mask, yes.y, no.y), choose(mask, yes.z, no.z)};
}

INLINE Vec3s add3(Vec3s a, Vec3s b) {
    return (Vec3s){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE Vec3s sub3(Vec3s a, Vec3s b) {
    return (Vec3s){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE Vec3s mul3(Vec3s a, Vec3s b) {
    return (Vec3s){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINE Vec3s scale3(Vec3s v, Floats factor) {
    return (Vec3s){v.x * factor, v.y * factor, v.z * factor};
}

INLINE Vec3s mix3(Vec3s a, Vec3s b, Floats t) {
    return add3(a, scale3(sub3(b, a), t));
}

INLINE Floats dot3(Vec3s a, Vec3s b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE Vec3s cross3(Vec3s a, Vec3s b) {
    return (Vec3s){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE Floats length3(Vec3s v) {
    return square_root(dot3(v, v));
}

INLINE Floats distance3(Vec3s a, Vec3s b) {
    return length3(sub3(a, b));
}

/* The zero vector stays zero. */
INLINE Vec3s unit3(Vec3s v) {
    return scale3(v, 1 / at_least(length3(v), 1e-18F));
}

/* --- Rotations --- */

INLINE Quats quats_of(AbQuat q) {
    return (Quats){splat(q.x), splat(q.y), splat(q.z), splat(q.w)};
}

INLINE Quats choose4(Ints mask, Quats yes, Quats no) {
    return (Quats){choose(mask, yes.x, no.x), choose(mask, yes.y, no.y), choose(mask, yes.z, no.z),
                   choose(mask, yes.w, no.w)};
}

INLINE Floats dot(Quats a, Quats b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

INLINE Quats scaled(Quats q, Floats factor) {
    return (Quats){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

/* a + b * factor */
INLINE Quats add_scaled(Quats a, Quats b, Floats factor) {
    return (Quats){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor, a.w + b.w * factor};
}

INLINE Quats inverse(Quats q) {
    return (Quats){-q.x, -q.y, -q.z, q.w};
}

INLINE Quats multiply(Quats a, Quats b) {
    return (Quats){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                   a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                   a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                   a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/* inverse(a) * b */
INLINE Quats relative(Quats a, Quats b) {
    return (Quats){a.w * b.x - a.x * b.w - a.y * b.z + a.z * b.y,
                   a.w * b.y + a.x * b.z - a.y * b.w - a.z * b.x,
                   a.w * b.z - a.x * b.y + a.y * b.x - a.z * b.w,
                   a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z};
}

/* a * inverse(b), for one b in all lanes */
INLINE Quats without(Quats a, AbQuat b) {
    return multiply(a, quats_of(ab_quat_inverse(b)));
}

INLINE Quats normalized(Quats q) {
    return scaled(q, 1 / square_root(dot(q, q)));
}

/* On the short arc. */
INLINE Quats nlerp(Quats a, Quats b, Floats t) {
    return normalized(add_scaled(scaled(a, 1 - t), b, flip(t, dot(a, b))));
}

INLINE Vec3s rotate(Quats q, Vec3s v) {
    Vec3s axis = {q.x, q.y, q.z};
    Vec3s twice = scale3(cross3(axis, v), splat(2));
    return add3(add3(v, scale3(twice, q.w)), cross3(axis, twice));
}

/* Where it takes +X, and +Z. */
INLINE Vec3s left_of(Quats q) {
    return (Vec3s){1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z),
                   2 * (q.x * q.z - q.w * q.y)};
}

INLINE Vec3s front_of(Quats q) {
    return (Vec3s){2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x),
                   1 - 2 * (q.x * q.x + q.y * q.y)};
}

/* `axis` has unit length. */
INLINE Quats about_axis(Vec3s axis, Floats angle) {
    Phases half = phases_of(angle * 0.5F);
    return (Quats){axis.x * half.sine, axis.y * half.sine, axis.z * half.sine, half.cosine};
}

/* About X and then about Y, from the halves of those angles. */
INLINE Quats pitch_then_yaw(Phases pitch, Phases yaw) {
    return (Quats){yaw.cosine * pitch.sine, yaw.sine * pitch.cosine, -yaw.sine * pitch.sine,
                   yaw.cosine * pitch.cosine};
}

/* The shortest rotation between unit vectors; about `spare` where they are opposite. */
INLINE Quats arc_between(Vec3s from, Vec3s to, Vec3s spare) {
    Vec3s normal = cross3(from, to);
    Quats arc = {normal.x, normal.y, normal.z, 1 + dot3(from, to)};
    return choose4(arc.w > 1e-6F, normalized(arc), (Quats){spare.x, spare.y, spare.z, splat(0)});
}

/* The rotation by a vector of length up to about 2 pi, by the series of sine and cosine. */
INLINE Quats exponential(Vec3s v) {
    Floats half_squared = dot3(v, v) * 0.25F;
    Floats sine = splat(-1.0F / 1307674368000.0F);
    Floats cosine = splat(-1.0F / 87178291200.0F);
    double term = 1.0 / 6227020800;
#pragma GCC unroll 7
    for (int n = 13; n > 0; n -= 2) {
        sine = sine * half_squared + (float)term;
        cosine = cosine * half_squared + (float)(term * n);
        term *= -n * (n - 1);
    }
    sine *= 0.5F;
    return (Quats){v.x * sine, v.y * sine, v.z * sine, cosine};
}

/* The rotation vector, on the short arc. */
INLINE Vec3s logarithm(Quats q) {
    Vec3s axis = {q.x, q.y, q.z};
    return scale3(unit3(axis), flip(2 * arc_tangent(length3(axis), absolute(q.w)), q.w));
}

/* --- Transforms --- */

INLINE Vec3s transform_point(const Transforms *transform, Vec3s point) {
    return add3(transform->t, rotate(transform->r, mul3(transform->s, point)));
}
