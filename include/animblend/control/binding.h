/* What a character lends its controllers. The pointer holds as long as the character, and a reload
 * changes its members in place. */
#pragma once

#include "animblend/anim/mixer.h"
#include "animblend/control/listener.h"
#include "animblend/control/world.h"

/* What all the characters of a scene share. */
typedef struct {
    AbWorld *world;
    AbArena *arena;
    AbSceneListener listener;
    double rate; /* ticks per second */
    gint64 now;  /* the latest tick that any input or step has reached */
} AbSurroundings;

static inline gint64 ab_tick_time_us(gint64 tick, double rate) {
    return llround((double)tick * G_USEC_PER_SEC / rate);
}

/* Raises an event in the present tick. No string is NULL; the character may be. */
void ab_surroundings_emit(const AbSurroundings *around, const AbCharacterView *character,
                          const char *name, const char *id, const char *state, const char *detail);

#define AB_MOST_CONTROLLERS 16

struct AbBinding {
    AbCharacterView *character;
    AbMixer *mixer;
    const AbMixerSpec *spec;
    const AbSurroundings *around;
    const AbControllerClass *const *classes; /* in the order of running */
    gpointer selves[AB_MOST_CONTROLLERS];    /* by class; NULL until it is bound */
};

static inline gint64 ab_binding_now_us(const AbBinding *binding) {
    return ab_tick_time_us(binding->around->now, binding->around->rate);
}

/* The same in seconds. */
static inline double ab_binding_seconds(const AbBinding *binding) {
    return (double)binding->around->now / binding->around->rate;
}

static inline void ab_binding_emit(const AbBinding *binding, const char *name, const char *id,
                                   const char *state, const char *detail) {
    ab_surroundings_emit(binding->around, binding->character, name, id, state, detail);
}

static inline void ab_binding_place(const AbBinding *binding, AbPlacement placement) {
    ab_world_place(binding->around->world, binding->character, placement);
}

/* For the first `bind` of a class that has a `state_bytes`: that much zeroed memory. It lies with
 * the rest of the crowd's, and the binding frees it. */
gpointer ab_binding_new_state(AbBinding *binding, const AbControllerClass *class);

/* For `bind`: a new feed, shown by every layer whose source is the class, above its earlier feeds.
 * The binding owns it, until the next `bind` has returned. */
AbFeed *ab_binding_add_feed(AbBinding *binding, const AbControllerClass *class);

/* The character's controller of that class, which it binds if need be; so not during a tick. */
gpointer ab_binding_need(AbBinding *binding, const AbControllerClass *class);

/* The controller of that class, which must be one of the blueprint's; NULL until it is bound. */
static inline gpointer ab_binding_controller(const AbBinding *binding,
                                             const AbControllerClass *class) {
    int index = 0;
    while (binding->classes[index] != class) {
        index++;
    }
    return binding->selves[index];
}

/* The same for any character. */
static inline gpointer ab_character_controller(const AbCharacterView *character,
                                               const AbControllerClass *class) {
    return character->binding ? ab_binding_controller(character->binding, class) : NULL;
}
