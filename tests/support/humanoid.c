#include "support/humanoid.h"

static AbVec3 finger_offset(AbRole role) {
    int finger = (role - AB_ROLE_LEFT_THUMB_METACARPAL) / 3;
    int segment = (role - AB_ROLE_LEFT_THUMB_METACARPAL) % 3;
    if (finger == 0) {
        return (AbVec3){0.025F, -0.01F, 0.025F};
    }
    return segment == 0 ? (AbVec3){0.09F, 0, 0.05F - 0.02F * finger} : (AbVec3){0.03F, 0, 0};
}

static AbVec3 offset(AbRole role) {
    static const AbVec3 OFFSETS[] = {
        [AB_ROLE_HIPS] = {0, 1, 0},
        [AB_ROLE_SPINE] = {0, 0.1F, 0},
        [AB_ROLE_CHEST] = {0, 0.12F, 0},
        [AB_ROLE_UPPER_CHEST] = {0, 0.12F, 0},
        [AB_ROLE_NECK] = {0, 0.16F, 0},
        [AB_ROLE_HEAD] = {0, 0.1F, 0},
        [AB_ROLE_LEFT_EYE] = {0.03F, 0.07F, 0.08F},
        [AB_ROLE_RIGHT_EYE] = {-0.03F, 0.07F, 0.08F},
        [AB_ROLE_JAW] = {0, 0.01F, 0.02F},
        [AB_ROLE_LEFT_UPPER_LEG] = {0.09F, -0.06F, 0},
        [AB_ROLE_LEFT_LOWER_LEG] = {0, -0.44F, 0},
        [AB_ROLE_LEFT_FOOT] = {0, -0.42F, 0},
        [AB_ROLE_LEFT_TOES] = {0, -0.06F, 0.13F},
        [AB_ROLE_LEFT_SHOULDER] = {0.04F, 0.11F, 0},
        [AB_ROLE_LEFT_UPPER_ARM] = {0.14F, 0, 0},
        [AB_ROLE_LEFT_LOWER_ARM] = {0.28F, 0, 0},
        [AB_ROLE_LEFT_HAND] = {0.26F, 0, 0},
    };
    if (role >= AB_ROLE_RIGHT_UPPER_LEG) {
        return ab_vec3_mul(offset(role - AB_ROLE_LEFT_TO_RIGHT), (AbVec3){-1, 1, 1});
    }
    return role <= AB_ROLE_LEFT_HAND ? OFFSETS[role] : finger_offset(role);
}

AbRig *test_humanoid_new(const char *const *shapes) {
    AbRig *rig = ab_rig_new();
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        AbTransform rest = {offset(role), AB_QUAT_IDENTITY, AB_VEC3_ONE};
        int joint = ab_rig_add_joint(rig, ab_role_name(role), ab_role_parent(role), rest);
        rig->joints[joint].role = role;
    }
    for (; shapes && *shapes; shapes++) {
        ab_rig_add_shape(rig, *shapes, 0);
    }
    ab_rig_finish(rig);
    return rig;
}
