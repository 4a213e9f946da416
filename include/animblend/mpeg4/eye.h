/* A VRM says how far its eye bones turn for a gaze, since large eyes soon leave their sockets. */
#pragma once

#include "animblend/rig/rig.h"

static inline gboolean ab_joint_is_eye(const AbRig *rig, int joint) {
    return joint == rig->role_joints[AB_ROLE_LEFT_EYE] ||
           joint == rig->role_joints[AB_ROLE_RIGHT_EYE];
}

/* Whether the joint is an eye that should stay still, and leave the gaze to expressions. */
static inline gboolean ab_eye_is_still(const AbRig *rig, int joint) {
    return rig->gaze.by_expression && ab_joint_is_eye(rig, joint);
}

/* The share, of a gaze that turns by the rotation vector `turn` about X or Y, that a joint takes.
 */
static inline float ab_eye_share(const AbRig *rig, int joint, AbVec3 turn) {
    gboolean outwards = (turn.y > 0) == (joint == rig->role_joints[AB_ROLE_LEFT_EYE]);
    AbGazeRange range = fabsf(turn.y) > fabsf(turn.x)
                            ? (outwards ? rig->gaze.outer : rig->gaze.inner)
                            : (turn.x > 0 ? rig->gaze.down : rig->gaze.up);
    return range.input > 0 && ab_joint_is_eye(rig, joint)
               ? range.output / MAX(range.input, ab_vec3_length(turn))
               : 1;
}
