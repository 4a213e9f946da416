/* Keeps one hand and forearm out of the body and the furniture. Each gap may close only by a share
 * of itself in a given time, so a hand slows before it lands, and one that is clear is left alone.
 */
#pragma once

#include "control/hands/physique.h"
#include "control/hands/room.h"
#include "control/hands/solver.h"

/* Zeroed, it is off. */
typedef struct {
    float linger;     /* seconds for which it stays on */
    float watched;    /* seconds for which it has been */
    gboolean recalls; /* the rest holds the last tick */
    float gaps[AB_MOST_PADS][AB_BULKS];
    AbVec3 places[AB_MOST_PADS];
} AbGuard;

/* One tick's view of it, in model space. */
typedef struct {
    const AbGuard *before;
    const AbHand *hand;
    const AbFleshPose *flesh;
    const AbRoom *room;
    AbRigid moved;   /* from the last tick's model space to this one's */
    guint32 touched; /* the box that the hand is to touch, which gives a little */
    guint32 ignored;
    float floor;      /* a height that the hand stays above; or -INFINITY */
    gboolean at_once; /* a hand that is inside comes out without delay */

    AbVec3 pads[AB_MOST_PADS]; /* in the forearm's frame or the hand's */

    /* As of the last demands. */
    AbVec3 places[AB_MOST_PADS];
    AbClearance gaps[AB_MOST_PADS][AB_BULKS];
} AbWatch;

/* Returns whether it is on, which it stays for a fade's length after it is last `wanted`. */
gboolean ab_guard_switch(AbGuard *guard, gboolean wanted, float seconds);

/* Fills in the pads, for an arm that stands as `pose`. */
void ab_watch_read_pads(AbWatch *watch, AbPosing *posing, const AbArmPose *pose);

void ab_watch_demand(AbWatch *watch, const AbArmPose *pose, AbArmSolver *solver);

/* Notes where the tick left the arm. */
void ab_guard_remember(AbGuard *guard, const AbWatch *watch, const AbArmPose *pose);
