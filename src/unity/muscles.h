/* Unity's humanoid clips, whose curves are "muscles": angles from a crouch, each as a share of its
 * usual range. They hold no skeleton, and take their meaning from a T-pose. */
#pragma once

#include "animblend/curves/raw_clip.h"

/* A clip's curves are three for each role, about its bone's X, Y and Z, and then the body's. */
enum {
    AB_MUSCLE_ROOT_T = 3 * AB_ROLE_COUNT,
    AB_MUSCLE_ROOT_Q = AB_MUSCLE_ROOT_T + 3,
    AB_MUSCLE_CURVES = AB_MUSCLE_ROOT_Q + 4,
};

/* The curve of that attribute, such as "Left Arm Down-Up" or "RootT.x"; or -1. */
int ab_muscle_find(const char *attribute);

/* The clip from `start` to `end` on `figure`, which is from ab_unity_figure_new(). It animates the
 * roles that have any curve; a curve that is NULL counts as 0. */
AbRawClip *ab_muscles_decode(GArray *const curves[AB_MUSCLE_CURVES], const AbRig *figure,
                             float start, float end);

/* A humanoid's centre of mass as Unity weighs it. `model` has a transform for each joint. */
AbVec3 ab_unity_centre_of_mass(const AbRig *rig, const AbTransform *model);

/* The way that its shoulders and hips face, taken together. */
AbQuat ab_unity_body_turn(const AbRig *rig, const AbTransform *model);
