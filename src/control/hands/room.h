/* The seat and the solid objects that a character's hands could meet, in its model space. */
#pragma once

#include "animblend/control/world.h"
#include "control/hands/hull.h"

#define AB_MOST_BOXES 6

typedef struct {
    guint32 serial;
    AbVec3 centre;
    AbQuat rotation;
    AbVec3 half;    /* of its size */
    float distance; /* from the middle of the search */
} AbBox;

typedef struct {
    int count;
    AbBox boxes[AB_MOST_BOXES];
} AbRoom;

/* The nearest that come within `radius` of `centre`. On the engine's thread. */
void ab_room_gather(AbRoom *room, const AbWorld *world, const AbCharacterView *character,
                    AbVec3 centre, float radius);

/* From a point to the nearest of its surface. */
AbClearance ab_box_clearance(const AbBox *box, AbVec3 point);
