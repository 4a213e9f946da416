/* What one hand has been told to do. On the engine's thread, it turns that into each tick's intent,
 * and raises the events. */
#pragma once

#include "control/hands/reach.h"
#include "control/hands/room.h"

typedef enum {
    AB_ERRAND_IDLE,
    AB_ERRAND_MOVING, /* an event is owed */
    AB_ERRAND_ARRIVED,
    AB_ERRAND_UNREACHABLE,
    AB_ERRAND_RELEASING,
} AbErrandState;

typedef struct AbErrand AbErrand;

/* Zeroed, it is idle. */
struct AbErrand {
    AbErrandState state;
    AbGrip grip;
    AbTarget target;
    char *name; /* of the target, for events */
    guint move;

    gint64 arrived_us;
    float doubt; /* seconds for which the pose has been at odds with the state */
    gboolean is_pumping;
    guint32 partner; /* the character that shakes this hand, or 0 */
    int face;        /* of the box that it touches, from 1; 0 before one is chosen */

    /* The place in world space, smoothed, since trackers jitter and tick at their own rates. */
    gboolean follows; /* else the rest is yet to be set */
    AbVec3 given, place, velocity;
    float still; /* seconds since the given place changed */
};

typedef struct {
    const AbBinding *binding;
    const AbPhysique *physique;
    AbSide side;
    const AbReach *reach;
    const AbRoom *room;
    gboolean avoids; /* hands stay out of solids */
} AbErrandView;

/* Takes `name`. */
void ab_errand_begin(AbErrand *errand, const AbErrandView *view, AbGrip grip, AbTarget target,
                     char *name);
void ab_errand_release(AbErrand *errand);

/* The same by a command, which is owed an event even if the hand was doing nothing. */
void ab_errand_withdraw(AbErrand *errand);

/* Ends it at once, with the event that is owed. */
void ab_errand_drop(AbErrand *errand, const AbErrandView *view);

AbIntent ab_errand_prepare(AbErrand *errand, const AbErrandView *view, float seconds);

const char *ab_grip_name(AbGrip grip);
const char *ab_errand_state_name(AbErrandState state);

static inline const char *ab_hand_name(AbSide side) {
    return side == AB_SIDE_LEFT ? "left" : "right";
}

/* Any character's; NULL if its hands have never been used. Defined by the controller. */
const AbErrand *ab_errand_of(const AbCharacterView *character, AbSide side);
const AbPhysique *ab_physique_of(const AbCharacterView *character);
