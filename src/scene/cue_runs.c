/* Starting, advancing and ending cues, and the other commands that direct a study. */
#include "animblend/base/json.h"
#include "animblend/base/names.h"
#include "animblend/scene/script_run.h"
#include "scene/call.h"
#include "scene/cues.h"

typedef struct {
    char *name;
    AbScript *script; /* a reload does not change a cue that is running */
    AbScriptRun *run;
    gboolean over; /* it stays in the list, since one of its own lines may have ended it */
    gboolean held; /* until the next tick, so that cues which start each other cannot hang one */
} Running;

struct AbCueRuns {
    GPtrArray *all; /* Running */
    gboolean advancing;
};

static void running_free(gpointer data) {
    Running *cue = data;
    ab_script_run_free(cue->run);
    ab_script_unref(cue->script);
    g_free(cue->name);
    g_free(cue);
}

AbCueRuns *ab_cue_runs_new(void) {
    AbCueRuns *runs = g_new0(AbCueRuns, 1);
    runs->all = g_ptr_array_new_with_free_func(running_free);
    return runs;
}

void ab_cue_runs_free(AbCueRuns *runs) {
    g_ptr_array_unref(runs->all);
    g_free(runs);
}

/* The latest of that name, which may be over; or NULL. */
static Running *find_run(const AbCueRuns *runs, const char *name) {
    for (guint i = runs->all->len; i-- > 0;) {
        Running *cue = runs->all->pdata[i];
        if (g_str_equal(cue->name, name)) {
            return cue;
        }
    }
    return NULL;
}

static void sweep(AbCueRuns *runs) {
    for (guint i = runs->all->len; !runs->advancing && i-- > 0;) {
        Running *cue = runs->all->pdata[i];
        cue->held = FALSE;
        if (cue->over) {
            g_ptr_array_remove_index(runs->all, i);
        }
    }
}

static void end(const AbScene *scene, Running *cue, const char *state, const char *detail) {
    if (cue && !cue->over) {
        cue->over = TRUE;
        ab_surroundings_emit(&scene->around, NULL, "cue", cue->name, state, detail);
        sweep(scene->cues);
    }
}

static gint64 now_us(const AbScene *scene) {
    return ab_scene_tick_time_us(scene, scene->around.now);
}

/* --- A tick --- */

void ab_cue_runs_see(AbCueRuns *runs, const AbEvent *event) {
    for (guint i = 0; i < runs->all->len; i++) {
        ab_script_run_see(((Running *)runs->all->pdata[i])->run, event);
    }
}

static void run_line(AbScene *scene, Running *cue, const AbScriptLine *line) {
    g_autoptr(GError) error = NULL;
    AbOutcome outcome;
    if (!ab_scene_command(scene, now_us(scene), &line->command, &outcome, &error)) {
        ab_script_locate_error(&error, cue->script, line);
        end(scene, cue, "failed", error->message);
    } else {
        const AbCued cued = {cue->name, now_us(scene), &line->command, &outcome};
        scene->around.listener.cue_command(&cued, scene->around.listener.data);
    }
}

/* Whether another cue may yet bring about what this one waits for. */
static gboolean has_help(const AbCueRuns *runs, const Running *cue) {
    for (guint i = 0; i < runs->all->len; i++) {
        const Running *other = runs->all->pdata[i];
        gboolean is_awaited =
            ab_script_run_awaits(cue->run, "cue") && !ab_script_run_awaits(other->run, "cue");
        if (other != cue && !other->over &&
            (is_awaited || ab_script_run_due_us(other->run) < G_MAXINT64)) {
            return TRUE;
        }
    }
    return FALSE;
}

static void advance(AbScene *scene, Running *cue) {
    for (const AbScriptLine *line = NULL;
         !cue->over && (line = ab_script_run_take(cue->run, now_us(scene)));) {
        run_line(scene, cue, line);
    }
    g_autoptr(GError) error = NULL;
    gboolean busy = ab_scene_characters_have_work(scene) || has_help(scene->cues, cue);
    if (!ab_script_run_check(cue->run, now_us(scene), busy, &error)) {
        end(scene, cue, "failed", error->message);
    } else if (ab_script_run_is_finished(cue->run, NULL)) {
        end(scene, cue, "finished", "");
    }
}

