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
 * the bones' lengths. Leaves `map` alone if the rig has no such shape. */
void ab_roles_find_by_shape(const AbRig *rig, AbRoleMap *map);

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

/* Gives the draft's rig its roles. */
gboolean ab_draft_find_humanoid(AbDraft *draft, const AbOverrides *overrides, GError **error);

/* Brings the draft into model space: upright, facing +Z, in metres and on the floor. A `scale` of 0
 * is worked out. */
void ab_draft_stand_up(AbDraft *draft, float scale);

/* These judge a humanoid in a pose, given as a model-space transform for each joint. */
AbVec3 ab_posture_up(const AbRig *rig, const AbTransform *model);
AbVec3 ab_posture_left(const AbRig *rig, const AbTransform *model);
gboolean ab_posture_is_standing(const AbRig *rig, const AbTransform *model);
gboolean ab_posture_is_on_all_fours(const AbRig *rig, const AbTransform *model);
gboolean ab_posture_is_collapsed(const AbRig *rig, const AbTransform *model);

/* How far it is from standing straight and square, in radians. */
float ab_posture_bend(const AbRig *rig, const AbTransform *model, AbVec3 up);

AbVec3 ab_nearest_axis(AbVec3 v);

/* The axis that a humanoid stands on in a clip. */
AbVec3 ab_clip_up_axis(const AbRig *rig, const AbRawClip *clip);

/* These replace a humanoid's rest pose, and leave its clips as they look: with the pose that its
 * skin was bound in, if that stands; and with the most upright pose of its clips. */
gboolean ab_draft_rest_as_bound(AbDraft *draft);
void ab_model_rest_as_given(AbModel *model, GHashTable *rotations);
void ab_model_rest_upright(AbModel *model);
