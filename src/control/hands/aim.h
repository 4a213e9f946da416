/* Finds the angles at which a person would hold an arm to some purpose. The answer changes smoothly
 * with the question, also where the arm falls short. All is in model space. */
#pragma once

#include "control/hands/angles.h"

typedef struct {
    AbVec3 palm;   /* where it is wanted */
    AbVec3 facing; /* the way that it should face; zero leaves it as the forearm holds it */
    AbVec3 ahead;  /* the way that the fingers should run; or zero */
    float turned;  /* the usual turn of the forearm: 0 is thumb up, and a quarter turn palm down */
    float elbow;   /* how far out it swivels */
    AbFingerShape fingers;
    gboolean is_rough; /* a few millimetres do not matter */
} AbAim;

/* `base` is the arm as the layers have it. */
AbArmAngles ab_aim_palm(const AbArm *arm, const AbArmPose *base, const AbAim *aim);
AbArmAngles ab_aim_finger(const AbArm *arm, const AbFingers *fingers, const AbArmPose *base,
                          AbVec3 target);

/* The angle by which the pointing ray misses. */
float ab_aim_miss(const AbFingers *fingers, const AbArmPose *pose, AbVec3 target);

/* How far from where its shoulder is an arm puts its palm with ease, the clavicle helping. */
float ab_aim_easy_reach(const AbArm *arm);
