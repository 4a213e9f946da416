/* Makes one layer play the state that its machine is in. */
#pragma once

#include "animblend/control/binding.h"
#include "control/machine/choice.h"

typedef struct AbRunner AbRunner;

struct AbRunner {
    const AbGraph *graph;
    const AbBinding *binding;
    const AbRunner *leader; /* or NULL */
    int layer;
    AbStanding standing; /* a follower's state is -1 where it has none of the leader's name */

    /* What it last gave the layer. */
    const AbMotion *motion;
    float tempo;
    float offset, time; /* the values of those parameters */

    gboolean has_entered; /* since followers last looked */
    float last_fade;
};

/* A follower is in its leader's. */
const char *ab_runner_state_name(const AbRunner *runner);

/* Begins a state, `offset` cycles in. This makes no fade and raises no event. */
void ab_runner_put(AbRunner *runner, int state, float offset);

/* The same with both. */
void ab_runner_enter(AbRunner *runner, int state, float offset, float fade);

/* Takes over the state that `old` was in before a reload, which has kept what it could of the
 * layer. FALSE if there is no such state now. */
gboolean ab_runner_resume(AbRunner *runner, const AbRunner *old);

/* The state that a follower should be in, or -1. */
int ab_runner_leaders_state(const AbRunner *runner);

/* Before the mixer advances as far. */
void ab_runner_advance(AbRunner *runner, double seconds);

/* Follows the state's parameters or the leader, and takes back a layer that has been emptied. */
void ab_runner_update(AbRunner *runner);
