/* The bones and blendshapes that turn a rig's eyes. */
#pragma once

#include "animblend/anim/layout.h"

/* Radians: yaw towards the character's left, pitch downwards. */
typedef struct {
    float yaw, pitch;
} AbAngles;

/* Takes +Z to that direction. */
static inline AbQuat ab_angles_rotation(AbAngles angles) {
    AbQuat yaw = ab_quat_about(AB_VEC3_Y, angles.yaw);
    AbQuat pitch = ab_quat_about(AB_VEC3_X, angles.pitch);
    return (AbQuat){yaw.w * pitch.x, yaw.y * pitch.w, -yaw.y * pitch.x, yaw.w * pitch.w};
}

/* How far eyes turn, and what a gaze blendshape at 1 stands for. */
#define AB_EYE_RANGE ((AbAngles){0.6F, 0.4F})

typedef struct {
    int shape;
    float gain;
    AbAngles turn;  /* what it stands for at `gain`, as shares of AB_EYE_RANGE */
    AbAngles shows; /* its part in the gaze that all of them show, for each unit of its weight */
} AbGazeShape;

typedef struct {
    int joints[2];  /* left and right, or -1 */
    GArray *shapes; /* of AbGazeShape */
} AbEyes;

void ab_eyes_init(AbEyes *eyes, const AbRig *rig);
void ab_eyes_clear(AbEyes *eyes);

static inline int ab_eyes_either_bone(const AbEyes *eyes) {
    return eyes->joints[eyes->joints[0] < 0];
}

static inline gboolean ab_eyes_have_bones(const AbEyes *eyes) {
    return ab_eyes_either_bone(eyes) >= 0;
}

static inline gboolean ab_eyes_can_turn(const AbEyes *eyes) {
    return ab_eyes_have_bones(eyes) || eyes->shapes->len > 0;
}

/* Whether idle life reads and turns them by the bones, and not by blendshapes. */
static inline gboolean ab_eyes_use_bones(const AbEyes *eyes, const AbRig *rig) {
    return ab_eyes_have_bones(eyes) && !(rig->gaze.by_expression && eyes->shapes->len > 0);
}

/* The weight index of a channel that turns them, or -1. */
int ab_eyes_probe(const AbEyes *eyes, const AbLayout *layout);

/* How far blendshapes of those weights turn the gaze. */
AbAngles ab_eyes_shown(const AbEyes *eyes, const float *shapes);
