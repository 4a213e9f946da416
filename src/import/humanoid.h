/* Finding the humanoid in a rig. */
#pragma once

#include "import/bone_names.h"
#include "import/draft.h"

/* The joint of each role, or -1. */
typedef struct {
    int joints[AB_ROLE_COUNT];
} AbRoleMap;

/* Fills what it can of the roles that `map` lacks, from names and the tree around those that it
 * has. */
void ab_roles_find_by_name(const AbRig *rig, AbRoleMap *map);

/* The lowest joint that both hang from, or -1. */
int ab_common_ancestor(const AbRig *rig, int a, int b);

/* For joints whose names say nothing: finds the limbs and the head from the tree's symmetry and
 * the bones' lengths. FALSE, with `map` left alone, if the rig has no such shape. */
gboolean ab_roles_find_by_shape(const AbRig *rig, AbRoleMap *map);

/* What a <humanoid> element says. */
typedef struct {
    AbRoleMap map;
    gboolean is_given[AB_ROLE_COUNT]; /* even if as having no joint */
    gboolean detects;
    float scale; /* 0 to work it out */
} AbOverrides;

/* Errors name the element's file and line. */
gboolean ab_overrides_read(AbOverrides *overrides, const AbModelHints *hints, const AbRig *rig,
                           GError **error);

/* Why a rig that has a humanoid's roles is an animal, or NULL. */
const char *ab_draft_find_animal(const AbDraft *draft);

/* Gives the draft's rig its roles. */
gboolean ab_draft_find_humanoid(AbDraft *draft, const AbOverrides *overrides, GError **error);

/* Brings the draft into model space: upright, facing +Z, in metres and on the floor. A `scale` of 0
 * is worked out. */
void ab_draft_stand_up(AbDraft *draft, float scale);

/* The last step of that, for a rig with legs. `has_height` tells whether its rest pose is as high
 * as its file meant. */
void ab_draft_stand_on_floor(AbDraft *draft, gboolean has_height);

/* Warns of what cannot be right as it was read. */
void ab_draft_vet(AbDraft *draft);
