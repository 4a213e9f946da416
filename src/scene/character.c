#include "scene/character.h"

#include <string.h>

static void free_pose(const AbCharacter *character) {
    if (character->pose) {
        ab_arena_give_back(character->scene->arena, character->pose,
                           character->view.layout->size * sizeof(float));
    }
}

void ab_character_set_plan(AbCharacter *character, const AbPlan *plan) {
    const AbLayout *layout = plan->cast->layout;
    gsize size = layout->size * sizeof(float);
    free_pose(character);
    character->plan = plan;
    character->view.info = &plan->info;
    character->view.layout = layout;
    character->pose = ab_arena_take(character->scene->arena, size);
    character->view.pose = memcpy(character->pose, layout->rest, size);
}

AbCharacter *ab_character_new(AbScene *scene, const AbPlan *plan, const char *name) {
    AbCharacter *character = ab_arena_take(scene->arena, sizeof *character);
    *character = (AbCharacter){
        .mixer = ab_mixer_new(&plan->mixer, scene->workspaces->pdata[0], scene->arena),
        .tick = scene->now,
        .view = {.id = ++scene->last_id,
                 .name = g_strdup(name ? name : plan->info.name),
                 .spawned = name != NULL},
        .scene = scene,
        .greta_tick = -1,
    };
    ab_character_set_plan(character, plan);
    ab_character_place(character, plan->placement);
    ab_character_pose(character, scene->workspaces->pdata[0], character->pose);
    return character;
}

void ab_character_free(AbCharacter *character) {
    ab_character_free_sources(character);
    ab_look_free(character->look);
    ab_mixer_free(character->mixer);
    free_pose(character);
    g_free((char *)character->view.name);
    ab_arena_give_back(character->scene->arena, character, sizeof *character);
}

void ab_character_emit(const AbCharacter *character, const char *name, const char *id,
                       const char *state, const char *detail) {
    const AbScene *scene = character->scene;
    AbEvent event = {.character = &character->view,
                     .name = name,
                     .id = id,
                     .state = state,
                     .detail = detail,
                     .time_us = ab_scene_tick_time_us(scene, scene->now)};
    if (scene->listener.event) {
        scene->listener.event(&event, scene->listener.data);
    }
}

void ab_character_place(AbCharacter *character, AbPlacement placement) {
    character->placement = placement;
    character->view.position = placement.position;
    character->view.rotation = ab_quat_about(AB_VEC3_Y, placement.yaw);
}

void ab_character_end_walk(AbCharacter *character, const char *state, float fade) {
    if (character->walking) {
        character->walking = FALSE;
        ab_mixer_begin_change(character->mixer);
        ab_mixer_set_ground_speed(character->mixer, 0, FALSE);
        ab_mixer_end_change(character->mixer, fade);
        ab_character_emit(character, "walk", "", state, "");
    }
}

void ab_character_interrupt_layer(const AbCharacter *character, int layer) {
    AbLayerState state = ab_mixer_layer(character->mixer, layer);
    if (state.motion && !state.ended) {
        ab_character_emit(character, "motion", character->plan->mixer.layers[layer].name,
                          "interrupted", state.motion->name);
    }
}

static void on_motion_end(int layer, const AbMotion *motion, gpointer data) {
    const AbCharacter *character = data;
    ab_character_emit(character, "motion", character->plan->mixer.layers[layer].name, "finished",
                      motion->name);
}

static void travel_on(AbCharacter *character, AbTravel travel) {
    AbVec3 way = ab_quat_rotate(character->view.rotation, ab_travel_transform(travel).t);
    ab_character_place(
        character, (AbPlacement){ab_vec3_add(character->placement.position, way),
                                 remainderf(character->placement.yaw + travel.turn, 2 * AB_PI)});
}

static void walk_on(AbCharacter *character, double seconds) {
    AbPlacement placement = character->placement;
    gboolean arrived = ab_walker_advance(&character->walker, &placement, seconds);
    ab_character_place(character, placement);
    if (!arrived) {
        ab_mixer_set_ground_speed(character->mixer, character->walker.speed, TRUE);
    }
    ab_mixer_advance(character->mixer, seconds, on_motion_end, character);
    if (arrived) {
        ab_character_end_walk(character, "arrived", AB_DEFAULT_FADE);
    }
}

