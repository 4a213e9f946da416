#include "control/machine/runner.h"

#include "animblend/anim/cycles.h"

#define MOST_TEMPO 1e4F
#define FADE_SLACK 1e-5 /* seconds */

static const AbState *present_state(const AbRunner *runner) {
    static const AbState NOTHING = {.speed = 1, .drives = {-1, -1, -1, -1}};
    int index = runner->standing.present.state;
    return index < 0 ? &NOTHING : ab_graph_state(runner->graph, index);
}

const char *ab_runner_state_name(const AbRunner *runner) {
    return present_state(runner->leader ? runner->leader : runner)->name;
}

int ab_runner_leaders_state(const AbRunner *runner) {
    return ab_name_index_find(runner->graph->state_indices, ab_runner_state_name(runner));
}

static float drive(const AbRunner *runner, AbDrive which, float fallback) {
    int parameter = present_state(runner)->drives[which];
    return parameter < 0 ? fallback : ab_mixer_parameter(runner->binding->mixer, parameter);
}

static const AbMotion *wanted_motion(const AbRunner *runner) {
    const AbState *state = present_state(runner);
    return state->mirrored && drive(runner, AB_DRIVE_MIRROR, 0) != 0 ? state->mirrored
                                                                     : state->motion;
}

static AbPlayMode wanted_mode(const AbRunner *runner) {
    return present_state(runner)->loops ? AB_PLAY_LOOP : AB_PLAY_HOLD;
}

static float state_speed(const AbRunner *runner) {
    runner = runner->leader ? runner->leader : runner;
    return ab_clamp(present_state(runner)->speed * drive(runner, AB_DRIVE_SPEED, 1), -MOST_TEMPO,
                    MOST_TEMPO);
}

/* FALSE while a command has put something else on the layer. */
static gboolean owns_layer(const AbRunner *runner) {
    AbLayerState layer = ab_mixer_layer(runner->binding->mixer, runner->layer);
    return layer.motion == runner->motion && (!layer.motion || layer.mode == wanted_mode(runner));
}

/* A state that has no motion, or only a pose, lasts a second. */
static double cycles_per_second(const AbRunner *runner) {
    const AbMixer *mixer = runner->binding->mixer;
    if (!owns_layer(runner)) {
        return 0;
    }
    double rate = fabs(ab_mixer_cycle_rate(mixer, runner->layer));
    double cycle = ab_mixer_cycle(mixer, runner->layer);
    return rate > 0 ? rate
                    : fabsf(state_speed(runner) * ab_mixer_layer(mixer, runner->layer).speed) /
                          (cycle > 0 ? cycle : 1);
}

/* A follower's motion is stretched to the length of its leader's. */
static float wanted_tempo(const AbRunner *runner) {
    const AbRunner *leader = runner->leader;
    if (present_state(leader ? leader : runner)->drives[AB_DRIVE_TIME] >= 0) {
        return 0;
    }
    if (!leader) {
        return state_speed(runner);
    }
    double tempo =
        cycles_per_second(leader) * ab_mixer_cycle(runner->binding->mixer, runner->layer);
    return copysignf(MIN((float)tempo, MOST_TEMPO), state_speed(leader));
}

/* Where in its cycle the motion stands after the time that has been spent in the state. */
static double wanted_phase(const AbRunner *runner) {
    const AbRunner *timer = runner->leader ? runner->leader : runner;
    const AbState *state = present_state(runner);
    double cycles = timer->standing.present.cycles;
    double phase = drive(timer, AB_DRIVE_TIME, NAN);
    phase = isnan(phase) ? (state_speed(runner) < 0 ? 1 - cycles : cycles) : phase;
    return state->loops ? phase + state->offset + drive(runner, AB_DRIVE_OFFSET, 0) : phase;
}

static void set_tempo(AbRunner *runner) {
    runner->tempo = wanted_tempo(runner);
    ab_mixer_set_tempo(runner->binding->mixer, runner->layer, runner->tempo);
}

/* The values that move the motion in its cycle. */
static gboolean note_drives(AbRunner *runner) {
    float offset = drive(runner, AB_DRIVE_OFFSET, 0);
    float time = drive(runner->leader ? runner->leader : runner, AB_DRIVE_TIME, 0);
    gboolean moved = offset != runner->offset || time != runner->time;
    runner->offset = offset;
    runner->time = time;
    return moved;
}

