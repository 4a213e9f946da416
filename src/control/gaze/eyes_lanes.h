/* For kernels: the eyes of a troupe, by their bones if they have them and else by blendshapes. */
#pragma once

#include "animblend/anim/troupe_joints.h"
#include "control/gaze/look_eyes.h"

/* The twin of AbAngles. */
typedef struct {
    Floats yaw, pitch;
} Angles;

static inline Angles angles_of(Vec3s direction) {
    return (Angles){arc_tangent(direction.x, direction.z),
                    arc_tangent(-direction.y, hypotenuse(direction.x, direction.z))};
}

/* Takes +Z to that direction. */
static inline Quats rotation_by(Angles angles) {
    return pitch_then_yaw(phases_of(angles.pitch * 0.5F), phases_of(angles.yaw * 0.5F));
}

/* Blends the gaze's blendshapes, by `weight`, to show that turn. */
static inline void show_gaze_shapes(AbTroupe *troupe, const AbEyes *eyes, Angles turn,
                                    Floats weight, Ints where) {
    Angles share = {turn.yaw / AB_EYE_RANGE.yaw, turn.pitch / AB_EYE_RANGE.pitch};
    for (guint i = 0; i < eyes->shapes->len; i++) {
        const AbGazeShape *shape = &g_array_index(eyes->shapes, AbGazeShape, i);
        Floats along = at_least(shape->turn.yaw * share.yaw + shape->turn.pitch * share.pitch, 0);
        set_scalar(troupe, shape->shape,
                   mix(scalar_of(troupe, shape->shape), along * shape->gain, weight), where);
    }
}
