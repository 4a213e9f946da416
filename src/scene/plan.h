/* One <character> with its names resolved: what characters are made from. */
#pragma once

#include "animblend/anim/mixer.h"
#include "animblend/control/look.h"
#include "animblend/control/walker.h"
#include "scene/cast.h"

typedef struct {
    AbCharacterInfo info;
    AbCast *cast;     /* owned by the blueprint */
    GPtrArray *trees; /* of AbMotion */
    GHashTable *trees_by_name;
    GPtrArray *parameter_names;
    GHashTable *parameter_numbers; /* each index plus 1, by name */
    AbMixerSpec mixer;
    AbLookSettings look;
    AbPlacement placement;
    gboolean exact; /* GRETA alone, with no delay or fade */
} AbPlan;

AbPlan *ab_plan_new(AbLoading *loading, AbCast *cast, const xmlNode *character, int index,
                    GError **error);
void ab_plan_free(AbPlan *plan);

/* NULL or -1, with an error that suggests a near miss. `error` may be NULL. */
const AbMotion *ab_plan_find_motion(const AbPlan *plan, const char *name, GError **error);
int ab_plan_find_layer(const AbPlan *plan, const char *name, GError **error);
int ab_plan_find_parameter(const AbPlan *plan, const char *name, GError **error);

const AbPlan *ab_blueprint_plan(const AbBlueprint *blueprint, int index);

/* The size of all its packed clips. */
gsize ab_blueprint_clip_bytes(const AbBlueprint *blueprint);

/* --- While it is being made. --- */

/* The parameter's index; a new one starts at 0. `name` is borrowed. */
int ab_plan_use_parameter(AbPlan *plan, const char *name);

/* Takes the tree. */
void ab_plan_add_tree(AbPlan *plan, AbMotion *tree);

gboolean ab_plan_read_trees(AbPlan *plan, GError **error);
gboolean ab_plan_read_layers(AbPlan *plan, GPtrArray *warnings, GError **error);

/* The character's <mask> elements: their shared weights, by name. */
GHashTable *ab_plan_read_masks(AbPlan *plan, GError **error);

/* A shared mask that is 1 on those parts. */
const float *ab_plan_parts_mask(AbPlan *plan, AbPartSet parts);
