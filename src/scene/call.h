/* A command whose address has been resolved and whose arguments have passed the table's checks. */
#pragma once

#include "animblend/scene/command.h"
#include "scene/character.h"

typedef struct {
    AbScene *scene;
    AbCharacter *character; /* awake, if the address names one */
    int layer;
    const char *name; /* the address's PART, NAME or ID */
    int count;
    const AbArgument *arguments;
    float fade; /* as given, or the default */
    AbOutcome *outcome;
} AbCall;

/* Checks everything before it changes anything. */
typedef gboolean AbHandler(const AbCall *call, GError **error);

static inline float ab_call_number(const AbCall *call, int index, float fallback) {
    return index < call->count ? (float)call->arguments[index].number : fallback;
}

static inline AbVec3 ab_call_vector(const AbCall *call, int first) {
    return (AbVec3){ab_call_number(call, first, 0), ab_call_number(call, first + 1, 0),
                    ab_call_number(call, first + 2, 0)};
}

/* NULL with an error that suggests a near miss. */
AbCharacter *ab_scene_need_character(const AbScene *scene, const char *name, GError **error);

/* Checks the arguments against a row's signature (see command.c) and finds the fade. `usage` is the
 * row's description of them. */
gboolean ab_call_check_arguments(AbCall *call, const char *signature, const char *usage,
                                 GError **error);

AbHandler ab_do_play, ab_do_loop, ab_do_hold, ab_do_then, ab_do_seek, ab_do_stop_layer,
    ab_do_weight, ab_do_part, ab_do_speed;
AbHandler ab_do_stop, ab_do_param, ab_do_shape, ab_do_look, ab_do_walk, ab_do_halt, ab_do_place,
    ab_do_reset;
AbHandler ab_do_object, ab_do_spawn, ab_do_remove;
