#include "animblend/replay/rerun.h"

#include "animblend/base/names.h"
#include "animblend/replay/playback.h"
#include "animblend/scene/listener_tap.h"
#include "animblend/scene/script_check.h"
#include "animblend/scene/script_run.h"

#define TAIL_US G_TIME_SPAN_SECOND
#define LONGEST_AFTERMATH_US G_TIME_SPAN_HOUR /* a cue can start itself again for ever */

struct AbRerun {
    AbRerunOptions options;
    AbSceneChoice choice;
    AbInputs *inputs;
    AbBlueprint *blueprint;
    const AbCharacterInfo *character;
    AbRerun *follower; /* borrowed; or NULL */
    gboolean follows;

    AbRerunObserver observer;
    AbListenerTap tap;
    AbScene *scene;
    AbPlayback *playback;
    GPtrArray *runs; /* AbScriptRun, beside the inputs' scripts; NULL once it has failed */
    gint64 tick;
    gint64 last_input_us;
    gint64 last_work_us;
    guint losses;
};

/* --- Loading --- */

static gboolean choose_character(AbRerun *rerun, GError **error) {
    const char *name = rerun->options.character;
    int count = ab_blueprint_character_count(rerun->blueprint);
    g_autofree const char **names = g_new(const char *, count);
    for (int i = 0; i < count; i++) {
        rerun->character = ab_blueprint_character(rerun->blueprint, i);
        names[i] = rerun->character->name;
        if (!name || g_str_equal(names[i], name)) {
            return ab_inputs_give_files(rerun->inputs, names[i], rerun->options.timings, error);
        }
    }
    ab_error_set_unknown(error, "character", name ? name : "", names, count);
    return FALSE;
}

/* A rate of 0 is the configuration's. */
static AbRerun *load(const AbRerunOptions *options, double rate, GError **error) {
    g_autoptr(AbRerun) rerun = g_new(AbRerun, 1);
    *rerun = (AbRerun){.options = *options,
                       .choice.sources = options->sources,
                       .inputs = ab_inputs_open(options->paths, 0, error),
                       .runs = g_ptr_array_new_with_free_func((GDestroyNotify)ab_script_run_free)};
    const AbInputsSummary *inputs = rerun->inputs ? ab_inputs_summary(rerun->inputs) : NULL;
    AbConfig *config = inputs ? ab_scene_choice_start(&rerun->choice, inputs, error) : NULL;
    if (!config) {
        return NULL;
    }
    config->rate = rate > 0 ? rate : config->rate;
    rerun->blueprint =
        ab_blueprint_new(config, &(AbBlueprintOptions){.greta_only = options->greta_only}, error);
    if (!rerun->blueprint && inputs->scenes->len > 0 && !options->sources.config) {
        g_prefix_error(error, "if the recorded scene's files have moved, give --config: ");
    }
    return rerun->blueprint && choose_character(rerun, error) ? g_steal_pointer(&rerun) : NULL;
}

/* A recording may bring names of its own, by a reload or a command. */
static gboolean check_scripts(const AbRerun *rerun, GError **error) {
    const AbInputsSummary *inputs = ab_inputs_summary(rerun->inputs);
    if (inputs->has_records || inputs->scripts->len == 0) {
        return TRUE;
    }
    g_autoptr(GPtrArray) faults = ab_scripts_check(inputs->scripts, rerun->blueprint);
    if (faults->len > 0) {
        g_propagate_error(error, g_ptr_array_steal_index(faults, 0));
        return FALSE;
    }
    return TRUE;
}

AbRerun *ab_rerun_load(const AbRerunOptions *options, GError **error) {
    g_autoptr(AbRerun) rerun = load(options, 0, error);
    if (!rerun || !check_scripts(rerun, error)) {
        return NULL;
    }
    if (rerun->choice.notice) {
        g_printerr("animblend: %s\n", rerun->choice.notice);
    }
    const GPtrArray *warnings = ab_blueprint_warnings(rerun->blueprint);
    for (guint i = 0; i < warnings->len; i++) {
        g_warning("%s", (char *)warnings->pdata[i]);
    }
    return g_steal_pointer(&rerun);
}

AbRerun *ab_rerun_load_follower(AbRerun *leader, double rate, GError **error) {
    leader->follower = load(&leader->options, rate, error);
    if (leader->follower) {
        leader->follower->follows = TRUE;
    }
    return leader->follower;
}

