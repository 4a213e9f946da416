#include "stream/vmc_body.h"

#include "animblend/curves/retarget.h"

#define T_POSE_TOLERANCE (15 * AB_DEGREE)

static AbRole parent_role(const AbRig *rig, AbRole role) {
    int joint = ab_rig_humanoid_parent(rig, role);
    return joint < 0 ? AB_ROLE_NONE : rig->joints[joint].role;
}

static gboolean is_arm_outstretched(const AbRig *rig, AbRole upper_arm, float side) {
    int shoulder = rig->role_joints[upper_arm];
    int wrist = rig->role_joints[upper_arm + (AB_ROLE_LEFT_HAND - AB_ROLE_LEFT_UPPER_ARM)];
    if (shoulder < 0 || wrist < 0) {
        return FALSE;
    }
    AbVec3 arm = ab_vec3_sub(rig->joints[wrist].model.t, rig->joints[shoulder].model.t);
    return ab_vec3_angle(arm, (AbVec3){side, 0, 0}) < T_POSE_TOLERANCE;
}

/* A rig that was made in a T-pose is left as it is, since a receiver may be showing that model. */
static void find_t_pose(const AbRig *rig, AbQuat turns[AB_ROLE_COUNT]) {
    if (ab_rig_is_humanoid(rig) && !(is_arm_outstretched(rig, AB_ROLE_LEFT_UPPER_ARM, 1) &&
                                     is_arm_outstretched(rig, AB_ROLE_RIGHT_UPPER_ARM, -1))) {
        ab_find_t_pose(rig, rig, turns);
        return;
    }
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        turns[role] = AB_QUAT_IDENTITY;
    }
}

void ab_vmc_body_init(AbVmcBody *body, const AbRig *rig, gboolean t_pose) {
    *body = (AbVmcBody){.rig = rig, .model = g_new(AbTransform, rig->joint_count)};
    AbQuat turns[AB_ROLE_COUNT];
    find_t_pose(rig, turns);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int joint = rig->role_joints[role];
        if (joint >= 0) {
            AbQuat in_t_pose = ab_quat_mul(turns[role], rig->joints[joint].model.r);
            body->parents[role] = parent_role(rig, role);
            body->axes[role] = t_pose ? ab_quat_inverse(in_t_pose) : AB_QUAT_IDENTITY;
        }
    }
}

void ab_vmc_body_clear(AbVmcBody *body) {
    g_free(body->model);
}

void ab_vmc_body_solve(AbVmcBody *body, const AbCharacterView *character, AbTransform root,
                       AbTransform bones[AB_ROLE_COUNT]) {
    const AbRig *rig = body->rig;
    for (int joint = 0; joint < rig->joint_count; joint++) {
        int parent = rig->joints[joint].parent;
        body->model[joint] =
            ab_transform_mul(parent < 0 ? root : body->model[parent],
                             ab_pose_joint(character->layout, character->pose, joint));
    }
    AbTransform placed[AB_ROLE_COUNT];
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (rig->role_joints[role] < 0) {
            continue;
        }
        const AbTransform *joint = &body->model[rig->role_joints[role]];
        AbQuat rotation = ab_quat_normalize(ab_quat_mul(joint->r, body->axes[role]));
        placed[role] = (AbTransform){joint->t, rotation, AB_VEC3_ONE};
        AbRole parent = body->parents[role];
        bones[role] = parent == AB_ROLE_NONE ? placed[role]
                                             : ab_transform_relative(placed[parent], placed[role]);
    }
}

char *ab_vmc_bone_name(AbRole role) {
    GString *name = g_string_new(ab_role_name(role));
    name->str[0] = g_ascii_toupper(name->str[0]);
    /* Unity counts the thumb's joints as it does a finger's. */
    g_string_replace(name, "ThumbProximal", "ThumbIntermediate", 1);
    g_string_replace(name, "ThumbMetacarpal", "ThumbProximal", 1);
    return g_string_free(name, FALSE);
}
