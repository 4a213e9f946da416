/* A foot as a step describes it, and as its joints stand in model space. */
#pragma once

#include "animblend/control/legs.h"
#include "control/body/ground.h"

/* A footprint is the spot under the ankle of a flat foot. */
typedef struct {
    AbSpot print;
    float pitch;     /* heel up */
    float toe_bend;  /* against that */
    float clearance; /* of its lowest point */
    float swing;     /* 0..1 through the air; 0 on the ground */
} AbFootPose;

typedef struct {
    AbVec3 ankle;
    AbQuat foot, toes;
    float air; /* 0..1: how free it is to fall short, instead of pulling the pelvis down */
} AbFootPlace;

/* An AbFootPose as seen from the root, in floats, so that it can be gathered into lanes. */
typedef struct {
    float x, z, yaw, pitch, toe_bend, clearance, swing;
} AbSole;

/* Of the leg's length: in mid-swing the lowest point passes from toe to heel, with no corner. */
#define AB_SOLE_EASING 0.05F

/* As the next function, for a troupe: from a pair of AbSole to a pair of AbFootPlace. */
AB_KERNEL_FUNCTION(ab_feet_place, const AbLegs *legs, AbRows soles, AbRows places);

/* The print is given as seen from the root. */
AbFootPlace ab_foot_place(const AbLeg *leg, const AbFootPose *pose);
AbSpot ab_foot_print(const AbLeg *leg, const AbFootPlace *foot);

/* The yaw of a foot that has that rotation, however it is pitched. */
float ab_foot_heading(const AbLeg *leg, AbQuat foot);

/* Between the middle lines of two footprints, which stop short of heel and tip; 0 if they cross. */
double ab_soles_distance(const AbLegs *legs, AbSpot a, AbSpot b);
