/* A pose as VMC wants it: a root, and humanoid bones that a receiver copies onto its own. */
#pragma once

#include "animblend/base/xml.h"
#include "animblend/control/character.h"

/* What the receiver's skeleton is taken to be. */
typedef enum {
    AB_VMC_T_POSE, /* the humanoid bones alone, each unrotated in a T-pose, in metres */
    AB_VMC_AVATAR, /* the avatar's own file, with its hierarchy, axes and units */
} AbVmcRest;

typedef struct {
    const AbRig *rig;
    AbVmcRest rest;
    gboolean travel_in_hips;

    /* For AB_VMC_T_POSE. */
    AbRole parents[AB_ROLE_COUNT];
    AbQuat axes[AB_ROLE_COUNT]; /* from the receiver's axes for that bone to the avatar's */

    /* For AB_VMC_AVATAR: how the receiver has turned every joint's axes on importing the file. */
    AbQuat import_turn;

    AbTransform *posed, *received; /* scratch, per joint */
} AbVmcBody;

/* Reads the attributes "rest" and "travel". Borrows the rig. */
void ab_vmc_body_init(AbVmcBody *body, const AbCharacterInfo *info, const xmlNode *element);
void ab_vmc_body_clear(AbVmcBody *body);

/* Fills in the roles that the rig has, and gives the root. Their scales mean nothing. */
AbTransform ab_vmc_body_solve(AbVmcBody *body, const AbCharacterView *character,
                              AbTransform bones[AB_ROLE_COUNT]);

/* As in Unity's HumanBodyBones. */
char *ab_vmc_bone_name(AbRole role);
