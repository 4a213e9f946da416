#include "control/machine/choice.h"

#define CYCLE_SLACK 1e-5 /* so that ticks that add up to an exit time reach it */

static gboolean holds(const AbCondition *condition, const AbMixer *mixer) {
    float value = ab_mixer_parameter(mixer, condition->parameter);
    switch (condition->test) {
    case AB_TEST_ABOVE:
        return value > condition->value;
    case AB_TEST_BELOW:
        return value < condition->value;
    case AB_TEST_EQUALS:
        return value == condition->value;
    default:
        return value != condition->value;
    }
}

static gboolean all_hold(const AbTransition *transition, const AbMixer *mixer) {
    for (guint i = 0; i < transition->conditions->len; i++) {
        if (!holds(&g_array_index(transition->conditions, AbCondition, i), mixer)) {
            return FALSE;
        }
    }
    return TRUE;
}

void ab_mark_conditions(const AbTransition *transition, guint8 *used) {
    for (guint i = 0; used && i < transition->conditions->len; i++) {
        used[g_array_index(transition->conditions, AbCondition, i).parameter] = TRUE;
    }
}

int ab_pass_junctions(const AbGraph *graph, int node, const AbMixer *mixer, guint8 *used) {
    for (int passed = 0; ab_graph_state(graph, node)->is_junction; passed++) {
        const GArray *ways = ab_graph_state(graph, node)->transitions;
        guint way = 0;
        while (way < ways->len && !all_hold(&g_array_index(ways, AbTransition, way), mixer)) {
            way++;
        }
        /* Out of the deepest nest and into another; any longer way is a circle. */
        if (way == ways->len || passed > 2 * AB_MAX_DEPTH) {
            return -1;
        }
        ab_mark_conditions(&g_array_index(ways, AbTransition, way), used);
        node = g_array_index(ways, AbTransition, way).to;
    }
    return node;
}

/* An exit time counts only in the tick that passes it: in every cycle if it is at most 1, and else
 * once. One that has no conditions is not missed for a fade that was still running. */
static gboolean is_due(const AbTransition *transition, const AbStay *stay, gboolean in_time) {
    if (isnan(transition->exit)) {
        return TRUE;
    }
    double before = stay->checked - transition->exit + CYCLE_SLACK;
    double now = stay->cycles - transition->exit + CYCLE_SLACK;
    gboolean will_come = in_time && stay->rate > 0;
    if (transition->exit <= 1) {
        return will_come || floor(now) > floor(before);
    }
    return (will_come || now >= 0) && (before < 0 || transition->conditions->len == 0);
}

typedef struct {
    const AbGraph *graph;
    const AbStanding *standing;
    const AbMixer *mixer;
    gboolean in_time;
} Choice;

static const AbTransition *try_list(const Choice *choice, const GArray *list, const AbStay *stay) {
    const AbTransition *running = choice->standing->running;
    for (guint i = 0; i < list->len; i++) {
        const AbTransition *transition = &g_array_index(list, AbTransition, i);
        if (transition == running && running->ordered) {
            break;
        }
        if (transition == running || !is_due(transition, stay, choice->in_time) ||
            !all_hold(transition, choice->mixer)) {
            continue;
        }
        int state = ab_pass_junctions(choice->graph, transition->to, choice->mixer, NULL);
        gboolean may_stay = list != choice->graph->any_state || transition->to_self;
        if (state >= 0 && (may_stay || state != choice->standing->present.state)) {
            return transition;
        }
    }
    return NULL;
}

const AbTransition *ab_choose_transition(const AbGraph *graph, const AbStanding *standing,
                                         const AbMixer *mixer, gboolean in_time) {
    const AbStay *source = &standing->source;
    const AbStay *present = &standing->present;
    const AbStay *const ORDERS[][2] = {
        [AB_INTERRUPT_SOURCE] = {source},
        [AB_INTERRUPT_DESTINATION] = {present},
        [AB_INTERRUPT_SOURCE_FIRST] = {source, present},
        [AB_INTERRUPT_DESTINATION_FIRST] = {present, source},
    };
    const AbStay *const *order =
        ORDERS[standing->running ? standing->running->interrupt : AB_INTERRUPT_DESTINATION];
    Choice choice = {graph, standing, mixer, in_time};
    const AbTransition *chosen = try_list(&choice, graph->any_state, present);
    for (guint i = 0; !chosen && i < G_N_ELEMENTS(*ORDERS) && order[i]; i++) {
        chosen = try_list(&choice, ab_graph_state(graph, order[i]->state)->transitions, order[i]);
    }
    return chosen;
}
