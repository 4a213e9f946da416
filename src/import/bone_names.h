/* Matches a rig's joint names against config/tables/bone-names.xml. */
#pragma once

#include "animblend/rig/rig.h"

enum {
    AB_FINGER_COUNT = 5,
    AB_FINGER_BONES = 3,
    AB_NO_MATCH = 1 << 20
};

typedef struct AbBoneNames AbBoneNames;

AbBoneNames *ab_bone_names_new(const AbRig *rig);
void ab_bone_names_free(AbBoneNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbBoneNames, ab_bone_names_free)

/* What the table calls a role of the middle or the left, NULL-terminated. Borrowed. */
char **ab_bone_names_of_role(const AbBoneNames *names, AbRole role);

/* Likewise a finger, thumb first, in one row of the table; NULL past the last row. */
char **ab_bone_names_of_finger(const AbBoneNames *names, int row, int finger);

/* How badly a joint's name fits any of `entries` on that side: from 0 to AB_NO_MATCH. */
int ab_bone_names_cost(const AbBoneNames *names, int joint, char **entries, AbSide side);

/* Whether the name marks a control, a twist bone, an end point or the like. */
gboolean ab_bone_names_is_helper(const AbBoneNames *names, int joint);

/* Whether the end of a joint's name looks like a misspelling of one of `entries`. */
gboolean ab_bone_names_is_near(const AbBoneNames *names, int joint, char **entries, AbSide side);
