/* Reads <machine>. */
#include "control/machine/graph.h"

#include <string.h>

#include "animblend/anim/mixer.h"
#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "animblend/base/xml.h"

#define ANY_STATE "*"

static void clear_transition(gpointer transition) {
    g_array_unref(((AbTransition *)transition)->conditions);
}

static GArray *transitions_new(void) {
    GArray *transitions = g_array_new(FALSE, FALSE, sizeof(AbTransition));
    g_array_set_clear_func(transitions, clear_transition);
    return transitions;
}

static void clear_state(gpointer state) {
    g_array_unref(((AbState *)state)->transitions);
}

static void graph_free(gpointer data) {
    AbGraph *graph = data;
    g_array_unref(graph->states);
    g_array_unref(graph->any_state);
    ab_name_index_free(graph->state_indices);
    g_free(graph);
}

static int find_state(const AbGraph *graph, const char *name, GError **error) {
    int index = ab_name_index_find(graph->state_indices, name);
    if (index < 0) {
        g_autofree const char **names = g_new(const char *, graph->states->len);
        for (guint i = 0; i < graph->states->len; i++) {
            names[i] = ab_graph_state(graph, (int)i)->name;
        }
        ab_error_set_unknown(error, "state", name, names, (int)graph->states->len);
    }
    return index;
}

int ab_graph_find_state(const AbGraph *graph, const char *name, GError **error) {
    int index = find_state(graph, name, error);
    if (index >= 0 && ab_graph_state(graph, index)->is_junction) {
        ab_error_set(error, AB_ERROR_INVALID, "\"%s\" is a junction; expected a state", name);
        return -1;
    }
    return index;
}

static gboolean read_motion(const AbMixerSpec *spec, const xmlNode *element, const char *attribute,
                            const AbMotion **motion, GError **error) {
    const char *name = ab_xml_text(element, attribute, NULL);
    return !name || (*motion = ab_spec_find_motion(spec, name, error));
}

static gboolean read_state(AbGraph *graph, AbMixerSpec *spec, const xmlNode *element,
                           GError **error) {
    static const char *const DRIVES[] = {"speed-parameter", "offset-parameter", "time-parameter",
                                         "mirror-parameter"};
    AbState state = {.name = ab_xml_text(element, "name", ""),
                     .is_junction = ab_xml_is(element, "junction"),
                     .loops = ab_xml_flag(element, "loop", TRUE),
                     .speed = (float)ab_xml_number(element, "speed", 1),
                     .offset = (float)ab_xml_number(element, "offset", 0)};
    if (strcmp(state.name, ANY_STATE) == 0) {
        return ab_fail(error, AB_ERROR_INVALID, "\"*\" stands for any state, and cannot name one");
    }
    if (ab_name_index_find(graph->state_indices, state.name) >= 0) {
        return ab_fail(error, AB_ERROR_INVALID, "a second state named \"%s\"", state.name);
    }
    if (!read_motion(spec, element, "motion", &state.motion, error) ||
        !read_motion(spec, element, "mirrored", &state.mirrored, error)) {
        return FALSE;
    }
    for (AbDrive drive = 0; drive < AB_DRIVES; drive++) {
        const char *name = ab_xml_text(element, DRIVES[drive], NULL);
        state.drives[drive] = name ? ab_spec_use_parameter(spec, name) : -1;
    }
    if (state.mirrored && state.drives[AB_DRIVE_MIRROR] < 0) {
        return ab_fail(error, AB_ERROR_INVALID, "\"mirrored\" needs a mirror-parameter");
    }
    state.transitions = transitions_new();
    ab_name_index_set(graph->state_indices, state.name, (int)graph->states->len);
    g_array_append_val(graph->states, state);
    return TRUE;
}

static gboolean read_when(AbMixerSpec *spec, const xmlNode *when, GArray *conditions,
                          GError **error) {
    static const char *const TESTS[] = {"above", "below", "equals", "differs"};
    guint before = conditions->len;
    int parameter = ab_spec_use_parameter(spec, ab_xml_text(when, "parameter", ""));
    for (AbTest test = 0; test < G_N_ELEMENTS(TESTS); test++) {
        AbCondition condition = {parameter, test, (float)ab_xml_number(when, TESTS[test], NAN)};
        g_array_append_vals(conditions, &condition, !isnan(condition.value));
    }
    return conditions->len > before ||
           ab_xml_fail(error, when, "<when> needs above, below, equals or differs");
}

