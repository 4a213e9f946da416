/* Shows breath, weight and sway on a body. */
#pragma once

#include "animblend/control/legs.h"

typedef struct {
    float breath;   /* the lungs' fullness */
    AbVec3 stance;  /* as in AbWeight */
    AbVec3 drift;   /* within 1 along each axis */
    float ease;     /* 0..1: how far the knees unlock */
    float standing; /* 0..1: how far the legs are free to shift the weight */
    float resting;  /* 0..1: how far the trunk is free to sway */
} AbTrunkLife;

/* Marks the channels above the hips that it writes. */
void ab_trunk_mark_live(const AbRig *rig, AbChannels *live);

/* Whether the pose stands upright with both feet down. */
gboolean ab_trunk_is_standing(const AbLegs *legs, AbPosing *posing);

/* `legs` is NULL for a body that has none. The head keeps its direction. */
void ab_trunk_show(const AbTrunkLife *life, const AbLegs *legs, AbPosing *posing);
