#include "net/vmc_body.h"

static AbRole parent_role(const AbRig *rig, AbRole role) {
    int joint = ab_rig_humanoid_parent(rig, role);
    return joint < 0 ? AB_ROLE_NONE : rig->joints[joint].role;
}

/* Where a limb bone points in a T-pose, towards the next role; zero for any other bone. */
static AbVec3 t_pose_direction(AbRole role) {
    gboolean right = role >= AB_ROLE_RIGHT_UPPER_LEG;
    AbRole left = right ? role - AB_ROLE_LEFT_TO_RIGHT : role;
    if (left == AB_ROLE_LEFT_UPPER_ARM || left == AB_ROLE_LEFT_LOWER_ARM) {
        return (AbVec3){right ? -1 : 1, 0, 0};
    }
    return AB_VEC3_ZERO;
}

/* The model-space turn that takes a bone from its rest to the T-pose, given its parent's. */
static AbQuat swing_to_t_pose(const AbRig *rig, AbRole role, AbQuat inherited) {
    AbVec3 wanted = t_pose_direction(role);
    if (ab_vec3_length(wanted) == 0 || rig->role_joints[role + 1] < 0) {
        return inherited;
    }
    AbVec3 bone = ab_vec3_sub(rig->joints[rig->role_joints[role + 1]].model.t,
                              rig->joints[rig->role_joints[role]].model.t);
    return ab_quat_mul(ab_quat_arc(ab_quat_rotate(inherited, bone), wanted), inherited);
}

void ab_vmc_body_init(AbVmcBody *body, const AbRig *rig, gboolean t_pose) {
    *body = (AbVmcBody){.rig = rig, .model = g_new(AbTransform, rig->joint_count)};
    AbQuat swings[AB_ROLE_COUNT];
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int joint = rig->role_joints[role];
        if (joint < 0) {
            continue;
        }
        AbRole parent = body->parents[role] = parent_role(rig, role);
        swings[role] =
            swing_to_t_pose(rig, role, parent == AB_ROLE_NONE ? AB_QUAT_IDENTITY : swings[parent]);
        body->axes[role] =
            t_pose ? ab_quat_inverse(ab_quat_mul(swings[role], rig->joints[joint].model.r))
                   : AB_QUAT_IDENTITY;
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
