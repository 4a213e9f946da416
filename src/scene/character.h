/* A scene and its characters, from the inside.
 *
 * A step has two passes. The first, on the scene's thread, visits only the busy characters: those
 * that may raise events or read others. The second poses everyone, and touches nothing shared. */
#pragma once

#include "animblend/control/greta_driver.h"
#include "scene/plan.h"

typedef struct {
    char *id;
    AbTransform placement;
} AbObject;

typedef struct {
    enum {
        AB_TARGET_NONE,
        AB_TARGET_POINT,
        AB_TARGET_OBJECT,
        AB_TARGET_CHARACTER,
    } kind;
    AbVec3 point; /* in world space; for the other kinds, where they were last seen */
    const AbObject *object;
    const struct AbCharacter *character;
} AbLookTarget;

typedef struct {
    AbFeed *body, *face, *tracking;
} AbFeeds;

typedef struct AbCharacter {
    AbMixer *mixer;
    gint64 tick;  /* that its mixer has reached */
    AbLook *look; /* NULL until it first looks */
    gboolean busy;
    AbCharacterView view;

    AbScene *scene;
    const AbPlan *plan;
    float *pose;       /* out of date while the view's is NULL */
    gint64 greta_tick; /* the last that its GRETA driver was stepped to */
    gint64 look_tick;
    AbPlacement placement;
    gboolean walking;
    AbWalker walker;
    AbLookTarget look_target;
    AbGretaDriver *greta;
    AbFaceDriver *face;
    AbFeeds feeds;
} AbCharacter;

struct AbScene {
    AbBlueprint *blueprint;
    AbSceneListener listener;
    double rate;
    gint64 stepped;     /* the last tick; -1 at first */
    gint64 now;         /* the latest tick that any input or step has reached */
    gboolean backwards; /* the order in which the last step posed its characters */
    guint32 last_id;
    GPtrArray *characters;
    GPtrArray *busy;
    GPtrArray *configured; /* by their index in the configuration; NULL once removed */
    GHashTable *by_name;
    GHashTable *objects;
    AbArena *arena; /* for characters, their mixers and their poses */
    AbRunner runner;
    GPtrArray *workspaces; /* one for each of the runner's threads; the first is the scene's own */
};

static inline AbCharacter *ab_character_of(const AbCharacterView *view) {
    return (AbCharacter *)((const char *)view - G_STRUCT_OFFSET(AbCharacter, view));
}

/* --- scene.c. These act at the tick `scene->now`, and tell the listener. --- */

/* Moves `now` to the tick in which an input at that time shows. */
void ab_scene_reach(AbScene *scene, gint64 time_us);

/* A NULL name makes the configured character itself, and any other a copy. */
AbCharacter *ab_scene_add(AbScene *scene, const AbPlan *plan, const char *name);
void ab_scene_remove(AbScene *scene, AbCharacter *character);
void ab_scene_fit_workspaces(AbScene *scene);

/* --- character.c --- */

AbCharacter *ab_character_new(AbScene *scene, const AbPlan *plan, const char *name);
void ab_character_free(AbCharacter *character);

/* Gives its view that plan, with a pose at rest. */
void ab_character_set_plan(AbCharacter *character, const AbPlan *plan);

/* Brings it to the scene's present tick and makes it busy, so that it can be changed. */
void ab_character_wake(AbCharacter *character);

/* The first pass. Returns whether it is still busy. */
gboolean ab_character_attend(AbCharacter *character);

/* The second pass. Its view then shows `pose`, which is its own or lent for the moment. */
void ab_character_pose(AbCharacter *character, AbWorkspace *workspace, float *pose);

gboolean ab_character_is_quiet(const AbCharacter *character);
void ab_character_emit(const AbCharacter *character, const char *name, const char *id,
                       const char *state, const char *detail);
void ab_character_place(AbCharacter *character, AbPlacement placement);

/* Ends a walk, if there is one, with that event, and fades the legs to a stand. */
void ab_character_end_walk(AbCharacter *character, const char *state, float fade);

/* Raises the event for a layer's motion being cut short, if it is playing one. */
void ab_character_interrupt_layer(const AbCharacter *character, int layer);

/* --- character_sources.c --- */

/* Gives its drivers new feeds on its present mixer, and frees the old ones. */
void ab_character_rebind_sources(AbCharacter *character);
void ab_character_free_sources(AbCharacter *character);

/* Moves the view's GRETA weights on by that many seconds. */
void ab_character_update_greta_weights(AbCharacter *character, float seconds);