static void play(AbRunner *runner) {
    AbMixer *mixer = runner->binding->mixer;
    runner->motion = wanted_motion(runner);
    ab_mixer_play(mixer, runner->layer, runner->motion, wanted_mode(runner), AB_DEFAULT_FADE);
    set_tempo(runner);
    note_drives(runner);
    ab_mixer_set_phase(mixer, runner->layer, wanted_phase(runner));
}

void ab_runner_put(AbRunner *runner, int state, float offset) {
    runner->standing =
        (AbStanding){.present = {.state = state, .cycles = offset, .checked = offset}};
    play(runner);
    runner->standing.present.rate = cycles_per_second(runner);
}

static void emit_motion(const AbRunner *runner, const char *state) {
    AbLayerState layer = ab_mixer_layer(runner->binding->mixer, runner->layer);
    if (layer.motion && !layer.ended) {
        ab_binding_emit(runner->binding, "motion", runner->graph->layer, state, layer.motion->name);
    }
}

void ab_runner_enter(AbRunner *runner, int state, float offset, float fade) {
    AbMixer *mixer = runner->binding->mixer;
    emit_motion(runner, "interrupted");
    ab_mixer_begin_change(mixer);
    ab_runner_put(runner, state, offset);
    ab_mixer_end_change(mixer, fade);
    runner->has_entered = TRUE;
    runner->last_fade = fade;
    ab_binding_emit(runner->binding, "state", runner->graph->layer, "entered",
                    ab_runner_state_name(runner));
    emit_motion(runner, "started");
}

gboolean ab_runner_resume(AbRunner *runner, const AbRunner *old) {
    int state = runner->leader
                    ? ab_runner_leaders_state(runner)
                    : ab_graph_find_state(runner->graph, ab_runner_state_name(old), NULL);
    if (state < 0 && !runner->leader) {
        return FALSE;
    }
    runner->standing = (AbStanding){.present = old->standing.present};
    runner->standing.present.state = state;
    runner->motion = wanted_motion(runner);
    AbLayerState layer = ab_mixer_layer(runner->binding->mixer, runner->layer);
    gboolean is_commanded = layer.motion && (layer.mode == AB_PLAY_ONCE || !old->motion ||
                                             g_strcmp0(layer.motion->name, old->motion->name) != 0);
    if (owns_layer(runner)) {
        set_tempo(runner);
        note_drives(runner);
    } else if (!is_commanded) {
        play(runner);
    }
    return TRUE;
}

void ab_runner_advance(AbRunner *runner, double seconds) {
    AbStanding *standing = &runner->standing;
    standing->present.rate = cycles_per_second(runner);
    standing->present.cycles += standing->present.rate * seconds;
    standing->source.cycles += standing->source.rate * seconds;
    standing->fade_left -= seconds;
    standing->running = standing->fade_left > FADE_SLACK ? standing->running : NULL;
}

/* A parameter's own fade is the latest, so what follows from it is faded alike. */
static void follow_parameters(AbRunner *runner) {
    AbMixer *mixer = runner->binding->mixer;
    gboolean mirrors = wanted_motion(runner) != runner->motion;
    gboolean moves = note_drives(runner);
    if (!mirrors && !moves && wanted_tempo(runner) == runner->tempo) {
        return;
    }
    double phase = moves ? wanted_phase(runner) : ab_mixer_phase(mixer, runner->layer);
    float fade = ab_mixer_last_fade(mixer);
    ab_mixer_begin_change(mixer);
    if (mirrors) {
        play(runner);
    }
    set_tempo(runner);
    if (mirrors || moves) {
        ab_mixer_set_phase(mixer, runner->layer, phase);
    }
    ab_mixer_end_change(mixer, fade);
}

void ab_runner_update(AbRunner *runner) {
    AbMixer *mixer = runner->binding->mixer;
    if (runner->leader && runner->leader->has_entered) {
        ab_runner_enter(runner, ab_runner_leaders_state(runner), 0, runner->leader->last_fade);
    } else if (owns_layer(runner)) {
        follow_parameters(runner);
    } else if (!ab_mixer_layer(mixer, runner->layer).motion) {
        float fade = ab_mixer_last_fade(mixer);
        ab_mixer_begin_change(mixer);
        play(runner);
        ab_mixer_end_change(mixer, fade);
        emit_motion(runner, "started");
    }
}
