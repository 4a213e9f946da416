/* A hand and its forearm as spheres, fitted to the avatar's mesh. */
#pragma once

#include "control/hands/fingers.h"
#include "control/hands/surface.h"

#define AB_MOST_PADS 32
#define AB_FOREARM_PADS 3 /* they come first */

typedef struct {
    int finger;    /* the index of its joint in the AbFingers, or -1 */
    AbVec3 centre; /* in that joint's axes; else in the frame of the forearm or the hand */
} AbPad;

typedef struct {
    int count;
    AbPad pads[AB_MOST_PADS];
    float radii[AB_MOST_PADS];
    int knuckle;     /* a pad near the middle of the hand */
    int fingertip;   /* the index finger's pad, or else the furthest from the wrist */
    float length;    /* from the wrist to the end of the longest finger */
    float thickness; /* from the palm point to the skin that faces things */
} AbPads;

/* How far from a solid that it touches the palm point stays. The flesh of a thick hand gives. */
static inline float ab_pads_standoff(const AbPads *pads) {
    return MIN(0.7F * pads->thickness, 0.02F);
}

/* An arm with all that is known of its hand. */
typedef struct {
    gboolean exists; /* else the rest means nothing */
    AbArm arm;
    AbFingers fingers;
    AbPads pads;
} AbHand;

/* Fills in its pads, once it has the rest. */
void ab_pads_fit(AbHand *hand, const AbSurface *surface);

/* Each in the frame of the forearm or the hand. */
typedef struct {
    float x[AB_MOST_PADS], y[AB_MOST_PADS], z[AB_MOST_PADS];
} AbPadPlaces;

static inline AbVec3 ab_pad_place(const AbPadPlaces *places, int pad) {
    return (AbVec3){places->x[pad], places->y[pad], places->z[pad]};
}

/* Where the pads are as the fingers stand. Zeroed, it is yet to be read. */
typedef struct {
    AbQuat turns[AB_MOST_FINGER_JOINTS];
    AbPadPlaces centres;
} AbGrasp;

/* It is quick while the fingers are still. */
void ab_grasp_read(AbGrasp *grasp, const AbHand *hand, const AbPosing *posing);