static gboolean read_conditions(AbMixerSpec *spec, const xmlNode *element, GArray *conditions,
                                GError **error) {
    const char *trigger = ab_xml_text(element, "trigger", NULL);
    if (trigger) {
        AbCondition is_set = {ab_spec_use_trigger(spec, trigger), AB_TEST_DIFFERS, 0};
        g_array_append_val(conditions, is_set);
    }
    AB_XML_FOR_EACH (when, element) {
        if (!read_when(spec, when, conditions, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static AbInterrupt read_interrupt(const xmlNode *element) {
    static const char *const NAMES[] = {"none", "source", "destination", "source-first",
                                        "destination-first"};
    for (AbInterrupt interrupt = 0; interrupt < G_N_ELEMENTS(NAMES); interrupt++) {
        if (strcmp(ab_xml_text(element, "interrupt", ""), NAMES[interrupt]) == 0) {
            return interrupt;
        }
    }
    return AB_INTERRUPT_DESTINATION;
}

static gboolean read_transition(AbGraph *graph, AbMixerSpec *spec, const xmlNode *element,
                                GError **error) {
    const char *from_name = ab_xml_text(element, "from", "");
    gboolean from_any = strcmp(from_name, ANY_STATE) == 0;
    int from = from_any ? 0 : find_state(graph, from_name, error);
    int to = from < 0 ? -1 : find_state(graph, ab_xml_text(element, "to", ""), error);
    if (to < 0) {
        return FALSE;
    }
    gboolean in_cycles = ab_xml_text(element, "fade-cycles", NULL) != NULL;
    if (in_cycles && ab_xml_text(element, "fade", NULL)) {
        return ab_fail(error, AB_ERROR_INVALID, "expected either fade or fade-cycles");
    }
    AbTransition transition = {
        .to = to,
        .conditions = g_array_new(FALSE, FALSE, sizeof(AbCondition)),
        .exit = (float)ab_xml_number(element, "exit", NAN),
        .fade = (float)ab_xml_number(element, in_cycles ? "fade-cycles" : "fade", AB_DEFAULT_FADE),
        .fade_in_cycles = in_cycles,
        .offset = (float)ab_xml_number(element, "offset", 0),
        .to_self = ab_xml_flag(element, "self", ab_xml_text(element, "trigger", NULL) != NULL),
        .interrupt = read_interrupt(element),
        .ordered = ab_xml_flag(element, "ordered", TRUE),
    };
    g_array_append_val(from_any ? graph->any_state : ab_graph_state(graph, from)->transitions,
                       transition);
    return read_conditions(spec, element, transition.conditions, error);
}

static gboolean read_children(AbGraph *graph, AbMixerSpec *spec, const xmlNode *machine,
                              gboolean transitions, GError **error) {
    AB_XML_FOR_EACH (child, machine) {
        if (ab_xml_is(child, "transition") == transitions &&
            !(transitions ? read_transition : read_state)(graph, spec, child, error)) {
            ab_xml_locate_error(error, child);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean find_leader(AbGraph *graph, const GPtrArray *graphs, const xmlNode *machine,
                            GError **error) {
    const char *name = ab_xml_text(machine, "follows", "");
    if (ab_xml_child(machine, "transition") || ab_xml_child(machine, "junction")) {
        return ab_fail(error, AB_ERROR_INVALID, "a machine that follows a layer has only states");
    }
    for (guint i = 0; i < graphs->len; i++) {
        const AbGraph *other = graphs->pdata[i];
        if (other != graph && other->leader < 0 && strcmp(other->layer, name) == 0) {
            graph->leader = (int)i;
            for (guint state = 0; state < graph->states->len; state++) {
                if (find_state(other, ab_graph_state(graph, (int)state)->name, error) < 0) {
                    return FALSE;
                }
            }
            return TRUE;
        }
    }
    return ab_fail(error, AB_ERROR_UNKNOWN,
                   "it follows \"%s\", but no layer of that name has a machine of its own", name);
}

static gboolean read_graph(GPtrArray *graphs, AbMixerSpec *spec, const AbLayerSpec *layer,
                           GError **error) {
    const xmlNode *machine = layer->director;
    AbGraph *graph = g_new(AbGraph, 1);
    *graph = (AbGraph){.layer = layer->name,
                       .states = g_array_new(FALSE, FALSE, sizeof(AbState)),
                       .state_indices = ab_name_index_new(),
                       .any_state = transitions_new(),
                       .leader = -1};
    g_array_set_clear_func(graph->states, clear_state);
    g_ptr_array_add(graphs, graph);
    if (!read_children(graph, spec, machine, FALSE, error) ||
        !read_children(graph, spec, machine, TRUE, error)) {
        return FALSE;
    }
    if (ab_xml_text(machine, "follows", NULL)) {
        return find_leader(graph, graphs, machine, error);
    }
    if (!ab_xml_child(machine, "state")) {
        return ab_fail(error, AB_ERROR_INVALID, "a machine needs at least one <state>");
    }
    const char *first = ab_xml_text(ab_xml_child(machine, "state"), "name", "");
    graph->first_state = find_state(graph, first, NULL);
    graph->start = find_state(graph, ab_xml_text(machine, "start", first), error);
    return graph->start >= 0;
}

GPtrArray *ab_graphs_read(AbMixerSpec *spec, GError **error) {
    g_autoptr(GPtrArray) graphs = g_ptr_array_new_with_free_func(graph_free);
    for (int followers = FALSE; followers <= TRUE; followers++) {
        for (int i = 0; i < spec->layer_count; i++) {
            const AbLayerSpec *layer = &spec->layers[i];
            if (layer->director && ab_xml_is(layer->director, "machine") &&
                (ab_xml_text(layer->director, "follows", NULL) != NULL) == followers &&
                !read_graph(graphs, spec, layer, error)) {
                ab_xml_locate_error(error, layer->director);
                return NULL;
            }
        }
    }
    return g_steal_pointer(&graphs);
}
