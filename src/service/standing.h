/* The scene as it now stands, for the engine's thread. */
#pragma once

#include "animblend/scene/scene.h"

/* The running configuration, changed so that it starts with the present characters and objects, in
 * their present places and seats. Everything else is kept, comments too. */
AbConfig *ab_standing_config(const AbScene *scene);

/* The same as text, which names its own folder so that it may be saved anywhere. */
char *ab_standing_xml(const AbScene *scene);

/* Adds the member "objects" to the object that is open in `json`. */
void ab_standing_describe_objects(const AbScene *scene, JsonBuilder *json);
