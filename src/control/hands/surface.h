/* Clouds of points on parts of an avatar at rest, as GArrays of AbVec3 in model space. */
#pragma once

#include "animblend/import/skin.h"

/* Lengths in this folder suit an adult with arms of this length, and are scaled by `size`. */
#define AB_ADULT_ARM 0.53F

typedef struct {
    const AbRig *rig;
    const AbSkin *skin;
    float size; /* 1 for an adult */
} AbSurface;

/* Points about `spacing` apart on each triangle that has a corner which moves with one of the roles
 * from `first` to `last`. What a hand holds is not part of it. */
GArray *ab_surface_sample(const AbSurface *surface, AbRole first, AbRole last, float spacing);

/* A copy of the skin, as a thigh sees it in sitting: what partly moves with the pelvis or the shin
 * is drawn back with them. `hip` and `knee` are joints. */
AbSkin *ab_surface_sit(const AbSurface *surface, int hip, int knee);

/* An elliptical section: its centre, and its radii along and across `side`. */
typedef struct {
    AbVec3 centre;
    float along_side, across;
} AbSection;

/* Adds a tube between two sections, to stand in for a part that has no mesh. */
void ab_surface_add_tube(GArray *points, AbSection from, AbSection to, AbVec3 side);
