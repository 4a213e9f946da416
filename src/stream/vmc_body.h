/* A pose as VMC wants it: humanoid bones only, each relative to its humanoid parent. */
#pragma once

#include "animblend/control/listener.h"

typedef struct {
    const AbRig *rig;
    AbRole parents[AB_ROLE_COUNT];
    AbQuat axes[AB_ROLE_COUNT]; /* from the receiver's axes for that bone to the avatar's */
    AbTransform *model;         /* scratch, per joint */
} AbVmcBody;

/* With `t_pose` the receiver's bones are unrotated in a T-pose; otherwise they are the avatar's.
 * Borrows the rig. */
void ab_vmc_body_init(AbVmcBody *body, const AbRig *rig, gboolean t_pose);
void ab_vmc_body_clear(AbVmcBody *body);

/* Fills in the roles that the rig has, in metres and without scale. Top bones include `root`. */
void ab_vmc_body_solve(AbVmcBody *body, const AbCharacterView *character, AbTransform root,
                       AbTransform bones[AB_ROLE_COUNT]);

/* As in Unity's HumanBodyBones. */
char *ab_vmc_bone_name(AbRole role);
