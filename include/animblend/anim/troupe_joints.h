/* For kernels: a troupe's joints and blendshapes, as anim/posing.h has one pose's.
 *
 * A change is made only in the lanes `where`, and leaves the others exactly as they were. So work
 * may be skipped when no lane needs it, without one pose depending on another. */
#pragma once

#include "animblend/anim/troupe.h"
#include "animblend/math/simd_space.h"

/* From a bit for each of the troupe. */
static inline Ints lanes_of(const AbTroupe *troupe, guint bits) {
    Ints lanes = {0};
    for (int i = 0; i < WIDTH; i++) {
        lanes[i] = -(gint32)(bits >> MIN(i, troupe->count - 1) & 1);
    }
    return lanes;
}

/* --- The floats of the poses, which are fetched four at a time --- */

/* A rotation's y, z and w are fetched with its x. */
INLINE int parts_at(const AbTroupe *troupe, int at) {
    return at < troupe->layout->scalar_offset ? 4 : 1;
}

static __attribute__((noinline, unused)) void fetch_values(AbTroupe *troupe, int first) {
    for (int at = first, part = 0; part < parts_at(troupe, first); at += AB_LANES, part++) {
        gather_four((Floats *)troupe->values + at, &troupe->poses, at);
    }
    troupe->marks[first / 4] = AB_TROUPE_READ;
    troupe->marked[troupe->marked_count++] = first;
}

INLINE Floats *values_at(AbTroupe *troupe, int at) {
    if (troupe->marks[at >> 2] == AB_TROUPE_UNREAD) {
        fetch_values(troupe, at & ~3);
    }
    return (Floats *)troupe->values + at;
}

INLINE Floats *values_to_change(AbTroupe *troupe, int at) {
    Floats *values = values_at(troupe, at);
    troupe->marks[at >> 2] = AB_TROUPE_CHANGED;
    return values;
}

/* A blendshape's index is its scalar's. */
INLINE Floats scalar_of(AbTroupe *troupe, int scalar) {
    return *values_at(troupe, troupe->layout->scalar_offset + scalar);
}

INLINE void set_scalar(AbTroupe *troupe, int scalar, Floats value, Ints where) {
    Floats *own = values_to_change(troupe, troupe->layout->scalar_offset + scalar);
    *own = choose(where, value, *own);
}

/* The lanes in which no command holds that blendshape. */
static inline Ints free_to_move(const AbTroupe *troupe, int shape) {
    Ints free = EVERYWHERE;
    for (int i = 0; i < WIDTH; i++) {
        if (troupe->held.of[i] && !isnan(((const float *)troupe->held.of[i])[shape])) {
            free[i] = 0;
        }
    }
    return free;
}

/* --- Local space --- */

INLINE Quats local_rotation(AbTroupe *troupe, int joint) {
    int lane = troupe->layout->lanes[AB_CHANNEL_ROTATION][joint];
    if (lane < 0) {
        return quats_of(troupe->layout->rig->joints[joint].rest.r);
    }
    const Floats *x = values_at(troupe, ab_lanes_quat_offset(lane));
    return (Quats){x[0], x[AB_LANES], x[2 * AB_LANES], x[3 * AB_LANES]};
}

INLINE Vec3s local_vector(AbTroupe *troupe, int lane, AbVec3 rest) {
    return lane < 0 ? vec3s_of(rest)
                    : (Vec3s){scalar_of(troupe, lane), scalar_of(troupe, lane + 1),
                              scalar_of(troupe, lane + 2)};
}

INLINE Vec3s local_position(AbTroupe *troupe, int joint) {
    return local_vector(troupe, troupe->layout->lanes[AB_CHANNEL_TRANSLATION][joint],
                        troupe->layout->rig->joints[joint].rest.t);
}

/* A joint is known only while its parent is. */
static inline void forget_model(AbTroupe *troupe, int joint) {
    if (troupe->known[joint]) {
        troupe->known[joint] = FALSE;
        AB_FOR_EACH_CHILD (child, troupe->layout, joint) {
            forget_model(troupe, child);
        }
    }
}

/* These need a lane for that channel. */
INLINE void set_local_rotation(AbTroupe *troupe, int joint, Quats rotation, Ints where) {
    int lane = troupe->layout->lanes[AB_CHANNEL_ROTATION][joint];
    g_assert(lane >= 0);
    Floats *x = values_to_change(troupe, ab_lanes_quat_offset(lane));
    x[0] = choose(where, rotation.x, x[0]);
    x[AB_LANES] = choose(where, rotation.y, x[AB_LANES]);
    x[2 * AB_LANES] = choose(where, rotation.z, x[2 * AB_LANES]);
    x[3 * AB_LANES] = choose(where, rotation.w, x[3 * AB_LANES]);
    forget_model(troupe, joint);
}