void ab_rerun_free(AbRerun *rerun) {
    if (rerun) {
        g_ptr_array_unref(rerun->runs);
        ab_playback_free(rerun->playback);
        ab_scene_free(rerun->scene);
        g_clear_pointer(&rerun->blueprint, ab_blueprint_unref);
        ab_inputs_free(rerun->inputs);
        ab_scene_choice_clear(&rerun->choice);
        g_free(rerun);
    }
}

AbBlueprint *ab_rerun_blueprint(const AbRerun *rerun) {
    return rerun->blueprint;
}

const AbInputs *ab_rerun_inputs(const AbRerun *rerun) {
    return rerun->inputs;
}

const AbCharacterInfo *ab_rerun_character(const AbRerun *rerun) {
    return rerun->character;
}

/* --- Listening --- */

static void tell_command(const AbRerun *rerun, gint64 time_us, const AbCommand *command,
                         const char *sender, const GError *refusal) {
    if (rerun->observer.command) {
        rerun->observer.command(time_us, command, sender, refusal, rerun->observer.listener.data);
    }
}

static void on_recorded_command(gint64 time_us, const AbCommand *command, const GError *refusal,
                                gpointer rerun) {
    tell_command(rerun, time_us, command, "", refusal);
}

/* The leader has read the same records, so the follower's cannot fail. */
static void lead(const AbRerun *rerun, gint64 time_us, const AbCommand *command, const char *cue) {
    if (rerun->follower) {
        ab_playback_feed(rerun->follower->playback, time_us, NULL);
        ab_playback_run(rerun->follower->playback, time_us, command, cue, NULL);
    }
}

static void on_cue_command(const AbCued *cued, gpointer data) {
    AbRerun *rerun = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *sender = g_strconcat("cue ", cued->cue, NULL);
    lead(rerun, cued->time_us, cued->command, cued->cue);
    if (!ab_playback_serve_cue(rerun->playback, cued, &error)) {
        ab_scene_fail_cue(rerun->scene, cued->time_us, cued->cue, error->message);
    }
    tell_command(rerun, cued->time_us, cued->command, sender, error);
}

static void on_event(const AbEvent *event, gpointer data) {
    AbRerun *rerun = data;
    for (guint i = 0; i < rerun->runs->len; i++) {
        if (rerun->runs->pdata[i]) {
            ab_script_run_see(rerun->runs->pdata[i], event);
        }
    }
    if (!rerun->follows && !ab_inputs_summary(rerun->inputs)->has_records &&
        g_str_equal(event->state, "failed")) {
        ab_inputs_report(event->time_us, "%s%s%s failed: %s", event->name, *event->id ? " " : "",
                         event->id, event->detail);
        rerun->losses += g_str_equal(event->name, "request");
    }
}

gboolean ab_rerun_start(AbRerun *rerun, const AbRerunObserver *observer, GError **error) {
    g_assert(rerun->scene == NULL);
    const AbInputsSummary *inputs = ab_inputs_summary(rerun->inputs);
    rerun->observer = *observer;
    rerun->tap = (AbListenerTap){observer->listener, on_event, on_cue_command, rerun};
    const AbSceneListener listener = ab_listener_tap(&rerun->tap);
    rerun->scene = ab_scene_new(rerun->blueprint, &listener);
    rerun->playback = ab_playback_new(rerun->scene, rerun->inputs);
    ab_playback_set_options(rerun->playback, &(AbPlaybackOptions){&rerun->choice, rerun->follows,
                                                                  on_recorded_command, rerun});
    for (guint i = 0; !rerun->follows && i < inputs->scripts->len; i++) {
        g_ptr_array_add(rerun->runs, ab_script_run_new_exact(inputs->scripts->pdata[i], 0));
    }
    rerun->last_input_us = inputs->end_us;
    return !rerun->options.greta_only ||
           ab_playback_feed_exact(rerun->playback, &rerun->last_input_us, error);
}

const AbScene *ab_rerun_scene(const AbRerun *rerun) {
    return rerun->scene;
}

/* --- Running --- */

gint64 ab_rerun_tick(const AbRerun *rerun) {
    return rerun->tick;
}

