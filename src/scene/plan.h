/* One <character> with its names resolved: what characters are made from. */
#pragma once

#include "scene/clip_list.h"

typedef struct {
    AbCharacterInfo info;  /* with each class's settings */
    AbClipList *clip_list; /* owned by the blueprint */
    AbMixerSpec mixer;
    AbPlacement placement;

    /* While it is being made: the character's elements, with what a <controller> stands for in its
     * place. NULL ends them. */
    GPtrArray *elements;
} AbPlan;

AbPlan *ab_plan_new(AbLoading *loading, AbClipList *clip_list, const xmlNode *character, int index,
                    GError **error);
void ab_plan_free(AbPlan *plan);

const AbPlan *ab_blueprint_plan(const AbBlueprint *blueprint, int index);

/* In the order of running; ended by NULL. */
const AbControllerClass *const *ab_blueprint_classes(const AbBlueprint *blueprint);

const AbWorld *ab_blueprint_objects(const AbBlueprint *blueprint);

/* The size of all its packed clips. */
gsize ab_blueprint_clip_bytes(const AbBlueprint *blueprint);

/* How many clips it had to pack; the others were the same as one before. */
int ab_blueprint_packed_count(const AbBlueprint *blueprint);

/* --- While it is being made. --- */

/* Loops over those elements. */
// NOLINTBEGIN(bugprone-macro-parentheses): `element` is declared here
#define AB_PLAN_FOR_EACH(element, plan)                                                            \
    for (const xmlNode *const *at = (const xmlNode *const *)(plan)->elements->pdata, *element;     \
         ((element) = *at); at++)
// NOLINTEND(bugprone-macro-parentheses)

gboolean ab_plan_read_parameters(AbPlan *plan, GError **error);

/* Warns of each <parameter> that nothing has turned out to read. */
void ab_plan_check_parameters(const AbPlan *plan, GPtrArray *warnings);

const AbMotion *ab_plan_add_tree(AbPlan *plan, const char *name, const AbTree *tree,
                                 GError **error);
gboolean ab_plan_read_trees(AbPlan *plan, GError **error);
gboolean ab_plan_read_layers(AbPlan *plan, const AbLoading *loading, GError **error);

/* The character's <mask> elements: their shared weights, by name. */
GHashTable *ab_plan_read_masks(AbPlan *plan, const AbConfig *config, GError **error);

/* A shared mask that is 1 on those parts. */
const float *ab_plan_parts_mask(AbPlan *plan, AbPartSet parts);
