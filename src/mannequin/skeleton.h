/* The mannequin's joints, in a T-pose in which no joint is rotated. */
#pragma once

#include <glib.h>

#include "animblend/math/quaternion.h"

enum {
    FINGER_COUNT = 5,
    FINGER_JOINTS = 3
};

/* Parents come first. The joints from EYE on are the left ones; the right ones follow them. */
typedef enum {
    HIPS,
    SPINE,
    CHEST,
    UPPER_CHEST,
    NECK,
    HEAD,
    EYE,
    THIGH,
    SHIN,
    FOOT,
    TOES,
    SHOULDER,
    UPPER_ARM,
    FOREARM,
    HAND,
    THUMB,
    INDEX_FINGER = THUMB + FINGER_JOINTS,
    MIDDLE_FINGER = INDEX_FINGER + FINGER_JOINTS,
    RING_FINGER = MIDDLE_FINGER + FINGER_JOINTS,
    LITTLE_FINGER = RING_FINGER + FINGER_JOINTS,
    RIGHT_EYE = LITTLE_FINGER + FINGER_JOINTS,
    JOINT_COUNT = RIGHT_EYE + (RIGHT_EYE - EYE),
} Joint;

typedef enum {
    LEFT,
    RIGHT
} Side;

/* `joint` is a left or a middle one. */
static inline Joint joint_on(Side side, Joint joint) {
    return side == RIGHT && joint >= EYE ? joint + (RIGHT_EYE - EYE) : joint;
}

/* Takes a point on the left to that side. */
static inline AbVec3 point_on(Side side, AbVec3 point) {
    return (AbVec3){side == RIGHT ? -point.x : point.x, point.y, point.z};
}

/* The caller frees the name. */
char *joint_name(Joint joint);

/* -1 for the hips. */
int joint_parent(Joint joint);

/* At rest, in model space and from the parent. */
AbVec3 joint_position(Joint joint);
AbVec3 joint_offset(Joint joint);