gint64 ab_rerun_time_us(const AbRerun *rerun) {
    return ab_scene_tick_time_us(rerun->scene, rerun->tick);
}

static void run_line(AbRerun *rerun, const AbScript *script, const AbScriptLine *line) {
    gint64 time_us = ab_rerun_time_us(rerun);
    g_autoptr(GError) error = NULL;
    rerun->last_input_us = MAX(rerun->last_input_us, time_us);
    lead(rerun, time_us, &line->command, NULL);
    ab_playback_run(rerun->playback, time_us, &line->command, NULL, &error);
    tell_command(rerun, time_us, &line->command, script->name, error);
    if (error) {
        ab_script_locate_error(&error, script, line);
        ab_inputs_report(time_us, "%s", error->message);
        rerun->losses++;
    }
}

/* Whether a script other than `but` has a line that is due at a known time. */
static gboolean has_lines_due(const AbRerun *rerun, const AbScriptRun *but) {
    for (guint i = 0; i < rerun->runs->len; i++) {
        const AbScriptRun *run = rerun->runs->pdata[i];
        if (run && run != but && ab_script_run_due_us(run) < G_MAXINT64) {
            return TRUE;
        }
    }
    return FALSE;
}

static void advance_script(AbRerun *rerun, guint index) {
    gint64 time_us = ab_rerun_time_us(rerun);
    AbScriptRun *run = rerun->runs->pdata[index];
    for (const AbScriptLine *line = NULL; (line = ab_script_run_take(run, time_us));) {
        run_line(rerun, ab_inputs_summary(rerun->inputs)->scripts->pdata[index], line);
    }
    gboolean busy = ab_scene_has_work(rerun->scene) || ab_inputs_peek(rerun->inputs) ||
                    has_lines_due(rerun, run);
    g_autoptr(GError) error = NULL;
    if (!ab_script_run_check(run, time_us, busy, &error)) {
        ab_inputs_report(time_us, "%s", error->message);
        rerun->losses++;
        g_clear_pointer(&rerun->runs->pdata[index], ab_script_run_free);
    }
}

static gboolean scripts_go_on(const AbRerun *rerun) {
    for (guint i = 0; i < rerun->runs->len; i++) {
        if (rerun->runs->pdata[i] && ab_script_run_goes_on(rerun->runs->pdata[i])) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ab_rerun_step(AbRerun *rerun, GError **error) {
    gint64 time_us = ab_rerun_time_us(rerun);
    if (!ab_playback_feed(rerun->playback, time_us, error)) {
        return FALSE;
    }
    for (guint i = 0; i < rerun->runs->len; i++) {
        if (rerun->runs->pdata[i]) {
            advance_script(rerun, i);
        }
    }
    ab_scene_step(rerun->scene, rerun->tick++);
    if (!rerun->options.greta_only && (ab_scene_has_work(rerun->scene) || scripts_go_on(rerun))) {
        rerun->last_work_us = ab_rerun_time_us(rerun);
    }
    return TRUE;
}

void ab_rerun_skip_quiet(AbRerun *rerun) {
    const AbRecord *next = ab_inputs_peek(rerun->inputs);
    if (next && ab_scene_is_quiet(rerun->scene) && !scripts_go_on(rerun)) {
        rerun->tick = ab_scene_next_tick(rerun->scene, next->time_us);
    }
}

gint64 ab_rerun_end_us(const AbRerun *rerun) {
    return CLAMP(rerun->last_work_us, rerun->last_input_us,
                 rerun->last_input_us + LONGEST_AFTERMATH_US) +
           TAIL_US;
}

guint ab_rerun_count_losses(const AbRerun *rerun, gboolean to_end) {
    guint count = rerun->losses + ab_playback_loss_count(rerun->playback) +
                  ab_inputs_report_cuts(rerun->inputs);
    if (to_end && ab_scene_has_work(rerun->scene)) {
        g_printerr("animblend: what the inputs began still goes on an hour after them; say how "
                   "long to run with --seconds\n");
        count++;
    }
    for (guint i = 0; to_end && i < rerun->runs->len; i++) {
        g_autoptr(GError) error = NULL;
        if (rerun->runs->pdata[i] && !ab_script_run_is_finished(rerun->runs->pdata[i], &error)) {
            g_printerr("animblend: %s\n", error->message);
            count++;
        }
    }
    return count;
}
