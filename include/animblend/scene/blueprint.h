/* A configuration with its files loaded, clips packed and names resolved: all that is slow or can
 * fail. It is built away from the tick's thread, and is read-only from then on. */
#pragma once

#include "animblend/control/character.h"
#include "animblend/import/model.h"
#include "animblend/scene/config.h"

typedef struct AbBlueprint AbBlueprint;

/* Zeroed options are the defaults. */
typedef struct {
    /* GRETA's layer alone, on every part, with no delay, fade or clamp. */
    gboolean greta_only;
    /* The blueprint that this one will replace, if any. Joints that only its clips move keep their
     * lanes, so that a reload can fade them to rest. */
    const AbBlueprint *previous;
    /* Stands in for ab_model_load(), for models made in memory. */
    AbModel *(*load_model)(const char *path, const xmlNode *humanoid, GError **error);
    /* Classes to run after the built-in ones, ended by NULL. A reload must have the same. */
    const AbControllerClass *const *more_controllers;
} AbBlueprintOptions;

/* Takes the configuration, even on failure. `options` may be NULL. Blocks; any thread. */
AbBlueprint *ab_blueprint_new(AbConfig *config, const AbBlueprintOptions *options, GError **error);
AbBlueprint *ab_blueprint_ref(AbBlueprint *blueprint);
void ab_blueprint_unref(AbBlueprint *blueprint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbBlueprint, ab_blueprint_unref)

const AbConfig *ab_blueprint_config(const AbBlueprint *blueprint);
int ab_blueprint_character_count(const AbBlueprint *blueprint);
const AbCharacterInfo *ab_blueprint_character(const AbBlueprint *blueprint, int index);

/* Strings: what loaded, but not as the user may have meant. */
const GPtrArray *ab_blueprint_warnings(const AbBlueprint *blueprint);
