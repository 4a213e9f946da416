/* A pose in an animator's terms, and the joint rotations that it comes to. Angles are in degrees.
 * A limb is described as if it were the left one. */
#pragma once

#include "mannequin/skeleton.h"

typedef struct {
    float lean; /* forwards */
    float turn; /* to the left */
    float tilt; /* to the right */
} Attitude;

/* All zero hangs straight down, with the palm to the thigh. */
typedef struct {
    float shrug;
    float swing;  /* forwards */
    float spread; /* outwards */
    float twist;  /* inwards */
    float elbow;
    float pronation;
    float flexion;   /* of the wrist, towards the palm */
    float deviation; /* of the wrist, towards the thumb */
    float curl;      /* of each finger joint */
    float fan;       /* between neighbouring fingers */
} Arm;

/* The knee follows from the ankle's place. */
typedef struct {
    AbVec3 ankle; /* in model space */
    float pitch;  /* heel up */
    float splay;  /* toes out */
    float toes;   /* bent up */
} Leg;

typedef struct {
    AbVec3 hips;                  /* from their place at rest */
    Attitude pelvis, chest, head; /* each in model space */
    Arm arms[2];
    Leg legs[2];
} Posture;

typedef struct {
    AbVec3 hips;
    AbQuat rotations[JOINT_COUNT];
} Pose;

Pose posture_solve(const Posture *posture);

/* Where the thigh starts, mirrored to the left. */
AbVec3 posture_hip_joint(const Posture *posture, Side side);

/* The distance from hip joint to ankle for a bend of the knee, and the reverse. */
float leg_reach(float knee);
float leg_knee(float reach);

Arm arm_mix(const Arm *from, const Arm *to, float t);
Posture posture_mix(const Posture *from, const Posture *to, float t);
