#include "animblend/rig/role.h"

#include <string.h>

#include "animblend/base/names.h"

static const struct {
    const char *name;
    AbRole parent;
    AbPart part;
} ROLES[AB_ROLE_COUNT] = {
    {"hips", AB_ROLE_NONE, AB_PART_HIPS},
    {"spine", AB_ROLE_HIPS, AB_PART_TRUNK},
    {"chest", AB_ROLE_SPINE, AB_PART_TRUNK},
    {"upperChest", AB_ROLE_CHEST, AB_PART_TRUNK},
    {"neck", AB_ROLE_UPPER_CHEST, AB_PART_HEAD},
    {"head", AB_ROLE_NECK, AB_PART_HEAD},
    {"leftEye", AB_ROLE_HEAD, AB_PART_EYES},
    {"rightEye", AB_ROLE_HEAD, AB_PART_EYES},
    {"jaw", AB_ROLE_HEAD, AB_PART_MOUTH},
    {"leftUpperLeg", AB_ROLE_HIPS, AB_PART_LEFT_LEG},
    {"leftLowerLeg", AB_ROLE_LEFT_UPPER_LEG, AB_PART_LEFT_LEG},
    {"leftFoot", AB_ROLE_LEFT_LOWER_LEG, AB_PART_LEFT_LEG},
    {"leftToes", AB_ROLE_LEFT_FOOT, AB_PART_LEFT_LEG},
    {"leftShoulder", AB_ROLE_UPPER_CHEST, AB_PART_LEFT_ARM},
    {"leftUpperArm", AB_ROLE_LEFT_SHOULDER, AB_PART_LEFT_ARM},
    {"leftLowerArm", AB_ROLE_LEFT_UPPER_ARM, AB_PART_LEFT_ARM},
    {"leftHand", AB_ROLE_LEFT_LOWER_ARM, AB_PART_LEFT_ARM},
    {"leftThumbMetacarpal", AB_ROLE_LEFT_HAND, AB_PART_LEFT_HAND},
    {"leftThumbProximal", AB_ROLE_LEFT_THUMB_METACARPAL, AB_PART_LEFT_HAND},
    {"leftThumbDistal", AB_ROLE_LEFT_THUMB_PROXIMAL, AB_PART_LEFT_HAND},
    {"leftIndexProximal", AB_ROLE_LEFT_HAND, AB_PART_LEFT_HAND},
    {"leftIndexIntermediate", AB_ROLE_LEFT_INDEX_PROXIMAL, AB_PART_LEFT_HAND},
    {"leftIndexDistal", AB_ROLE_LEFT_INDEX_INTERMEDIATE, AB_PART_LEFT_HAND},
    {"leftMiddleProximal", AB_ROLE_LEFT_HAND, AB_PART_LEFT_HAND},
    {"leftMiddleIntermediate", AB_ROLE_LEFT_MIDDLE_PROXIMAL, AB_PART_LEFT_HAND},
    {"leftMiddleDistal", AB_ROLE_LEFT_MIDDLE_INTERMEDIATE, AB_PART_LEFT_HAND},
    {"leftRingProximal", AB_ROLE_LEFT_HAND, AB_PART_LEFT_HAND},
    {"leftRingIntermediate", AB_ROLE_LEFT_RING_PROXIMAL, AB_PART_LEFT_HAND},
    {"leftRingDistal", AB_ROLE_LEFT_RING_INTERMEDIATE, AB_PART_LEFT_HAND},
    {"leftLittleProximal", AB_ROLE_LEFT_HAND, AB_PART_LEFT_HAND},
    {"leftLittleIntermediate", AB_ROLE_LEFT_LITTLE_PROXIMAL, AB_PART_LEFT_HAND},
    {"leftLittleDistal", AB_ROLE_LEFT_LITTLE_INTERMEDIATE, AB_PART_LEFT_HAND},
    {"rightUpperLeg", AB_ROLE_HIPS, AB_PART_RIGHT_LEG},
    {"rightLowerLeg", AB_ROLE_RIGHT_UPPER_LEG, AB_PART_RIGHT_LEG},
    {"rightFoot", AB_ROLE_RIGHT_LOWER_LEG, AB_PART_RIGHT_LEG},
    {"rightToes", AB_ROLE_RIGHT_FOOT, AB_PART_RIGHT_LEG},
    {"rightShoulder", AB_ROLE_UPPER_CHEST, AB_PART_RIGHT_ARM},
    {"rightUpperArm", AB_ROLE_RIGHT_SHOULDER, AB_PART_RIGHT_ARM},
    {"rightLowerArm", AB_ROLE_RIGHT_UPPER_ARM, AB_PART_RIGHT_ARM},
    {"rightHand", AB_ROLE_RIGHT_LOWER_ARM, AB_PART_RIGHT_ARM},
    {"rightThumbMetacarpal", AB_ROLE_RIGHT_HAND, AB_PART_RIGHT_HAND},
    {"rightThumbProximal", AB_ROLE_RIGHT_THUMB_METACARPAL, AB_PART_RIGHT_HAND},
    {"rightThumbDistal", AB_ROLE_RIGHT_THUMB_PROXIMAL, AB_PART_RIGHT_HAND},
    {"rightIndexProximal", AB_ROLE_RIGHT_HAND, AB_PART_RIGHT_HAND},
    {"rightIndexIntermediate", AB_ROLE_RIGHT_INDEX_PROXIMAL, AB_PART_RIGHT_HAND},
    {"rightIndexDistal", AB_ROLE_RIGHT_INDEX_INTERMEDIATE, AB_PART_RIGHT_HAND},
    {"rightMiddleProximal", AB_ROLE_RIGHT_HAND, AB_PART_RIGHT_HAND},
    {"rightMiddleIntermediate", AB_ROLE_RIGHT_MIDDLE_PROXIMAL, AB_PART_RIGHT_HAND},
    {"rightMiddleDistal", AB_ROLE_RIGHT_MIDDLE_INTERMEDIATE, AB_PART_RIGHT_HAND},
    {"rightRingProximal", AB_ROLE_RIGHT_HAND, AB_PART_RIGHT_HAND},
    {"rightRingIntermediate", AB_ROLE_RIGHT_RING_PROXIMAL, AB_PART_RIGHT_HAND},
    {"rightRingDistal", AB_ROLE_RIGHT_RING_INTERMEDIATE, AB_PART_RIGHT_HAND},
    {"rightLittleProximal", AB_ROLE_RIGHT_HAND, AB_PART_RIGHT_HAND},
    {"rightLittleIntermediate", AB_ROLE_RIGHT_LITTLE_PROXIMAL, AB_PART_RIGHT_HAND},
    {"rightLittleDistal", AB_ROLE_RIGHT_LITTLE_INTERMEDIATE, AB_PART_RIGHT_HAND},
};

