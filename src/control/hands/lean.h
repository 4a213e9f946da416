/* The trunk's help in a reach. A lean is a rotation vector in model space: the turn of the chest,
 * which the hips and the spine share. The feet stay as they are. */
#pragma once

#include "animblend/control/legs.h"
#include "control/hands/arm.h"

#define AB_MOST_SPINE_JOINTS 4

typedef struct {
    int count; /* 0 if the trunk cannot help */
    int joints[AB_MOST_SPINE_JOINTS];
    gboolean hinges; /* the first is the hips, which tilt on the thighs */
    int thighs[AB_ARMS];
    int neck;
    gboolean stands; /* on these legs */
    AbLegs legs;
} AbSpine;

/* A spine before it leant, from which the effect of any other lean can be told. */
typedef struct {
    AbVec3 pivots[AB_MOST_SPINE_JOINTS];
    AbVec3 hinge;
    float balance; /* metres that the pelvis moves back for each radian of a bow */
    AbVec3 shoulders[AB_ARMS];
    AbVec3 lean; /* that it was then given */
} AbSpinePose;

void ab_spine_init(AbSpine *spine, const AbRig *rig);
void ab_spine_mark_live(const AbSpine *spine, AbChannels *live);

AbSpinePose ab_spine_lean(const AbSpine *spine, AbPosing *posing, AbVec3 lean);

/* What a hand asks of the trunk. */
typedef struct {
    const AbArm *arm;
    AbVec3 shoulder; /* where it is now */
    AbVec3 target;
    float effort;   /* the share of the deepest lean that it may ask for */
    gboolean alone; /* the other hand is free, so the shoulder may turn towards the target */
} AbLeanNeed;

/* The least lean that brings the target into easy reach. FALSE, with the lean that comes nearest,
 * if even the stretched arm is then more than `slack` short. */
gboolean ab_spine_find_lean(const AbSpine *spine, const AbSpinePose *pose, const AbLeanNeed *need,
                            float slack, AbVec3 *lean);

/* The turn alone that helps with a target behind or across the body. */
AbVec3 ab_spine_find_turn(const AbSpinePose *pose, const AbLeanNeed *need);
