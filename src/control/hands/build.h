/* The proportions of the body that a motion was made on. Retargeting keeps each bone's turn, so
 * these bones, turned as the avatar's are, give the pose as it was at its source. */
#pragma once

#include "animblend/mpeg4/mapper.h"
#include "control/hands/arm.h"

/* Each bone is in the axes of the avatar's joint that carries it. */
typedef enum {
    AB_BONE_COLLAR, /* from the neck to where the clavicle turns */
    AB_BONE_SHOULDER,
    AB_BONE_ELBOW,
    AB_BONE_WRIST,
    AB_ARM_BONES,

    AB_BONE_HEAD = AB_ARMS * AB_ARM_BONES, /* from the neck */
    AB_BONE_SKULL,                         /* on to the middle of the head */
    AB_BONES,
} AbBuildBone;

typedef struct {
    AbVec3 bones[AB_BONES];
    float trunk;      /* from the hip joints to the neck */
    float half_width; /* between the hip joints */
    float thigh;
    float palm; /* from the wrist to the middle knuckle; 0 if it has no fingers */
} AbBuild;

/* The avatar's joints that carry the bones. */
typedef struct {
    int joints[AB_BONES];
} AbCarriers;

/* These need humanoid rigs. */
AbCarriers ab_carriers_find(const AbRig *rig, const AbArm *left, const AbArm *right);
AbBuild ab_build_of_greta(const AbCarriers *carriers, const AbMapper *mapper);
AbBuild ab_build_of_rig(const AbCarriers *carriers, const AbRig *rig, const AbRig *source);

void ab_build_approach(AbBuild *build, const AbBuild *goal, float share);
