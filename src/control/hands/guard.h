/* Keeps one hand and forearm out of the body and the furniture. Each gap may close only by a share
 * of itself in a given time, so a hand slows before it lands and a clear one is left alone. */
#pragma once

#include "control/hands/guard_kernel.h"
#include "control/hands/room.h"
#include "control/hands/solver.h"

/* Zeroed, it is off. */
typedef struct {
    float linger;     /* seconds for which it stays on */
    float watched;    /* seconds for which it has been */
    gboolean recalls; /* the stance is that of the last tick */
    AbArmStance stance;
} AbGuard;

/* One tick's view of it, in model space. */
typedef struct {
    const AbGuard *before;
    const AbHand *hand;
    const AbGrasp *grasp;
    const AbFleshPose *flesh;
    const AbRoom *room;
    AbRigid moved;   /* from the last tick's model space to this one's */
    guint32 touched; /* the box that the hand is to touch, into which its flesh may press */
    guint32 table;   /* the box that it is to stay on top of */
    AbVec3 own_palm; /* where it would be without correction */
    float floor;     /* a height that the hand stays above; or -INFINITY */
    float calm;      /* as for the solver: the hand slows sooner */
    gboolean
        points; /* the aim comes before the forearm and the head, which on a toy are in its way */
    gboolean at_once; /* a hand that is inside comes out without delay */

    AbArmStance stance; /* as of the last demands */
} AbWatch;

/* Returns whether it is on, which it stays for a fade's length after it is last `wanted`. */
gboolean ab_guard_switch(AbGuard *guard, gboolean wanted, float seconds);

void ab_watch_demand(AbWatch *watch, const AbArmPose *pose, AbArmSolver *solver);

/* Notes where the tick left the arm. */
void ab_guard_remember(AbGuard *guard, const AbWatch *watch, const AbArmPose *pose);
