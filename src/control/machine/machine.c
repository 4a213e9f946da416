/* The controller: it runs each layer's machine once a tick, after the tick's commands. */
#include "animblend/control/machine.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "control/machine/runner.h"

#define LONGEST_FADE 3600 /* seconds, as for commands */

typedef struct {
    AbBinding *binding;
    int count;
    AbRunner *runners; /* leaders first */
    guint8 *used;      /* per parameter: a transition has tested it in this tick */
    float *seen;       /* per parameter: its value in the last tick */

    /* A machine may go round for ever, so it has work only for so many states after an input. */
    int work_left;
    int state_count;

    gboolean restarts; /* once the reset that is under way has emptied the layers */
    float restart_fade;
} Machines;

static gpointer load(AbCharacterLoading *loading, GError **error) {
    GPtrArray *graphs = ab_graphs_read(loading->spec, error);
    loading->from_start = graphs && graphs->len > 0;
    return graphs;
}

static void free_machines(gpointer self) {
    Machines *machines = self;
    g_free(machines->runners);
    g_free(machines->used);
    g_free(machines->seen);
    g_free(machines);
}

static int start_state(const AbRunner *runner) {
    if (runner->leader) {
        return ab_runner_leaders_state(runner);
    }
    const AbGraph *graph = runner->graph;
    int state = ab_pass_junctions(graph, graph->start, runner->binding->mixer, NULL);
    return state < 0 ? graph->first_state : state;
}

static AbRunner *find_runner(const Machines *machines, const char *layer) {
    for (int i = 0; i < machines->count; i++) {
        if (strcmp(machines->runners[i].graph->layer, layer) == 0) {
            return &machines->runners[i];
        }
    }
    return NULL;
}

/* Notes the parameters, and returns whether any has changed. */
static gboolean see_parameters(const Machines *machines) {
    gboolean changed = FALSE;
    for (int i = 0; i < machines->binding->spec->parameter_count; i++) {
        float value = ab_mixer_parameter(machines->binding->mixer, i);
        changed |= value != machines->seen[i];
        machines->seen[i] = value;
    }
    return changed;
}

static gpointer bind(gpointer self, gconstpointer settings, AbBinding *binding) {
    const GPtrArray *graphs = settings;
    Machines *machines = self ? self : g_new0(Machines, 1);
    Machines old = *machines;
    *machines = (Machines){.binding = binding,
                           .count = (int)graphs->len,
                           .runners = g_new0(AbRunner, graphs->len),
                           .used = g_new0(guint8, binding->spec->parameter_count),
                           .seen = g_new0(float, binding->spec->parameter_count),
                           .work_left = old.work_left};
    g_free(old.used);
    g_free(old.seen);
    see_parameters(machines);
    for (int i = 0; i < machines->count; i++) {
        const AbGraph *graph = graphs->pdata[i];
        AbRunner *runner = &machines->runners[i];
        *runner = (AbRunner){.graph = graph,
                             .binding = binding,
                             .leader = graph->leader < 0 ? NULL : &machines->runners[graph->leader],
                             .layer = ab_spec_find_layer(binding->spec, graph->layer, NULL)};
        machines->state_count += (int)graph->states->len;
        const AbRunner *before = find_runner(&old, graph->layer);
        if (before && !old.restarts && ab_runner_resume(runner, before)) {
            continue;
        }
        ab_runner_put(runner, start_state(runner), 0);
        if (before) {
            ab_binding_emit(binding, "state", graph->layer, "entered",
                            ab_runner_state_name(runner));
        }
    }
    g_free(old.runners);
    return machines;
}

static void reset(gpointer self, float fade) {
    Machines *machines = self;
    machines->restarts = TRUE;
    machines->restart_fade = fade;
}

/* Followers come after their leaders by themselves. */
static void restart_if_reset(Machines *machines) {
    for (int i = 0; machines->restarts && i < machines->count; i++) {
        AbRunner *runner = &machines->runners[i];
        if (!runner->leader) {
            ab_runner_enter(runner, start_state(runner), 0, machines->restart_fade);
        }
    }
    machines->restarts = FALSE;
}

static gboolean steer(gpointer self, double seconds) {
    const Machines *machines = self;
    for (int i = 0; i < machines->count; i++) {
        ab_runner_advance(&machines->runners[i], seconds);
    }
    return FALSE;
}

static void take(Machines *machines, AbRunner *runner, const AbTransition *transition) {
    AbStanding before = runner->standing;
    double cycle = before.present.rate > 0 ? 1 / before.present.rate : 1;
    float fade =
        (float)MIN(transition->fade * (transition->fade_in_cycles ? cycle : 1), LONGEST_FADE);
    ab_mark_conditions(transition, machines->used);
    int state =
        ab_pass_junctions(runner->graph, transition->to, machines->binding->mixer, machines->used);
    ab_runner_enter(runner, state, transition->offset, fade);
    runner->standing.running = fade > 0 ? transition : NULL;
    runner->standing.source = before.present;
    runner->standing.fade_left = fade;
    machines->work_left = MAX(machines->work_left - 1, 0);
}

