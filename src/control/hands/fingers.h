/* The shapes that a hand's fingers take, as local rotations for any rig. */
#pragma once

#include "control/hands/arm.h"

typedef enum {
    AB_FINGERS_RESTING, /* on a thigh or a table */
    AB_FINGERS_FLAT,    /* on whatever is touched */
    AB_FINGERS_OPEN,    /* held out for a handshake */
    AB_FINGERS_CLASPED,
    AB_FINGERS_CUPPED,
    AB_FINGERS_POINTING,
    AB_FINGER_SHAPES,
} AbFingerShape;

#define AB_MOST_FINGER_JOINTS 24 /* 15 with roles, and those between them and the hand */

typedef struct {
    int count;
    int joints[AB_MOST_FINGER_JOINTS];
    int parents[AB_MOST_FINGER_JOINTS];    /* indices into these; -1 is the hand */
    AbVec3 offsets[AB_MOST_FINGER_JOINTS]; /* in the parent's axes, in metres */
    AbQuat shapes[AB_MOST_FINGER_JOINTS][AB_FINGER_SHAPES];

    /* The pointing ray in the hand's frame. It has no direction on a rig without that finger. */
    AbVec3 ray_from, ray;
} AbFingers;

void ab_fingers_init(AbFingers *fingers, const AbArm *arm, const AbRig *rig);

/* The index of a joint among them, or -1. */
int ab_fingers_find(const AbFingers *fingers, int joint);

void ab_fingers_mark_live(const AbFingers *fingers, AbChannels *live);

/* Blends the shapes in. The pose keeps what `weights`, one for each shape, leave of 1. */
void ab_fingers_pose(const AbFingers *fingers, AbPosing *posing, const float *weights);

/* The way that a finger's bone runs at rest, by its role on the left side. */
AbVec3 ab_finger_rest_way(const AbArm *arm, const AbRig *rig, AbRole role);
