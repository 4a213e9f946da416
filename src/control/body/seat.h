/* How a body of any size sits on a seat of any height, and gets down to it and up again. */
#pragma once

#include "animblend/control/legs.h"

#define AB_LOWEST_SEAT 0.25F
#define AB_HIGHEST_SEAT 0.8F

/* Seen from the root, which stays with the feet. */
typedef struct {
    AbVec3 pelvis;
    float edge;       /* how far behind the root the seat's front is */
    float heel_raise; /* on a high seat it perches on its toes */
    float dangle;     /* on a higher one its feet are this far off the floor */
    float thigh_rise; /* how much steeper than on a chair the thighs rise to the knees */
} AbSeatFit;

AbSeatFit ab_seat_fit(const AbLegs *legs, float height, float depth);

typedef struct {
    AbVec3 pelvis;
    float lean;     /* of the trunk, forwards */
    float airborne; /* 0..1: how far its feet have left the floor for good */
    float heel_raise, dangle, thigh_rise;
} AbSeatPose;

/* `progress` goes from 0, standing with the pelvis at `standing`, to 1, and back to get up. */
AbSeatPose ab_seat_pose(const AbLegs *legs, const AbSeatFit *fit, AbVec3 standing, float progress);

/* How much of the seated clip shows then. */
float ab_seat_clip_weight(const AbSeatFit *fit, float progress);