static inline void set_local_position(AbTroupe *troupe, int joint, Vec3s position, Ints where) {
    int lane = troupe->layout->lanes[AB_CHANNEL_TRANSLATION][joint];
    g_assert(lane >= 0);
    set_scalar(troupe, lane, position.x, where);
    set_scalar(troupe, lane + 1, position.y, where);
    set_scalar(troupe, lane + 2, position.z, where);
    forget_model(troupe, joint);
}

/* The rotation by a small vector, as seen from a joint's rest pose; -1 stands for the model. */
static inline Quats in_rest_axes(const AbRig *rig, int joint, Vec3s about) {
    return exponential(
        joint < 0 ? about : rotate(quats_of(ab_quat_inverse(rig->joints[joint].model.r)), about));
}

/* Turn a joint by a small rotation vector, whose axes are the model's in the rest pose and have
 * since moved with the joint itself, or with its parent. A joint of -1 is skipped. */
static inline void bend(AbTroupe *troupe, int joint, Vec3s about, Ints where) {
    if (joint >= 0) {
        Quats turn = in_rest_axes(troupe->layout->rig, joint, about);
        set_local_rotation(troupe, joint, multiply(local_rotation(troupe, joint), turn), where);
    }
}

static inline void bend_from_above(AbTroupe *troupe, int joint, Vec3s about, Ints where) {
    if (joint >= 0) {
        Quats turn = in_rest_axes(troupe->layout->rig, troupe->layout->parents[joint], about);
        set_local_rotation(troupe, joint, multiply(turn, local_rotation(troupe, joint)), where);
    }
}

/* --- Model space --- */

static inline const Transforms *model_of(AbTroupe *troupe, int joint);

static __attribute__((noinline, unused)) void find_model(AbTroupe *troupe, int joint) {
    const AbLayout *layout = troupe->layout;
    const Transforms *parent = model_of(troupe, layout->parents[joint]);
    Transforms *model = (Transforms *)troupe->models + joint;
    model->t = transform_point(parent, local_position(troupe, joint));
    model->r = multiply(parent->r, local_rotation(troupe, joint));
    model->s = mul3(parent->s, local_vector(troupe, layout->lanes[AB_CHANNEL_SCALE][joint],
                                            layout->rig->joints[joint].rest.s));
    troupe->known[joint] = TRUE;
}

/* It holds until that joint, or one above it, is changed and asked for again. A joint of -1 gives
 * the identity. */
static inline const Transforms *model_of(AbTroupe *troupe, int joint) {
    static const Transforms IDENTITY = {.r.w = {EACH_LANE(1)},
                                        .s = {{EACH_LANE(1)}, {EACH_LANE(1)}, {EACH_LANE(1)}}};
    if (joint < 0) {
        return &IDENTITY;
    }
    if (!troupe->known[joint]) {
        find_model(troupe, joint);
    }
    return (const Transforms *)troupe->models + joint;
}

INLINE const Transforms *parent_model(AbTroupe *troupe, int joint) {
    return model_of(troupe, troupe->layout->parents[joint]);
}

/* A joint's turn from its rest pose. */
static inline Quats turn_from_rest(AbTroupe *troupe, int joint) {
    return joint < 0
               ? quats_of(AB_QUAT_IDENTITY)
               : without(model_of(troupe, joint)->r, troupe->layout->rig->joints[joint].model.r);
}

static inline void set_model_rotation(AbTroupe *troupe, int joint, Quats rotation, Ints where) {
    set_local_rotation(troupe, joint, relative(parent_model(troupe, joint)->r, rotation), where);
}

/* Turns a joint about its own origin, by a rotation in model space. */
static inline void turn_joint(AbTroupe *troupe, int joint, Quats turn, Ints where) {
    Quats above = parent_model(troupe, joint)->r;
    Vec3s axis = rotate(inverse(above), (Vec3s){turn.x, turn.y, turn.z});
    Quats own = {axis.x, axis.y, axis.z, turn.w};
    set_local_rotation(troupe, joint, multiply(own, local_rotation(troupe, joint)), where);
}

/* An axis that the parent has collapsed gives 0. */
static inline void set_model_position(AbTroupe *troupe, int joint, Vec3s position, Ints where) {
    const Transforms *parent = parent_model(troupe, joint);
    Vec3s s = parent->s;
    Vec3s shrink = {only(s.x != 0, 1 / s.x), only(s.y != 0, 1 / s.y), only(s.z != 0, 1 / s.z)};
    Vec3s local = rotate(inverse(parent->r), sub3(position, parent->t));
    set_local_position(troupe, joint, mul3(shrink, local), where);
}
