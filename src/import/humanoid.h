/* Finding the humanoid in a rig. */
#pragma once

#include "import/bone_names.h"
#include "import/draft.h"

/* The joint of each role, or -1. */
typedef struct {
    int joints[AB_ROLE_COUNT];
} AbRoleMap;

/* `role` is of the left side, or of the middle with AB_SIDE_NONE. */
static inline AbRole ab_role_on_side(AbRole role, AbSide side) {
    if (side != AB_SIDE_RIGHT) {
        return role;
    }
    return role == AB_ROLE_LEFT_EYE ? AB_ROLE_RIGHT_EYE : role + AB_ROLE_LEFT_TO_RIGHT;
}

/* Fills what it can of the roles that `map` lacks, from names and the tree around those that it
 * has. */
void ab_roles_find_by_name(const AbRig *rig, AbRoleMap *map);

/* The lowest joint that both hang from, or -1. */
int ab_common_ancestor(const AbRig *rig, int a, int b);

/* Gives the draft's rig its roles, and brings it and its clips into model space. `overrides` is a
 * <humanoid> element or NULL. */
gboolean ab_draft_find_humanoid(AbDraft *draft, const xmlNode *overrides, GError **error);
