/* Which transition a machine takes. Nothing here changes anything. */
#pragma once

#include "animblend/anim/mixer.h"
#include "control/machine/graph.h"

/* Time spent in a state, in cycles of its motion, whichever way that plays. */
typedef struct {
    int state;
    double cycles;
    double checked; /* where they stood when transitions were last tried */
    double rate;    /* cycles per second */
} AbStay;

/* Where a machine stands. */
typedef struct {
    AbStay present;
    const AbTransition *running; /* the one whose fade is under way, or NULL */
    AbStay source;               /* what that one left */
    double fade_left;            /* seconds */
} AbStanding;

/* The transition to take now, or NULL. With `in_time`, it is the one that will be taken if the
 * parameters stay as they are, whatever its exit time. */
const AbTransition *ab_choose_transition(const AbGraph *graph, const AbStanding *standing,
                                         const AbMixer *mixer, gboolean in_time);

/* The state that entering `node` comes to, through any junctions; or -1. Unless `used` is NULL, it
 * sets that flag for each parameter tested on the way. */
int ab_pass_junctions(const AbGraph *graph, int node, const AbMixer *mixer, guint8 *used);

/* Likewise for one transition's own conditions. */
void ab_mark_conditions(const AbTransition *transition, guint8 *used);
