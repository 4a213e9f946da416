/* For kernels: the legs of a troupe, in model space. */
#pragma once

#include "animblend/anim/troupe_joints.h"
#include "animblend/control/legs.h"

typedef struct {
    Vec3s hip, thigh, shin; /* where it starts, and its two bones */
    Quats upper, lower;
    Vec3s hinge;
} LegPoses;

static inline LegPoses read_leg(AbTroupe *troupe, const AbLeg *leg) {
    const Transforms *end = model_of(troupe, leg->limb.end);
    const Transforms *lower = model_of(troupe, leg->limb.lower);
    const Transforms *upper = model_of(troupe, leg->limb.upper);
    return (LegPoses){upper->t,
                      sub3(lower->t, upper->t),
                      sub3(end->t, lower->t),
                      upper->r,
                      lower->r,
                      rotate(upper->r, vec3s_of(leg->limb.hinge))};
}

static inline void write_leg(AbTroupe *troupe, const AbLeg *leg, const LegPoses *pose, Quats foot,
                             Ints where) {
    set_model_rotation(troupe, leg->limb.upper, normalized(pose->upper), where);
    set_model_rotation(troupe, leg->limb.lower, normalized(pose->lower), where);
    set_model_rotation(troupe, leg->limb.end, foot, where);
}

/* From the hip joint to the ankle. */
INLINE Vec3s leg_span(const LegPoses *pose) {
    return add3(pose->thigh, pose->shin);
}

/* That share of its length; or its span, if it is straighter. */
static inline Floats straightened(const LegPoses *pose, float share) {
    return maximum(share * (length3(pose->thigh) + length3(pose->shin)), length3(leg_span(pose)));
}

/* How far a hip joint could rise, and its leg still reach the ankle; negative if it must sink. */
static inline Floats headroom(Vec3s hip, Vec3s ankle, Floats reach) {
    Vec3s way = sub3(hip, ankle);
    Floats squared = reach * reach;
    return square_root(maximum(squared - way.x * way.x - way.z * way.z, squared * 0.25F)) - way.y;
}

/* A positive turn of the shin about it bends the leg further. */
static inline Vec3s knee_axis(const LegPoses *pose) {
    Vec3s normal = cross3(unit3(pose->thigh), unit3(pose->shin));
    return unit3(add3(normal, scale3(pose->hinge, splat(AB_LIMB_HINGE_SAY))));
}

/* The turn of the shin about `axis` that puts the ankle `distance` from the hip. */
static inline Floats find_knee_bend(const LegPoses *pose, Vec3s axis, Floats distance) {
    Floats cosine =
        dot3(pose->thigh, pose->shin) - dot3(pose->thigh, axis) * dot3(pose->shin, axis);
    Floats sine = dot3(cross3(pose->thigh, pose->shin), axis);
    Floats now = arc_tangent(sine, cosine);

    /* From the change: a straight leg's bend magnifies every rounding error. */
    Floats before = length3(leg_span(pose));
    Floats change = (distance - before) * (distance + before) * 0.5F;
    Floats wanted_sine = square_root(at_least(sine * sine - change * (2 * cosine + change), 0));
    Floats wanted =
        minimum(arc_tangent(wanted_sine, cosine + change), at_least(now, AB_LIMB_DEEPEST_BEND));

    /* A leg that is bent backwards passes through straight as it shortens, without a jump. */
    Floats backwards =
        choose(wanted < -now, -2 * wanted, 2 * now * decay(absolute((wanted + now) / now)));
    return wanted + only(now < 0, backwards) - now;
}

/* About the hip joint. */
static inline void turn_leg(LegPoses *pose, Quats turn) {
    pose->thigh = rotate(turn, pose->thigh);
    pose->shin = rotate(turn, pose->shin);
    pose->hinge = rotate(turn, pose->hinge);
    pose->upper = multiply(turn, pose->upper);
    pose->lower = multiply(turn, pose->lower);
}

/* Bends and swings the leg as little as puts its ankle `way` from the hip joint. It is exact until
 * the leg is all but straight, and stops dead there. */
static inline void place_ankle(LegPoses *pose, Vec3s way) {
    Vec3s axis = knee_axis(pose);
    Floats distance = minimum(length3(way), straightened(pose, AB_LIMB_FULL_REACH));
    Quats knee = about_axis(axis, find_knee_bend(pose, axis, distance));
    pose->shin = rotate(knee, pose->shin);
    pose->lower = multiply(knee, pose->lower);
    turn_leg(pose, arc_between(unit3(leg_span(pose)), unit3(way), axis));
}

/* Where a hip joint goes, as the pelvis turns about its middle and then moves. */
static inline Vec3s moved_with_pelvis(const LegPoses both[2], Vec3s point, Vec3s shift,
                                      Quats turn) {
    Vec3s middle = mix3(both[0].hip, both[1].hip, splat(0.5F));
    return add3(add3(middle, rotate(turn, sub3(point, middle))), shift);
}

/* Makes that move. The legs go with it, in the troupe and in `both`. */
static inline void move_pelvis(AbTroupe *troupe, const AbLegs *legs, LegPoses both[2], Vec3s shift,
                               Quats turn, Ints where) {
    Vec3s hips = moved_with_pelvis(both, model_of(troupe, legs->hips)->t, shift, turn);
    Vec3s left = moved_with_pelvis(both, both[0].hip, shift, turn);
    both[1].hip = moved_with_pelvis(both, both[1].hip, shift, turn);
    both[0].hip = left;
    turn_leg(&both[0], turn);
    turn_leg(&both[1], turn);
    turn_joint(troupe, legs->hips, turn, where);
    set_model_position(troupe, legs->hips, hips, where);
}

/* The same, but the legs bend so that the feet stay as they are, and the pelvis sinks as far as a
 * straight leg needs for that. */
static inline void shift_over_feet(AbTroupe *troupe, const AbLegs *legs, Vec3s shift, Quats turn,
                                   Ints where) {
    static const float SINK_EASING = 0.004F; /* metres over which a leg takes the pelvis down */
    LegPoses both[] = {read_leg(troupe, &legs->of[0]), read_leg(troupe, &legs->of[1])};
    Transforms feet[2];
    Floats sink = {0};
    for (int side = 0; side < 2; side++) {
        feet[side] = *model_of(troupe, legs->of[side].limb.end);
        Vec3s hip = moved_with_pelvis(both, both[side].hip, shift, turn);
        /* A knee that is nearly straight magnifies any corner here, so there is none. */
        Floats easing = at_most(distance3(hip, both[side].hip), SINK_EASING * legs->size);
        Floats need = -headroom(hip, feet[side].t, straightened(&both[side], AB_LEG_STRAIGHTEST));
        sink = (sink + need + hypotenuse(sink - need, easing)) * 0.5F;
    }
    shift.y -= sink;
    move_pelvis(troupe, legs, both, shift, turn, where);
    for (int side = 0; side < 2; side++) {
        place_ankle(&both[side], sub3(feet[side].t, both[side].hip));
        write_leg(troupe, &legs->of[side], &both[side], feet[side].r, where);
    }
}