static void catch_up(AbCharacter *character) {
    const AbScene *scene = character->scene;
    double seconds = (double)(scene->now - character->tick) / scene->rate;
    character->tick = scene->now;
    if (seconds > 0 && character->walking) {
        walk_on(character, seconds);
    } else if (seconds > 0) {
        AbTravel travel = ab_mixer_advance(character->mixer, seconds, on_motion_end, character);
        if (travel.x != 0 || travel.z != 0 || travel.turn != 0) {
            travel_on(character, travel);
        }
    }
    if (character->greta && character->greta_tick < scene->now) {
        character->greta_tick = scene->now;
        ab_greta_driver_step(character->greta, ab_scene_tick_time_us(scene, scene->now));
    }
}

void ab_character_wake(AbCharacter *character) {
    ab_scene_recall_pose(&character->view); /* while its mixer is still as it was */
    catch_up(character);
    if (!character->busy) {
        character->busy = TRUE;
        g_ptr_array_add(character->scene->busy, character);
    }
}

static void find_target(AbLookTarget *target) {
    if (target->kind == AB_TARGET_OBJECT) {
        target->point = target->object->placement.t;
    } else if (target->kind == AB_TARGET_CHARACTER) {
        const AbCharacterView *other = &target->character->view;
        ab_scene_recall_pose(other);
        AbVec3 eyes = ab_look_eye_point(other->layout, other->pose);
        target->point = ab_vec3_add(other->position, ab_quat_rotate(other->rotation, eyes));
    }
}

gboolean ab_character_attend(AbCharacter *character) {
    const AbScene *scene = character->scene;
    catch_up(character);
    if (character->face) {
        ab_face_driver_step(character->face, ab_scene_tick_time_us(scene, scene->now));
    }
    if (character->greta) {
        ab_character_update_greta_weights(character,
                                          (float)((scene->now - scene->stepped) / scene->rate));
    }
    find_target(&character->look_target);
    return character->greta || character->face || character->walking ||
           character->look_target.kind != AB_TARGET_NONE || !ab_mixer_is_steady(character->mixer);
}

static void look(AbCharacter *character, float *pose) {
    const AbScene *scene = character->scene;
    const AbCharacterView *view = &character->view;
    AbVec3 target = ab_quat_rotate(ab_quat_inverse(view->rotation),
                                   ab_vec3_sub(character->look_target.point, view->position));
    ab_look_apply(character->look, character->look_target.kind == AB_TARGET_NONE ? NULL : &target,
                  (float)((scene->now - character->look_tick) / scene->rate), pose);
    character->look_tick = scene->now;
}

static inline void show(AbCharacter *character, AbWorkspace *workspace, float *pose) {
    ab_mixer_pose(character->mixer, workspace, pose);
    if (character->look) {
        look(character, pose);
    }
    if (character->view.layout->adopted_count > 0) {
        ab_pose_finish(character->view.layout, pose);
    }
    character->view.pose = pose;
}

void ab_character_pose(AbCharacter *character, AbWorkspace *workspace, float *pose) {
    const AbScene *scene = character->scene;
    /* Only a character that is not busy can be behind, and its mixer is steady. */
    if (character->tick < scene->now) {
        ab_mixer_advance(character->mixer, (double)(scene->now - character->tick) / scene->rate,
                         NULL, NULL);
        character->tick = scene->now;
    }
    show(character, workspace, pose);
}

void ab_scene_recall_pose(const AbCharacterView *character) {
    if (!character->pose) {
        AbCharacter *own = ab_character_of(character);
        show(own, own->scene->workspaces->pdata[0], own->pose);
    }
}

gboolean ab_character_is_quiet(const AbCharacter *character) {
    return !character->walking && !ab_mixer_is_ending(character->mixer) &&
           (!character->greta || ab_greta_driver_is_quiet(character->greta)) &&
           (!character->face || ab_face_driver_is_quiet(character->face));
}
