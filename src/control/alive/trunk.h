/* Shows breath, weight and sway on the bodies of a troupe. */
#pragma once

#include "animblend/anim/troupe.h"
#include "animblend/control/legs.h"

/* All floats, so that it can be gathered into lanes. */
typedef struct {
    float breath;   /* the lungs' fullness */
    AbVec3 stance;  /* as in AbWeight */
    AbVec3 drift;   /* within 1 along each axis */
    float ease;     /* 0..1: how far the knees unlock */
    float standing; /* 0..1: how far the legs are free to shift the weight */
    float resting;  /* 0..1: how far the trunk is free to sway */
} AbTrunkLife;

/* Tells, for each of the troupe, whether its pose stands upright with both feet down. */
AB_KERNEL_FUNCTION(ab_trunk_find_upright, AbTroupe *troupe, const AbLegs *legs, gboolean *upright);

/* Adds each AbTrunkLife. `legs` is NULL for a body that has none. The head keeps its direction. */
AB_KERNEL_FUNCTION(ab_trunk_show, AbTroupe *troupe, const AbLegs *legs, AbRows lives);
