/* The engine: a function of its blueprint and its timed inputs, with no socket, file or clock.
 * One thread at a time calls it.
 *
 * Tick k is at k / rate seconds. An input handed in with time t first shows in the earliest tick
 * at or after t that has not been stepped. Times never decrease. */
#pragma once

#include <json-glib/json-glib.h>

#include "animblend/base/runner.h"
#include "animblend/control/listener.h"
#include "animblend/control/world.h"
#include "animblend/scene/blueprint.h"

typedef struct AbScene AbScene;

/* References the blueprint and copies the listener, which hears of each character at once and
 * of nothing while the scene is freed. The listener may be NULL. */
AbScene *ab_scene_new(AbBlueprint *blueprint, const AbSceneListener *listener);
void ab_scene_free(AbScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbScene, ab_scene_free)

/* Lets steps pose characters on several threads, with the same results. Copies the runner. */
void ab_scene_set_runner(AbScene *scene, const AbRunner *runner);

/* Moves to a new blueprint of the same rate. Characters that keep their name keep their id, place,
 * sources and requests, and fade to their new layers. */
void ab_scene_reload(AbScene *scene, gint64 time_us, AbBlueprint *blueprint);
AbBlueprint *ab_scene_blueprint(const AbScene *scene);

gint64 ab_scene_tick_time_us(const AbScene *scene, gint64 tick);

/* The tick in which an input handed in at `time_us` would first show. */
gint64 ab_scene_next_tick(const AbScene *scene, gint64 time_us);

/* Poses every character for a tick later than the last; ticks may be skipped. Never allocates,
 * but for the commands of cues that it begins with (cue.h). */
void ab_scene_step(AbScene *scene, gint64 tick);

/* The same, calling `posed` for each character while its pose is still in the processor's cache.
 * The calls may come in any order, on any of the runner's threads. To spare a crowd's memory
 * traffic, a view's pose may be NULL once its call is over. */
typedef void (*AbPosedFunc)(int index, const AbCharacterView *character, gpointer data);
void ab_scene_step_then(AbScene *scene, gint64 tick, AbPosedFunc posed, gpointer data);

/* Makes such a pose again, as the step had it; does nothing if it is there. Never allocates. */
void ab_scene_recall_pose(const AbCharacterView *character);

/* TRUE while no event or order can come without new input. A host that nobody is watching may then
 * stop stepping. */
gboolean ab_scene_is_quiet(const AbScene *scene);

/* TRUE while something is under way that will end by itself: a walk, a request, a motion that is
 * played once, a cue. What goes on for ever, such as a loop or idle life, does not count. */
gboolean ab_scene_has_work(const AbScene *scene);

/* Its objects, and its characters by place. */
const AbWorld *ab_scene_world(const AbScene *scene);

/* Indices change when a character is removed. */
int ab_scene_character_count(const AbScene *scene);
const AbCharacterView *ab_scene_character(const AbScene *scene, int index);

/* NULL if there is none, or it has been removed. */
const AbCharacterView *ab_scene_find_character(const AbScene *scene, const char *name);
const AbCharacterView *ab_scene_configured_character(const AbScene *scene, int config_index);

/* A character's controller of that class, bound on first use. It lasts as long as the character. */
gpointer ab_scene_controller(AbScene *scene, const AbCharacterView *view,
                             const AbControllerClass *class);

/* Adds one object to `json`, for the status. */
void ab_scene_describe_character(const AbScene *scene, int index, JsonBuilder *json);
