/* One layer's <machine> with its names resolved. It is read-only, so characters share it. */
#pragma once

#include <libxml/tree.h>

#include "animblend/anim/spec.h"

typedef enum {
    AB_TEST_ABOVE,
    AB_TEST_BELOW,
    AB_TEST_EQUALS,
    AB_TEST_DIFFERS,
} AbTest;

typedef struct {
    int parameter;
    AbTest test;
    float value;
} AbCondition;

/* Whose transitions may cut a fade short, besides those from any state. */
typedef enum {
    AB_INTERRUPT_NONE,
    AB_INTERRUPT_SOURCE,
    AB_INTERRUPT_DESTINATION,
    AB_INTERRUPT_SOURCE_FIRST,
    AB_INTERRUPT_DESTINATION_FIRST,
} AbInterrupt;

typedef struct {
    int to;
    GArray *conditions; /* of AbCondition; all must hold */
    float exit;         /* in cycles; NAN if it may be taken at any time */
    float fade;
    gboolean fade_in_cycles; /* of the state that is left, instead of seconds */
    float offset;            /* cycles into the destination */
    gboolean to_self;        /* from any state: it may enter the present one again */
    AbInterrupt interrupt;
    gboolean ordered; /* of its own list, only earlier transitions may interrupt it */
} AbTransition;

/* The parameters that a state may follow. */
typedef enum {
    AB_DRIVE_SPEED,
    AB_DRIVE_OFFSET,
    AB_DRIVE_TIME,
    AB_DRIVE_MIRROR,
    AB_DRIVES,
} AbDrive;

/* A junction is passed through at once, by the first of its transitions that holds. */
typedef struct {
    const char *name;
    gboolean is_junction;
    const AbMotion *motion, *mirrored; /* either may be NULL */
    gboolean loops;
    float speed;
    float offset;          /* in cycles */
    int drives[AB_DRIVES]; /* parameters, or -1 */
    GArray *transitions;   /* of AbTransition, by priority */
} AbState;

typedef struct {
    const char *layer; /* its name, since other controllers may still insert layers */
    GArray *states;    /* of AbState */
    AbNameIndex *state_indices;
    GArray *any_state; /* of AbTransition */
    int start;         /* a state or a junction */
    int first_state;   /* where it starts if that junction leads nowhere */
    int leader;        /* the earlier graph whose states and timing it takes over, or -1 */
} AbGraph;

/* A graph for each layer that has a machine, leaders first. It borrows the elements' text. */
GPtrArray *ab_graphs_read(AbMixerSpec *spec, GError **error);

/* -1 with an error unless that is a state, and no junction. */
int ab_graph_find_state(const AbGraph *graph, const char *name, GError **error);

static inline const AbState *ab_graph_state(const AbGraph *graph, int index) {
    return &g_array_index(graph->states, AbState, index);
}
