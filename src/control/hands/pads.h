/* A hand and its forearm as spheres, fitted to the avatar's mesh. */
#pragma once

#include "control/hands/arm.h"
#include "control/hands/surface.h"

#define AB_MOST_PADS 36
#define AB_FOREARM_PADS 3 /* they come first */

typedef struct {
    int joint;
    AbVec3 centre; /* from the joint, in its axes and in metres */
    float radius;
} AbPad;

typedef struct {
    int count;
    AbPad pads[AB_MOST_PADS];
    int fingertip;   /* the index finger's pad, or else the furthest from the wrist */
    float length;    /* from the wrist to the end of the longest finger */
    float thickness; /* from the palm point to the skin that faces things */
} AbPads;

void ab_pads_fit(AbPads *pads, const AbArm *arm, const AbSurface *surface);

static inline AbVec3 ab_pad_place(const AbPad *pad, AbPosing *posing) {
    AbTransform joint = ab_posing_model(posing, pad->joint);
    return ab_vec3_add(joint.t, ab_quat_rotate(joint.r, pad->centre));
}
