/* The scene's own commands. */
#pragma once

#include "animblend/scene/command.h"
#include "scene/character.h"

/* The `self` of their rows. */
typedef struct {
    AbScene *scene;
    AbCharacter *character; /* awake, if the address names one */
} AbAddressee;

extern const AbCommandRow AB_LAYER_COMMANDS[], AB_CHARACTER_COMMANDS[], AB_OBJECT_COMMANDS[],
    AB_SCENE_COMMANDS[], AB_HOST_COMMANDS[];

/* Looking through a whole crowd for a near miss would hold up the tick. */
#define AB_MOST_SUGGESTED 256

/* Whether a new character or object may have that name, which a saved scene must be able to hold.
 */
gboolean ab_scene_check_name(const char *name, GError **error);

/* NULL with an error that suggests a near miss. */
AbCharacter *ab_scene_need_character(const AbScene *scene, const char *name, GError **error);
