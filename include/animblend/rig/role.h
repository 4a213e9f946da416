/* The humanoid bones of VRM 1.0, parents first. The right side repeats the left's order. */
#pragma once

#include "animblend/rig/part.h"

typedef enum {
    AB_ROLE_NONE = -1,
    AB_ROLE_HIPS,
    AB_ROLE_SPINE,
    AB_ROLE_CHEST,
    AB_ROLE_UPPER_CHEST,
    AB_ROLE_NECK,
    AB_ROLE_HEAD,
    AB_ROLE_LEFT_EYE,
    AB_ROLE_RIGHT_EYE,
    AB_ROLE_JAW,
    AB_ROLE_LEFT_UPPER_LEG,
    AB_ROLE_LEFT_LOWER_LEG,
    AB_ROLE_LEFT_FOOT,
    AB_ROLE_LEFT_TOES,
    AB_ROLE_LEFT_SHOULDER,
    AB_ROLE_LEFT_UPPER_ARM,
    AB_ROLE_LEFT_LOWER_ARM,
    AB_ROLE_LEFT_HAND,
    AB_ROLE_LEFT_THUMB_METACARPAL,
    AB_ROLE_LEFT_THUMB_PROXIMAL,
    AB_ROLE_LEFT_THUMB_DISTAL,
    AB_ROLE_LEFT_INDEX_PROXIMAL,
    AB_ROLE_LEFT_INDEX_INTERMEDIATE,
    AB_ROLE_LEFT_INDEX_DISTAL,
    AB_ROLE_LEFT_MIDDLE_PROXIMAL,
    AB_ROLE_LEFT_MIDDLE_INTERMEDIATE,
    AB_ROLE_LEFT_MIDDLE_DISTAL,
    AB_ROLE_LEFT_RING_PROXIMAL,
    AB_ROLE_LEFT_RING_INTERMEDIATE,
    AB_ROLE_LEFT_RING_DISTAL,
    AB_ROLE_LEFT_LITTLE_PROXIMAL,
    AB_ROLE_LEFT_LITTLE_INTERMEDIATE,
    AB_ROLE_LEFT_LITTLE_DISTAL,
    AB_ROLE_RIGHT_UPPER_LEG,
    AB_ROLE_RIGHT_LOWER_LEG,
    AB_ROLE_RIGHT_FOOT,
    AB_ROLE_RIGHT_TOES,
    AB_ROLE_RIGHT_SHOULDER,
    AB_ROLE_RIGHT_UPPER_ARM,
    AB_ROLE_RIGHT_LOWER_ARM,
    AB_ROLE_RIGHT_HAND,
    AB_ROLE_RIGHT_THUMB_METACARPAL,
    AB_ROLE_RIGHT_THUMB_PROXIMAL,
    AB_ROLE_RIGHT_THUMB_DISTAL,
    AB_ROLE_RIGHT_INDEX_PROXIMAL,
    AB_ROLE_RIGHT_INDEX_INTERMEDIATE,
    AB_ROLE_RIGHT_INDEX_DISTAL,
    AB_ROLE_RIGHT_MIDDLE_PROXIMAL,
    AB_ROLE_RIGHT_MIDDLE_INTERMEDIATE,
    AB_ROLE_RIGHT_MIDDLE_DISTAL,
    AB_ROLE_RIGHT_RING_PROXIMAL,
    AB_ROLE_RIGHT_RING_INTERMEDIATE,
    AB_ROLE_RIGHT_RING_DISTAL,
    AB_ROLE_RIGHT_LITTLE_PROXIMAL,
    AB_ROLE_RIGHT_LITTLE_INTERMEDIATE,
    AB_ROLE_RIGHT_LITTLE_DISTAL,
    AB_ROLE_COUNT,
} AbRole;

/* Added to a role of the left leg, arm or hand, gives the right one's. */
#define AB_ROLE_LEFT_TO_RIGHT (AB_ROLE_RIGHT_UPPER_LEG - AB_ROLE_LEFT_UPPER_LEG)

typedef enum {
    AB_SIDE_LEFT,
    AB_SIDE_RIGHT,
    AB_SIDE_NONE
} AbSide;

AbSide ab_role_side(AbRole role);

/* The same bone on the other side. One in the middle, and AB_ROLE_NONE, is its own. */
AbRole ab_role_mirror(AbRole role);

/* The same bone on that side, whichever side `role` is on. */
static inline AbRole ab_role_on_side(AbRole role, AbSide side) {
    return side == AB_SIDE_NONE || side == ab_role_side(role) ? role : ab_role_mirror(role);
}

/* The VRM 1.0 name, such as "leftUpperArm"; NULL for AB_ROLE_NONE. */
const char *ab_role_name(AbRole role);

/* AB_ROLE_NONE with an error if `name` is not a role. */
AbRole ab_role_from_name(const char *name, GError **error);

/* The parent in a humanoid that has every bone. */
AbRole ab_role_parent(AbRole role);

AbPart ab_role_part(AbRole role);