const char *ab_role_name(AbRole role) {
    return role == AB_ROLE_NONE ? NULL : ROLES[role].name;
}

AbRole ab_role_from_name(const char *name, GError **error) {
    const char *names[AB_ROLE_COUNT];
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (strcmp(name, ROLES[role].name) == 0) {
            return role;
        }
        names[role] = ROLES[role].name;
    }
    ab_error_set_unknown(error, "humanoid role", name, names, AB_ROLE_COUNT);
    return AB_ROLE_NONE;
}

AbRole ab_role_parent(AbRole role) {
    return ROLES[role].parent;
}

AbPart ab_role_part(AbRole role) {
    return ROLES[role].part;
}

AbSide ab_role_side(AbRole role) {
    if (role == AB_ROLE_RIGHT_EYE || role >= AB_ROLE_RIGHT_UPPER_LEG) {
        return AB_SIDE_RIGHT;
    }
    return role == AB_ROLE_LEFT_EYE || role >= AB_ROLE_LEFT_UPPER_LEG ? AB_SIDE_LEFT : AB_SIDE_NONE;
}

AbRole ab_role_mirror(AbRole role) {
    AbSide side = ab_role_side(role);
    int apart =
        role <= AB_ROLE_RIGHT_EYE ? AB_ROLE_RIGHT_EYE - AB_ROLE_LEFT_EYE : AB_ROLE_LEFT_TO_RIGHT;
    return side == AB_SIDE_NONE ? role : role + (side == AB_SIDE_LEFT ? apart : -apart);
}
