/* The rules of one avatar. Each `find` marks the channels that its `apply` writes. */
#pragma once

#include "animblend/anim/posing.h"

/* A joint of a second armature, such as a coat's, and its place on its twin in the body. */
typedef struct {
    int joint, leader;
    AbTransform offset;
} AbFollower;

/* Of AbFollower, parents first. */
GArray *ab_followers_find(const AbRig *rig, AbChannels *live);
void ab_followers_apply(const GArray *followers, AbPosing *posing);

/* The blendshapes that one group of a VRM's expressions moves. */
typedef struct {
    GArray *shapes[AB_EXPRESSION_GROUPS]; /* of ints; empty if no expression overrides the group */
} AbOverridden;

/* Returns whether any expression overrides any other. */
gboolean ab_overridden_find(AbOverridden *overridden, const AbRig *rig);
void ab_overridden_apply(const AbOverridden *overridden, AbPosing *posing);
void ab_overridden_clear(AbOverridden *overridden);
