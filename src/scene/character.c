#include "scene/character.h"

#include <string.h>

static void free_pose(const AbScene *scene, const AbCharacter *character) {
    if (character->pose) {
        ab_arena_give_back(scene->arena, character->pose,
                           character->view.layout->size * sizeof(float));
    }
}

void ab_character_set_plan(AbScene *scene, AbCharacter *character, const AbPlan *plan) {
    const AbLayout *layout = plan->clip_list->layout;
    gsize size = layout->size * sizeof(float);
    free_pose(scene, character);
    character->plan = plan;
    character->view.info = &plan->info;
    character->view.layout = layout;
    character->pose = ab_arena_take(scene->arena, size);
    character->view.pose = memcpy(character->pose, layout->rest, size);
}

gpointer ab_character_need(AbScene *scene, AbCharacter *character, const AbControllerClass *class) {
    g_assert(character->tick == scene->around.now);
    if (!character->view.binding) {
        ab_binding_new(&character->view, character->mixer, &character->plan->mixer, &scene->around);
    }
    return ab_binding_need(character->view.binding, class);
}

void ab_character_bind_starters(AbScene *scene, AbCharacter *character) {
    const AbCharacterInfo *info = character->view.info;
    for (int i = 0; i < info->controller_count; i++) {
        if (info->controllers[i].from_start) {
            ab_character_need(scene, character, info->controllers[i].class);
        }
    }
}

AbCharacter *ab_character_new(AbScene *scene, const AbPlan *plan, const char *name) {
    AbCharacter *character = ab_arena_take(scene->arena, sizeof *character);
    *character = (AbCharacter){
        .mixer = ab_mixer_new(&plan->mixer, scene->workspaces->pdata[0], scene->arena),
        .tick = scene->around.now,
        .view = {.id = ++scene->last_id,
                 .name = g_strdup(name ? name : plan->info.name),
                 .spawned = name != NULL},
        .home = plan->placement,
    };
    ab_character_set_plan(scene, character, plan);
    ab_world_add_character(scene->around.world, &character->view);
    ab_world_place(scene->around.world, &character->view, plan->placement);
    ab_character_bind_starters(scene, character);
    ab_character_pose(scene, character);
    return character;
}

void ab_character_free(AbScene *scene, AbCharacter *character) {
    ab_binding_free(character->view.binding);
    ab_world_remove_character(scene->around.world, &character->view);
    ab_mixer_free(character->mixer);
    free_pose(scene, character);
    g_free((char *)character->view.name);
    ab_arena_give_back(scene->arena, character, sizeof *character);
}

typedef struct {
    const AbScene *scene;
    const AbCharacter *character;
} Performer;

static void emit_motion(Performer who, int layer, const char *event, const char *state,
                        const char *name) {
    const AbLayerSpec *spec = &who.character->plan->mixer.layers[layer];
    if (!spec->hidden) {
        ab_surroundings_emit(&who.scene->around, &who.character->view, event, spec->name, state,
                             name);
    }
}

void ab_character_interrupt_layer(const AbScene *scene, const AbCharacter *character, int layer) {
    AbLayerState state = ab_mixer_layer(character->mixer, layer);
    if (state.motion && !state.ended) {
        emit_motion((Performer){scene, character}, layer, "motion", "interrupted",
                    state.motion->name);
    }
}

static void on_motion(int layer, AbMotionEvent event, const char *name, gpointer data) {
    static const char *const STATES[] = {[AB_MOTION_FINISHED] = "finished",
                                         [AB_MOTION_STARTED] = "started",
                                         [AB_MOTION_PASSED] = "passed"};
    emit_motion(*(const Performer *)data, layer, event == AB_MOTION_PASSED ? "marker" : "motion",
                STATES[event], name);
}

static void travel_on(const AbScene *scene, AbCharacterView *view, AbTravel travel) {
    AbPlacement placement = view->placement;
    ab_placement_move(&placement, ab_quat_rotate(view->rotation, ab_travel_transform(travel).t));
    placement.yaw = remainderf(placement.yaw + travel.turn, 2 * AB_PI);
    ab_world_place(scene->around.world, view, placement);
}

static void catch_up(const AbScene *scene, AbCharacter *character) {
    double seconds = ab_scene_seconds_since(scene, character->tick);
    character->tick = scene->around.now;
    if (seconds > 0) {
        gboolean steered = ab_binding_steer(character->view.binding, seconds);
        AbTravel travel =
            ab_mixer_advance(character->mixer, seconds, on_motion, &(Performer){scene, character});
        if (!steered && !ab_travel_is_none(travel)) {
            travel_on(scene, &character->view, travel);
        }
    }
    ab_binding_step(character->view.binding);
}

void ab_character_wake(AbScene *scene, AbCharacter *character) {
    ab_scene_recall_pose(&character->view); /* while its mixer is still as it was */
    catch_up(scene, character);
    if (!character->busy) {
        character->busy = TRUE;
        g_ptr_array_add(scene->busy, character);
    }
}

gboolean ab_character_attend(AbScene *scene, AbCharacter *character) {
    catch_up(scene, character);
    float seconds = (float)ab_scene_seconds_since(scene, scene->stepped);
    return ab_binding_prepare(character->view.binding, seconds) ||
           !ab_mixer_is_steady(character->mixer);
}

void ab_characters_correct(AbCharacter *const *characters, int count, AbWorkspace *workspace) {
    AbBinding *bindings[AB_MOST_LANES] = {0};
    float *poses[AB_MOST_LANES] = {0};
    for (int i = 0; i < count; i++) {
        bindings[i] = characters[i]->view.binding;
        poses[i] = characters[i]->pose;
    }
    ab_bindings_apply(bindings, poses, count, workspace);
    for (int i = 0; i < count; i++) {
        ab_character_show(characters[i], poses[i]);
    }
}

void ab_character_pose(const AbScene *scene, AbCharacter *character) {
    AbWorkspace *workspace = scene->workspaces->pdata[0];
    ab_character_blend(scene, character, workspace, character->pose);
    if (ab_binding_appliers(character->view.binding)) {
        ab_characters_correct(&character, 1, workspace);
    } else {
        ab_character_show(character, character->pose);
    }
}

void ab_scene_recall_pose(const AbCharacterView *character) {
    if (!character->pose) {
        AbCharacter *own = ab_character_of(character);
        g_assert(!ab_binding_appliers(character->binding));
        ab_mixer_pose(own->mixer, ab_mixer_workspace(own->mixer), own->pose);
        ab_character_show(own, own->pose);
    }
}
