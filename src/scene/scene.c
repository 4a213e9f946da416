#include "scene/character.h"
#include "scene/objects.h"

#define PREFETCH_STAGES 4

void ab_scene_fit_workspaces(AbScene *scene) {
    while ((int)scene->workspaces->len < MAX(scene->runner.threads, 1)) {
        g_ptr_array_add(scene->workspaces, ab_workspace_new());
    }
    for (int i = 0; i < ab_blueprint_character_count(scene->blueprint); i++) {
        for (guint w = 0; w < scene->workspaces->len; w++) {
            ab_workspace_fit(scene->workspaces->pdata[w],
                             ab_blueprint_plan(scene->blueprint, i)->clip_list->layout);
        }
    }
}

static void on_event(const AbEvent *event, gpointer scene) {
    ab_cue_runs_see(((AbScene *)scene)->cues, event);
}

AbScene *ab_scene_new(AbBlueprint *blueprint, const AbSceneListener *listener) {
    AbScene *scene = g_new(AbScene, 1);
    *scene = (AbScene){
        .blueprint = ab_blueprint_ref(blueprint),
        .around = {.world = ab_world_new(ab_scene_recall_pose),
                   .listener = ab_listener_tap(&scene->host),
                   .rate = ab_blueprint_config(blueprint)->rate},
        .host = {listener ? *listener : (AbSceneListener){0}, on_event, .data = scene},
        .cues = ab_cue_runs_new(),
        .stepped = -1,
        .characters = g_ptr_array_new(),
        .busy = g_ptr_array_new(),
        .arena = ab_arena_new(),
        .configured = g_ptr_array_new(),
        .workspaces = g_ptr_array_new_with_free_func((GDestroyNotify)ab_workspace_free),
    };
    scene->around.arena = scene->arena;
    ab_scene_fit_workspaces(scene);
    ab_objects_update(scene->around.world, NULL, ab_blueprint_objects(blueprint));
    g_ptr_array_set_size(scene->configured, ab_blueprint_character_count(blueprint));
    for (guint i = 0; i < scene->configured->len; i++) {
        ab_scene_add(scene, ab_blueprint_plan(blueprint, (int)i), NULL);
    }
    return scene;
}

void ab_scene_free(AbScene *scene) {
    if (!scene) {
        return;
    }
    /* The host is going too, and need not hear of the requests that this ends. */
    scene->around.listener = (AbSceneListener){0};
    for (guint i = 0; i < scene->characters->len; i++) {
        ab_character_free(scene, scene->characters->pdata[i]);
    }
    g_ptr_array_unref(scene->characters);
    g_ptr_array_unref(scene->busy);
    g_ptr_array_unref(scene->configured);
    ab_cue_runs_free(scene->cues);
    ab_world_free(scene->around.world);
    g_ptr_array_unref(scene->workspaces);
    g_assert(ab_arena_in_use(scene->arena) == 0);
    ab_arena_free(scene->arena);
    ab_blueprint_unref(scene->blueprint);
    g_free(scene);
}

AbCharacter *ab_scene_add(AbScene *scene, const AbPlan *plan, const char *name) {
    AbCharacter *character = ab_character_new(scene, plan, name);
    g_ptr_array_add(scene->characters, character);
    if (!name) {
        scene->configured->pdata[plan->info.index] = character;
    }
    ab_character_wake(scene, character);
    scene->around.listener.character_added(&character->view, scene->around.listener.data);
    return character;
}

void ab_scene_remove(AbScene *scene, AbCharacter *character) {
    ab_character_wake(scene, character);
    for (int layer = 0; layer < character->plan->mixer.layer_count; layer++) {
        if (ab_mixer_layer(character->mixer, layer).mode != AB_PLAY_LOOP) {
            ab_character_interrupt_layer(scene, character, layer);
        }
    }
    ab_binding_free(character->view.binding);
    scene->around.listener.character_removed(&character->view, scene->around.listener.data);
    g_ptr_array_remove(scene->busy, character);
    guint index = character->plan->info.index;
    if (index < scene->configured->len && scene->configured->pdata[index] == character) {
        scene->configured->pdata[index] = NULL;
    }
    g_ptr_array_remove(scene->characters, character);
    ab_character_free(scene, character);
}

void ab_scene_set_runner(AbScene *scene, const AbRunner *runner) {
    scene->runner = *runner;
    ab_scene_fit_workspaces(scene);
}

AbBlueprint *ab_scene_blueprint(const AbScene *scene) {
    return scene->blueprint;
}

