/* For the scene: each function calls the hook of that name in all of a character's controllers. The
 * binding may be NULL, for a character that has none. */
#pragma once

#include "animblend/control/controller.h"

/* Sets the character's `binding`, which has no controller yet. */
void ab_binding_new(AbCharacterView *character, AbMixer *mixer, const AbMixerSpec *spec,
                    const AbSurroundings *around);

/* Frees the controllers, and clears the character's `binding`. */
void ab_binding_free(AbBinding *binding);

/* After a reload has changed the character's info. */
void ab_binding_rebind(AbBinding *binding, AbMixer *mixer, const AbMixerSpec *spec);

void ab_binding_stop(AbBinding *binding, float fade);
void ab_binding_placed(AbBinding *binding);
void ab_binding_homed(AbBinding *binding);
void ab_binding_reset(AbBinding *binding, float fade);

/* TRUE if any says so. */
gboolean ab_binding_steer(AbBinding *binding, double seconds);
gboolean ab_binding_prepare(AbBinding *binding, float seconds);

/* Skips those that have been stepped in this tick. */
void ab_binding_step(AbBinding *binding);

/* A bit for each that corrects the pose. With none, it can be made again from the mixer alone. */
guint ab_binding_appliers(const AbBinding *binding);

/* For up to ab_troupe_room() characters of one layout and the same appliers, each with its pose. */
void ab_bindings_apply(AbBinding *const *bindings, float *const *poses, int count,
                       AbWorkspace *workspace);

/* Hints for a character that will be stepped shortly. Each reads what the one before fetches. */
void ab_binding_prefetch(const AbBinding *binding);
void ab_binding_prefetch_controllers(const AbBinding *binding, gboolean for_posing);
void ab_binding_prefetch_steering(const AbBinding *binding);

gboolean ab_binding_is_quiet(const AbBinding *binding);
gboolean ab_binding_has_work(const AbBinding *binding);
void ab_character_describe_controllers(const AbCharacterView *character, JsonBuilder *json);
void ab_binding_describe_layer(const AbBinding *binding, int layer, JsonBuilder *json);
