/* Points a rig's eyes, by their bones if it has them and else by blendshapes. */
#pragma once

#include "animblend/anim/posing.h"

/* Radians: yaw towards the character's left, pitch downwards. */
typedef struct {
    float yaw, pitch;
} AbAngles;

static inline AbAngles ab_angles_of(AbVec3 direction) {
    return (AbAngles){
        atan2f(direction.x, direction.z),
        atan2f(-direction.y, sqrtf(direction.x * direction.x + direction.z * direction.z))};
}

/* Takes +Z to that direction. */
static inline AbQuat ab_angles_rotation(AbAngles angles) {
    AbQuat yaw = ab_quat_about(AB_VEC3_Y, angles.yaw);
    AbQuat pitch = ab_quat_about(AB_VEC3_X, angles.pitch);
    return (AbQuat){yaw.w * pitch.x, yaw.y * pitch.w, -yaw.y * pitch.x, yaw.w * pitch.w};
}

/* How far eyes turn, and what a gaze blendshape at 1 stands for. */
#define AB_EYE_RANGE ((AbAngles){0.6F, 0.4F})

static inline AbAngles ab_angles_in_eye_range(AbAngles angles) {
    return (AbAngles){ab_clamp(angles.yaw, -AB_EYE_RANGE.yaw, AB_EYE_RANGE.yaw),
                      ab_clamp(angles.pitch, -AB_EYE_RANGE.pitch, AB_EYE_RANGE.pitch)};
}

typedef struct {
    int joints[2]; /* left and right, or -1 */
    GArray *shapes;
} AbEyes;

void ab_eyes_init(AbEyes *eyes, const AbRig *rig);
void ab_eyes_clear(AbEyes *eyes);
gboolean ab_eyes_can_turn(const AbEyes *eyes);

/* Whether ab_eyes_read() and ab_eyes_turn() go by the bones, and not by blendshapes. */
gboolean ab_eyes_use_bones(const AbEyes *eyes, const AbRig *rig);

/* The weight index of a channel that turns them, or -1. */
int ab_eyes_probe(const AbEyes *eyes, const AbLayout *layout);

/* How far blendshapes of those weights turn the gaze. */
AbAngles ab_eyes_shown(const AbEyes *eyes, const float *shapes);

/* How far the eyes are turned in their sockets. */
AbAngles ab_eyes_read(const AbEyes *eyes, const AbPosing *posing);

/* Turns both further, as far as their range allows. */
void ab_eyes_turn(const AbEyes *eyes, AbAngles by, AbPosing *posing);

/* Blends the eyes, by `weight`, to look from `origin` at `point`; those and the head's
 * transform are in model space. */
void ab_eyes_aim(const AbEyes *eyes, const AbLayout *layout, AbTransform head, AbVec3 origin,
                 AbVec3 point, float weight, float *pose);
