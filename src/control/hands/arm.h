/* An arm in the same terms on every rig. Each bone has a frame whose Z runs along it. With the arm
 * held forward, elbow down and thumb up, Y is up in all of them. */
#pragma once

#include "animblend/anim/posing.h"
#include "animblend/control/limb.h"
#include "control/hands/ease.h"

#define AB_ARMS 2 /* indexed by AbSide */
#define AB_MOST_TWISTERS 4

/* A bone that spreads the wrist's twist along the forearm. */
typedef struct {
    int joint;
    float share;
} AbTwister;

typedef struct {
    AbSide side;
    float sign; /* 1 on the left and -1 on the right: the way out along X */
    AbLimb limb;
    int chest;   /* what the arm hangs from, or -1 */
    int collar;  /* the clavicle, or -1 */
    int carrier; /* what the elbow hangs from: the upper arm, or a twist bone of it */

    /* A joint's rotation times these is its frame. */
    AbQuat chest_axes, upper_axes, lower_axes, hand_axes;

    AbVec3 palm; /* in the hand's frame, from the wrist */
    int twister_count;
    AbTwister twisters[AB_MOST_TWISTERS];
} AbArm;

/* In model space. */
typedef struct {
    AbQuat chest; /* its turn from the rest pose */
    AbQuat shrug; /* a turn of the clavicle that the pose does not have yet */
    AbVec3 collar, shoulder, elbow, wrist;
    AbQuat upper, lower, hand; /* frames */
} AbArmPose;

/* FALSE if the rig lacks the upper arm, the forearm or the hand. */
gboolean ab_arm_init(AbArm *arm, const AbRig *rig, AbSide side);
void ab_arm_mark_live(const AbArm *arm, AbChannels *live);

/* The rig's joint for a role of the left side, on this arm's side; or -1. */
static inline int ab_arm_joint(const AbArm *arm, const AbRig *rig, AbRole role) {
    return rig->role_joints[ab_role_on_side(role, arm->side)];
}

AbArmPose ab_arm_read(const AbArm *arm, AbPosing *posing);

/* Turns the joints from `from`, which is how they stand, to `to`. */
void ab_arm_write(const AbArm *arm, AbPosing *posing, const AbArmPose *from, const AbArmPose *to);

/* A point of the hand's frame, in model space. */
static inline AbVec3 ab_arm_point(const AbArmPose *pose, AbVec3 in_hand) {
    return ab_vec3_add(pose->wrist, ab_quat_rotate(pose->hand, in_hand));
}

/* The way that the palm faces, in the hand's frame. */
static inline AbVec3 ab_arm_facing(const AbArm *arm) {
    return (AbVec3){-arm->sign, 0, 0};
}