void ab_cue_runs_advance(AbCueRuns *runs, AbScene *scene) {
    runs->advancing = TRUE;
    for (guint i = 0; i < runs->all->len; i++) {
        Running *cue = runs->all->pdata[i];
        if (!cue->held) {
            advance(scene, cue);
        }
    }
    runs->advancing = FALSE;
    sweep(runs);
}

gboolean ab_cue_runs_go_on(const AbCueRuns *runs) {
    for (guint i = 0; i < runs->all->len; i++) {
        const AbScriptRun *run = ((Running *)runs->all->pdata[i])->run;
        if (ab_script_run_goes_on(run) || ab_script_run_is_finished(run, NULL)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* --- For hosts --- */

void ab_scene_fail_cue(AbScene *scene, gint64 time_us, const char *cue, const char *why) {
    ab_scene_reach(scene, time_us);
    end(scene, find_run(scene->cues, cue), "failed", why);
}

void ab_scene_describe_cues(const AbScene *scene, JsonBuilder *json) {
    const GArray *cues = ab_blueprint_cues(scene->blueprint);
    ab_json_begin_array(json, "cues");
    for (guint i = 0; i < cues->len; i++) {
        const AbCue *cue = &g_array_index(cues, AbCue, i);
        const Running *running = find_run(scene->cues, cue->name);
        json_builder_begin_object(json);
        ab_json_add_string(json, "name", cue->name);
        ab_json_add_string(json, "key", cue->key);
        ab_json_add_boolean(json, "running", running && !running->over);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

/* --- Commands --- */

const AbCue *ab_scene_need_cue(const AbScene *scene, const char *name, GError **error) {
    const GArray *cues = ab_blueprint_cues(scene->blueprint);
    const char *names[AB_MOST_SUGGESTED];
    for (guint i = 0; i < cues->len; i++) {
        const AbCue *cue = &g_array_index(cues, AbCue, i);
        if (g_str_equal(cue->name, name)) {
            return cue;
        }
        names[MIN(i, AB_MOST_SUGGESTED - 1)] = cue->name;
    }
    ab_error_set_unknown(error, "cue", name, names, (int)MIN(cues->len, AB_MOST_SUGGESTED));
    return NULL;
}

static gboolean do_cue(gpointer self, const AbCall *call, GError **error) {
    AbScene *scene = ((AbAddressee *)self)->scene;
    const AbCue *cue = ab_scene_need_cue(scene, call->name, error);
    if (!cue || ab_call_number(call, 0, 1) == 0) {
        return cue != NULL;
    }
    Running *earlier = find_run(scene->cues, cue->name);
    gboolean held = earlier && scene->cues->advancing;
    end(scene, earlier, "interrupted", "");
    ab_surroundings_emit(&scene->around, NULL, "cue", cue->name, "started", "");
    Running *running = g_new(Running, 1);
    *running = (Running){g_strdup(cue->name), ab_script_ref(cue->script),
                         ab_script_run_new_exact(cue->script, now_us(scene)), .held = held};
    g_ptr_array_add(scene->cues->all, running);
    return TRUE;
}

static gboolean do_stop_cue(gpointer self, const AbCall *call, GError **error) {
    AbScene *scene = ((AbAddressee *)self)->scene;
    Running *running = find_run(scene->cues, call->name);
    if (!running) {
        return ab_scene_need_cue(scene, call->name, error) != NULL;
    }
    end(scene, running, "interrupted", "");
    return TRUE;
}

static gboolean do_mark(gpointer self, const AbCall *call, G_GNUC_UNUSED GError **error) {
    g_autofree char *text = ab_argument_id(&call->arguments[0]);
    ab_surroundings_emit(&((AbAddressee *)self)->scene->around, NULL, "mark", "", "set", text);
    return TRUE;
}

const AbCommandRow AB_CUE_COMMANDS[] = {
    {{"/cue/NAME", "[value]"}, "|n", do_cue, AB_ACTION_NONE},
    {{"/cue/NAME/stop", ""}, "", do_stop_cue, AB_ACTION_NONE},
    {{"/mark", "text"}, "i,t", do_mark, AB_ACTION_NONE},
    {{"/record", "[name]"}, "|i", NULL, AB_ACTION_HOST},
    AB_END_OF_COMMANDS,
};
