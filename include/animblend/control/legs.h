/* A humanoid's legs and soles, measured from its rest pose, which stands flat on the floor. */
#pragma once

#include "animblend/anim/posing.h"
#include "animblend/control/limb.h"

#define AB_LEG_STRAIGHTEST 0.997F /* of its length */

typedef struct {
    AbLimb limb;
    int toes;    /* the joint, or -1 */
    AbQuat flat; /* the foot's rotation when it is flat and heads along +Z */
    AbQuat flat_toes;
    AbVec3 shin_hinge; /* the knee's axis, in the axes of the lower leg */

    /* From the ankle of such a foot. It rolls about the heel and the ball. */
    AbVec3 heel, ball, tip;
} AbLeg;

typedef struct {
    AbLeg of[2]; /* by AbSide */
    int hips;
    AbVec3 pelvis;    /* midway between the hip joints */
    float half_width; /* from there to either */
    float thigh, shin;
    float ankle_height, ankle_z;
    float size; /* the pelvis's height over 0.89 m: lengths go with it, times with its root */
} AbLegs;

/* FALSE if the rig has no pair of legs that it stands on. */
gboolean ab_legs_measure(const AbRig *rig, AbLegs *legs);

/* Marks the channels that posing them needs. */
void ab_legs_mark_live(const AbLegs *legs, AbChannels *live);

/* How far a hip joint could rise, and its leg still reach the ankle; negative if it must sink. */
float ab_leg_headroom(AbVec3 hip, AbVec3 ankle, float reach);

/* Turns the pelvis about its middle and then moves it, in model space. The legs bend so that the
 * feet stay as they are, and the pelvis sinks as far as a straight leg needs for that. */
void ab_legs_shift_pelvis(const AbLegs *legs, AbPosing *posing, AbVec3 shift, AbQuat turn);