/* Only once every layer has looked, so that one trigger can move several. */
static void use_up_triggers(const Machines *machines) {
    const AbBinding *binding = machines->binding;
    for (int i = 0; i < binding->spec->parameter_count; i++) {
        if (machines->used[i] && binding->spec->triggers[i]) {
            ab_mixer_set_parameter(binding->mixer, i, 0);
            machines->seen[i] = 0;
        }
        machines->used[i] = FALSE;
    }
}

static gboolean prepare(gpointer self, G_GNUC_UNUSED float seconds) {
    Machines *machines = self;
    restart_if_reset(machines);
    machines->work_left =
        see_parameters(machines) ? machines->state_count + 1 : machines->work_left;
    for (int i = 0; i < machines->count; i++) {
        AbRunner *runner = &machines->runners[i];
        AbStanding *standing = &runner->standing;
        const AbTransition *transition =
            runner->leader
                ? NULL
                : ab_choose_transition(runner->graph, standing, machines->binding->mixer, FALSE);
        if (transition) {
            take(machines, runner, transition);
        }
        standing->present.checked = standing->present.cycles;
        standing->source.checked = standing->source.cycles;
        ab_runner_update(runner);
    }
    for (int i = 0; i < machines->count; i++) {
        machines->runners[i].has_entered = FALSE;
    }
    use_up_triggers(machines);
    return machines->count > 0;
}

static gboolean is_quiet(gconstpointer self) {
    const Machines *machines = self;
    const AbMixer *mixer = machines->binding->mixer;
    for (int i = 0; i < machines->count; i++) {
        const AbRunner *runner = &machines->runners[i];
        AbLayerState layer = ab_mixer_layer(mixer, runner->layer);
        gboolean will_finish = layer.motion && layer.mode == AB_PLAY_HOLD && !layer.ended &&
                               runner->tempo != 0 && layer.speed != 0;
        if (will_finish || runner->standing.running ||
            (!runner->leader &&
             ab_choose_transition(runner->graph, &runner->standing, mixer, TRUE))) {
            return FALSE;
        }
    }
    return !machines->restarts;
}

static gboolean has_work(gconstpointer self) {
    return ((const Machines *)self)->work_left > 0 && !is_quiet(self);
}

static void describe_layer(gconstpointer self, int layer, JsonBuilder *json) {
    const Machines *machines = self;
    const AbRunner *runner = find_runner(machines, machines->binding->spec->layers[layer].name);
    if (runner) {
        const AbRunner *timer = runner->leader ? runner->leader : runner;
        json_builder_add_string_value(json_builder_set_member_name(json, "state"),
                                      ab_runner_state_name(runner));
        json_builder_add_boolean_value(json_builder_set_member_name(json, "fading"),
                                       timer->standing.running != NULL);
    }
}

static gboolean do_trigger(gpointer self, const AbCall *call, GError **error) {
    const AbBinding *binding = ((Machines *)self)->binding;
    const AbMixerSpec *spec = binding->spec;
    int index = ab_spec_find_parameter(spec, call->name, NULL);
    if (index >= 0 && spec->triggers[index]) {
        ab_mixer_set_parameter(binding->mixer, index, 1);
        return TRUE;
    }
    if (index >= 0) {
        return ab_fail(error, AB_ERROR_INVALID, "\"%s\" is no trigger; set it with param/%s",
                       call->name, call->name);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < spec->parameter_count; i++) {
        if (spec->triggers[i]) {
            g_ptr_array_add(names, spec->parameter_names->pdata[i]);
        }
    }
    ab_error_set_unknown(error, "trigger", call->name, (const char *const *)names->pdata,
                         (int)names->len);
    return FALSE;
}

static gboolean do_state(gpointer self, const AbCall *call, GError **error) {
    Machines *machines = self;
    const char *layer = machines->binding->spec->layers[call->layer].name;
    AbRunner *runner = find_runner(machines, layer);
    if (!runner || runner->leader) {
        return ab_fail(error, AB_ERROR_INVALID, "layer \"%s\" has no state machine of its own",
                       layer);
    }
    int state = ab_graph_find_state(runner->graph, call->arguments[0].data, error);
    if (state >= 0) {
        restart_if_reset(machines);
        ab_runner_enter(runner, state, 0, call->fade);
        machines->work_left = machines->state_count + 1;
    }
    return state >= 0;
}

static const AbCommandRow COMMANDS[] = {
    {{"/character/C/trigger/NAME", ""}, "", do_trigger, AB_ACTION_NONE},
    {{"/character/C/layer/L/state", "state [fade]"}, "s|f", do_state, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};

static const AbEventKind EVENTS[] = {
    {"state", {"entered"}, .patience_us = AB_LONG_WAIT_US},
    AB_END_OF_EVENTS,
};

const AbControllerClass AB_MACHINE_CONTROLLER = {
    .name = "machines", /* no element, since a character may have several <machine> */
    .commands = COMMANDS,
    .events = EVENTS,
    .directs = "machine",
    .load = load,
    .free_settings = (GDestroyNotify)g_ptr_array_unref,
    .bind = bind,
    .free = free_machines,
    .reset = reset,
    .steer = steer,
    .prepare = prepare,
    .is_quiet = is_quiet,
    .has_work = has_work,
    .describe_layer = describe_layer,
};
