#include "stream/vmc_body.h"

#include "animblend/base/file.h"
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

static void find_t_pose_axes(AbVmcBody *body) {
    const AbRig *rig = body->rig;
    AbQuat turns[AB_ROLE_COUNT];
    find_t_pose(rig, turns);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int joint = rig->role_joints[role];
        if (joint >= 0) {
            body->parents[role] = parent_role(rig, role);
            body->axes[role] =
                ab_quat_inverse(ab_quat_mul(turns[role], rig->joints[joint].model.r));
        }
    }
}

static gboolean is_vrm(const AbCharacterInfo *info) {
    return info->rig->expression_count > 0 ||
           (info->avatar_path && ab_path_has_extension(info->avatar_path, ".vrm"));
}

/* A VRM 0.x faces -Z. Unity mirrors it in Z rather than X, which is also a half turn about Y. */
static AbQuat find_import_turn(const AbCharacterInfo *info) {
    gboolean faces_back = ab_quat_rotate(info->rig->file_to_model.r, AB_VEC3_Z).z < 0;
    return is_vrm(info) && faces_back ? ab_quat_about(AB_VEC3_Y, 180 * AB_DEGREE)
                                      : AB_QUAT_IDENTITY;
}

/* The protocol asks for a VRM's own bones. Receivers load no other kind of file by themselves. */
void ab_vmc_body_init(AbVmcBody *body, const AbCharacterInfo *info, const xmlNode *element) {
    const char *rest = ab_xml_text(element, "rest", is_vrm(info) ? "avatar" : "t-pose");
    *body = (AbVmcBody){
        .rig = info->rig,
        .rest = g_str_equal(rest, "avatar") ? AB_VMC_AVATAR : AB_VMC_T_POSE,
        .travel_in_hips = g_str_equal(ab_xml_text(element, "travel", "root"), "hips"),
        .import_turn = find_import_turn(info),
        .posed = g_new(AbTransform, info->rig->joint_count),
        .received = g_new(AbTransform, info->rig->joint_count),
    };
    if (body->rest == AB_VMC_T_POSE) {
        find_t_pose_axes(body);
    }
}

void ab_vmc_body_clear(AbVmcBody *body) {
    g_free(body->posed);
    g_free(body->received);
}

static void solve_t_pose(const AbVmcBody *body, AbTransform root,
                         AbTransform bones[AB_ROLE_COUNT]) {
    AbTransform placed[AB_ROLE_COUNT];
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (body->rig->role_joints[role] < 0) {
            continue;
        }
        const AbTransform *joint = &body->posed[body->rig->role_joints[role]];
        AbQuat rotation = ab_quat_normalize(ab_quat_mul(joint->r, body->axes[role]));
        placed[role] = (AbTransform){joint->t, rotation, AB_VEC3_ONE};
        AbRole parent = body->parents[role];
        bones[role] =
            ab_transform_relative(parent == AB_ROLE_NONE ? root : placed[parent], placed[role]);
    }
}

/* The receiver leaves joints without a role at rest, so the bones below them make up for that.
 * `file` is where it has the file's origin. */
static void solve_avatar(AbVmcBody *body, AbTransform file, AbTransform bones[AB_ROLE_COUNT]) {
    const AbRig *rig = body->rig;
    AbQuat turn = body->import_turn;
    for (int i = 0; i < rig->joint_count; i++) {
        const AbJoint *joint = &rig->joints[i];
        AbTransform parent = joint->parent < 0 ? file : body->received[joint->parent];
        AbTransform local = joint->parent < 0
                                ? ab_transform_relative(rig->file_to_model, joint->rest)
                                : joint->rest;
        if (joint->role != AB_ROLE_NONE) {
            AbTransform wanted = ab_transform_relative(parent, body->posed[i]);
            local = (AbTransform){wanted.t, ab_quat_normalize(wanted.r), local.s};
            bones[joint->role] = (AbTransform){
                ab_quat_rotate(turn, local.t),
                ab_quat_mul(ab_quat_mul(turn, local.r), ab_quat_inverse(turn)), AB_VEC3_ONE};
        }
        body->received[i] = ab_transform_mul(parent, local);
    }
}

AbTransform ab_vmc_body_solve(AbVmcBody *body, const AbCharacterView *character,
                              AbTransform bones[AB_ROLE_COUNT]) {
    const AbRig *rig = body->rig;
    g_assert(character->layout->rig == rig);
    const AbTransform place = {character->position, character->rotation, AB_VEC3_ONE};
    for (int joint = 0; joint < rig->joint_count; joint++) {
        int parent = rig->joints[joint].parent;
        body->posed[joint] =
            ab_transform_mul(parent < 0 ? place : body->posed[parent],
                             ab_pose_joint(character->layout, character->pose, joint));
    }
    if (body->rest == AB_VMC_T_POSE) {
        AbTransform root = body->travel_in_hips ? AB_TRANSFORM_IDENTITY : place;
        solve_t_pose(body, root, bones);
        return root;
    }
    AbTransform file = body->travel_in_hips
                           ? (AbTransform){AB_VEC3_ZERO, body->import_turn, rig->file_to_model.s}
                           : ab_transform_mul(place, rig->file_to_model);
    solve_avatar(body, file, bones);
    return (AbTransform){file.t, ab_quat_mul(file.r, ab_quat_inverse(body->import_turn)),
                         AB_VEC3_ONE};
}

char *ab_vmc_bone_name(AbRole role) {
    GString *name = g_string_new(ab_role_name(role));
    name->str[0] = g_ascii_toupper(name->str[0]);
    /* Unity counts the thumb's joints as it does a finger's. */
    g_string_replace(name, "ThumbProximal", "ThumbIntermediate", 1);
    g_string_replace(name, "ThumbMetacarpal", "ThumbProximal", 1);
    return g_string_free(name, FALSE);
}
