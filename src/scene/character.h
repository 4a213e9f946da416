/* A scene and its characters, from the inside.
 *
 * A step has two passes. The first, on the scene's thread, visits only the busy characters: those
 * that may raise events or read others. The second poses everyone, and touches nothing shared. */
#pragma once

#include "animblend/control/running.h"
#include "animblend/scene/listener_tap.h"
#include "animblend/scene/scene.h"
#include "scene/cues.h"
#include "scene/plan.h"

typedef struct {
    AbMixer *mixer;
    gint64 tick; /* that its mixer has reached */
    float *pose; /* out of date while the view's is NULL */
    gboolean busy;
    AbCharacterView view; /* with its placement and its controllers */

    const AbPlan *plan;
    AbPlacement home; /* where `reset` puts it */
} AbCharacter;

struct AbScene {
    AbBlueprint *blueprint;
    AbSurroundings around;
    AbListenerTap host; /* so that the cues see every event */
    AbCueRuns *cues;
    gint64 stepped;     /* the last tick; -1 at first */
    gboolean backwards; /* the order in which the last step posed its characters */
    guint32 last_id;
    GPtrArray *characters;
    GPtrArray *busy;
    GPtrArray *configured; /* by their index in the configuration; NULL once removed */
    AbArena *arena;        /* for characters, their mixers and their poses */
    AbRunner runner;
    GPtrArray *workspaces; /* one for each of the runner's threads; the first is the scene's own */
};

/* NULL gives NULL. */
static inline AbCharacter *ab_character_of(const AbCharacterView *view) {
    return view ? G_STRUCT_MEMBER_P(view, -G_STRUCT_OFFSET(AbCharacter, view)) : NULL;
}

/* The seconds from a tick to the present one. */
static inline double ab_scene_seconds_since(const AbScene *scene, gint64 tick) {
    return (double)(scene->around.now - tick) / scene->around.rate;
}

/* --- scene.c. These act at the present tick, and tell the listener. --- */

/* Makes the present tick the one in which an input at that time shows. */
void ab_scene_reach(AbScene *scene, gint64 time_us);

/* A NULL name makes the configured character itself, and any other a copy. */
AbCharacter *ab_scene_add(AbScene *scene, const AbPlan *plan, const char *name);
void ab_scene_remove(AbScene *scene, AbCharacter *character);
void ab_scene_fit_workspaces(AbScene *scene);

/* As ab_scene_has_work(), leaving out cues. */
gboolean ab_scene_characters_have_work(const AbScene *scene);

/* --- pose_pass.c --- */

void ab_scene_pose_all(AbScene *scene, AbPosedFunc posed, gpointer data);

/* --- character.c --- */

/* It is in the scene's world from the one to the other. */
AbCharacter *ab_character_new(AbScene *scene, const AbPlan *plan, const char *name);
void ab_character_free(AbScene *scene, AbCharacter *character);

/* Gives its view that plan, with a pose at rest. */
void ab_character_set_plan(AbScene *scene, AbCharacter *character, const AbPlan *plan);

/* Binds the controllers that its plan has from the start, if they are not yet bound. */
void ab_character_bind_starters(AbScene *scene, AbCharacter *character);

/* Its controller of that class, bound if need be. It must be awake. */
gpointer ab_character_need(AbScene *scene, AbCharacter *character, const AbControllerClass *class);

/* Brings it to the scene's present tick and makes it busy, so that it can be changed. */
void ab_character_wake(AbScene *scene, AbCharacter *character);

/* The first pass. Returns whether it is still busy. */
gboolean ab_character_attend(AbScene *scene, AbCharacter *character);

/* The second pass, in its three parts. `pose` is the character's own, or lent for the moment. */
static inline void ab_character_blend(const AbScene *scene, AbCharacter *character,
                                      AbWorkspace *workspace, float *pose) {
    /* Only a character that is not busy can be behind, and its mixer is steady. */
    if (character->tick < scene->around.now) {
        ab_mixer_advance(character->mixer, ab_scene_seconds_since(scene, character->tick), NULL,
                         NULL);
        character->tick = scene->around.now;
    }
    ab_mixer_pose(character->mixer, workspace, pose);
}

/* For characters as ab_bindings_apply() takes them, blended into their own poses. It shows them. */
void ab_characters_correct(AbCharacter *const *characters, int count, AbWorkspace *workspace);

static inline void ab_character_show(AbCharacter *character, float *pose) {
    if (character->view.layout->adopted_count > 0) {
        ab_pose_finish(character->view.layout, pose);
    }
    character->view.pose = pose;
}

/* All three, for one character, on the scene's thread. */
void ab_character_pose(const AbScene *scene, AbCharacter *character);

/* Raises the event for a layer's motion being cut short, if it is playing one. */
void ab_character_interrupt_layer(const AbScene *scene, const AbCharacter *character, int layer);