gint64 ab_scene_tick_time_us(const AbScene *scene, gint64 tick) {
    return ab_tick_time_us(tick, scene->around.rate);
}

gint64 ab_scene_next_tick(const AbScene *scene, gint64 time_us) {
    gint64 tick = (gint64)((double)time_us * scene->around.rate / G_USEC_PER_SEC);
    tick += ab_scene_tick_time_us(scene, tick) < time_us;
    return MAX(tick, scene->stepped + 1);
}

void ab_scene_reach(AbScene *scene, gint64 time_us) {
    scene->around.now = MAX(scene->around.now, ab_scene_next_tick(scene, time_us));
}

/* Each stage follows pointers that the stage before has fetched. */
static void prefetch_busy(AbCharacter *const *attended) {
    ab_prefetch(attended[PREFETCH_STAGES], sizeof(AbCharacter));
    ab_mixer_prefetch_head(attended[3]->mixer);
    ab_binding_prefetch(attended[3]->view.binding);
    ab_mixer_prefetch_trees(attended[2]->mixer);
    ab_binding_prefetch_controllers(attended[2]->view.binding, FALSE);
    ab_binding_prefetch_steering(attended[1]->view.binding);
}

static void attend_to_busy(AbScene *scene) {
    guint kept = 0;
    for (guint i = 0; i < scene->busy->len; i++) {
        AbCharacter *character = scene->busy->pdata[i];
        if (i + PREFETCH_STAGES < scene->busy->len) {
            prefetch_busy((AbCharacter **)scene->busy->pdata + i);
        }
        character->busy = ab_character_attend(scene, character);
        scene->busy->pdata[kept] = character;
        kept += character->busy;
    }
    g_ptr_array_set_size(scene->busy, (int)kept);
}

void ab_scene_step_then(AbScene *scene, gint64 tick, AbPosedFunc posed, gpointer data) {
    g_assert(tick > scene->stepped);
    scene->around.now = MAX(scene->around.now, tick);
    ab_cue_runs_advance(scene->cues, scene);
    attend_to_busy(scene);
    ab_scene_pose_all(scene, posed, data);
    scene->stepped = tick;
}

void ab_scene_step(AbScene *scene, gint64 tick) {
    ab_scene_step_then(scene, tick, NULL, NULL);
}

gboolean ab_scene_is_quiet(const AbScene *scene) {
    for (guint i = 0; i < scene->busy->len; i++) {
        const AbCharacter *character = scene->busy->pdata[i];
        if (ab_mixer_is_ending(character->mixer) || !ab_binding_is_quiet(character->view.binding)) {
            return FALSE;
        }
    }
    return !ab_cue_runs_go_on(scene->cues);
}

gboolean ab_scene_has_work(const AbScene *scene) {
    return ab_scene_characters_have_work(scene) || ab_cue_runs_go_on(scene->cues);
}

gboolean ab_scene_characters_have_work(const AbScene *scene) {
    for (guint i = 0; i < scene->busy->len; i++) {
        const AbCharacter *character = scene->busy->pdata[i];
        if (ab_mixer_is_ending(character->mixer) || ab_binding_has_work(character->view.binding)) {
            return TRUE;
        }
    }
    return FALSE;
}

const AbWorld *ab_scene_world(const AbScene *scene) {
    return scene->around.world;
}

gpointer ab_scene_controller(AbScene *scene, const AbCharacterView *view,
                             const AbControllerClass *class) {
    AbCharacter *character = ab_character_of(view);
    if (!character->busy || !ab_character_controller(view, class)) {
        ab_character_wake(scene, character);
        return ab_character_need(scene, character, class);
    }
    return ab_character_controller(view, class);
}

static const AbCharacterView *view_of(const AbCharacter *character) {
    return character ? &character->view : NULL;
}

int ab_scene_character_count(const AbScene *scene) {
    return (int)scene->characters->len;
}

const AbCharacterView *ab_scene_character(const AbScene *scene, int index) {
    g_assert(index >= 0 && index < ab_scene_character_count(scene));
    return view_of(scene->characters->pdata[index]);
}

const AbCharacterView *ab_scene_find_character(const AbScene *scene, const char *name) {
    return ab_world_find_character(scene->around.world, name);
}

const AbCharacterView *ab_scene_configured_character(const AbScene *scene, int config_index) {
    gboolean exists = config_index >= 0 && (guint)config_index < scene->configured->len;
    return exists ? view_of(scene->configured->pdata[config_index]) : NULL;
}
