#include "control/hands/build.h"

#include "animblend/curves/retarget.h"
#include "control/hands/flesh.h"

/* GRETA's own skeleton in its neutral pose, on the left. The shoulder blade keeps the chest's turn
 * in a shrug, so it is counted with the collar. */
static const AbVec3 GRETA_ARM[AB_ARM_BONES] = {{0.1831F, -0.0506F, 0.0047F},
                                               {0.0142F, -0.0319F, -0.0071F},
                                               {0.0042F, -0.3019F, -0.0295F},
                                               {0.0010F, -0.2694F, 0.0099F}};
static const AbBuild GRETA = {
    .bones = {[AB_BONE_HEAD] = {0, 0.1077F, 0.0537F}, [AB_BONE_SKULL] = {0, 0, -0.02F}},
    .trunk = 0.594F,
    .half_width = 0.095F,
    .thigh = 0.427F,
    .palm = 0.0847F};

static int neck_of(const AbRig *rig) {
    return rig->role_joints[rig->role_joints[AB_ROLE_NECK] >= 0 ? AB_ROLE_NECK : AB_ROLE_HEAD];
}

AbCarriers ab_carriers_find(const AbRig *rig, const AbArm *left, const AbArm *right) {
    AbCarriers carriers;
    for (AbSide side = 0; side < AB_ARMS; side++) {
        const AbArm *arm = side == AB_SIDE_LEFT ? left : right;
        int *joints = &carriers.joints[(gsize)side * AB_ARM_BONES];
        joints[AB_BONE_COLLAR] = arm->chest;
        joints[AB_BONE_SHOULDER] = arm->collar >= 0 ? arm->collar : arm->chest;
        joints[AB_BONE_ELBOW] = arm->carrier;
        joints[AB_BONE_WRIST] = arm->limb.lower;
    }
    carriers.joints[AB_BONE_HEAD] = neck_of(rig);
    carriers.joints[AB_BONE_SKULL] = rig->role_joints[AB_ROLE_HEAD];
    return carriers;
}

AbBuild ab_build_of_greta(const AbCarriers *carriers, const AbMapper *mapper) {
    const AbRig *rig = ab_mapper_rig(mapper);
    g_autoptr(AbLocalPose) neutral = ab_local_pose_new(rig);
    ab_mapper_map_body(mapper, &(AbBaps){0}, neutral);
    AbBuild build = GRETA;
    for (int i = 0; i < AB_BONES; i++) {
        AbVec3 bone = i < AB_BONE_HEAD ? GRETA_ARM[i % AB_ARM_BONES] : build.bones[i];
        bone.x *= i < AB_ARM_BONES ? 1 : -1;
        build.bones[i] =
            ab_quat_unrotate(ab_local_pose_model(neutral, rig, carriers->joints[i]).r, bone);
    }
    return build;
}

/* Where a role rests; one that the rig lacks is where `otherwise` is. */
static AbVec3 rest_place(const AbRig *rig, AbRole role, AbRole otherwise) {
    return rig->joints[rig->role_joints[rig->role_joints[role] >= 0 ? role : otherwise]].model.t;
}

static void measure_arm(const AbRig *source, const AbQuat *turns, AbSide side, AbVec3 *bones) {
    AbRole collar = ab_role_on_side(AB_ROLE_LEFT_SHOULDER, side);
    AbVec3 from = source->joints[neck_of(source)].model.t;
    for (int i = 0; i < AB_ARM_BONES; i++) {
        AbRole role = collar + i;
        AbVec3 to = rest_place(source, role, i == 0 ? role + 1 : role - 1);
        bones[i] = ab_vec3_sub(to, from);
        bones[i] = i == 0 ? bones[i] : ab_quat_rotate(turns[role - 1], bones[i]);
        from = to;
    }
}

static AbBuild measure_t_pose(const AbRig *source, const AbRig *rig) {
    AbQuat turns[AB_ROLE_COUNT];
    ab_find_t_pose(source, rig, turns);
    AbVec3 neck = source->joints[neck_of(source)].model.t;
    AbVec3 left = rest_place(source, AB_ROLE_LEFT_UPPER_LEG, AB_ROLE_HIPS);
    AbVec3 right = rest_place(source, AB_ROLE_RIGHT_UPPER_LEG, AB_ROLE_HIPS);
    AbBuild build = {
        .trunk = ab_vec3_distance(neck, ab_vec3_lerp(left, right, 0.5F)),
        .half_width = ab_vec3_distance(left, right) / 2,
        .thigh = ab_vec3_distance(left, rest_place(source, AB_ROLE_LEFT_LOWER_LEG, AB_ROLE_HIPS))};
    if (source->role_joints[AB_ROLE_LEFT_HAND] >= 0) {
        build.palm =
            ab_vec3_distance(rest_place(source, AB_ROLE_LEFT_HAND, AB_ROLE_LEFT_HAND),
                             rest_place(source, AB_ROLE_LEFT_MIDDLE_PROXIMAL, AB_ROLE_LEFT_HAND));
    }
    measure_arm(source, turns, AB_SIDE_LEFT, build.bones);
    measure_arm(source, turns, AB_SIDE_RIGHT, build.bones + AB_ARM_BONES);
    build.bones[AB_BONE_HEAD] = ab_vec3_sub(rest_place(source, AB_ROLE_HEAD, AB_ROLE_HEAD), neck);
    build.bones[AB_BONE_SKULL] = ab_vec3_scale(AB_ADULT_SKULL, build.trunk / AB_ADULT_TRUNK);
    return build;
}

AbBuild ab_build_of_rig(const AbCarriers *carriers, const AbRig *rig, const AbRig *source) {
    g_assert(ab_rig_is_humanoid(rig) && ab_rig_is_humanoid(source));
    AbQuat turns[AB_ROLE_COUNT];
    ab_find_t_pose(rig, source, turns);
    AbBuild build = measure_t_pose(source, rig);
    for (int i = 0; i < AB_BONES; i++) {
        int owner = carriers->joints[i];
        while (rig->joints[owner].role == AB_ROLE_NONE) {
            owner = rig->joints[owner].parent;
        }
        AbQuat t_pose =
            ab_quat_mul(turns[rig->joints[owner].role], rig->joints[carriers->joints[i]].model.r);
        build.bones[i] = ab_quat_unrotate(t_pose, build.bones[i]);
    }
    return build;
}

void ab_build_approach(AbBuild *build, const AbBuild *goal, float share) {
    for (int i = 0; i < AB_BONES; i++) {
        build->bones[i] = ab_vec3_lerp(build->bones[i], goal->bones[i], share);
    }
    build->trunk += (goal->trunk - build->trunk) * share;
    build->half_width += (goal->half_width - build->half_width) * share;
    build->thigh += (goal->thigh - build->thigh) * share;
    build->palm += (goal->palm - build->palm) * share;
}
