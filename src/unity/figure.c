#include "unity/figure.h"

#include "animblend/curves/retarget.h"
#include "animblend/curves/stance.h"

#define NEAR_T_POSE (20 * AB_DEGREE) /* a real T-pose has limbs this far from straight */
#define STILL_SECONDS 0.1F           /* a pose that was exported as a take of a frame or two */

/* How far the worst of its upper arms, forearms and thighs is from a T-pose. */
static float t_pose_error(const AbRig *rig, const AbTransform *model) {
    static const AbRole BONES[] = {AB_ROLE_LEFT_UPPER_ARM, AB_ROLE_LEFT_LOWER_ARM,
                                   AB_ROLE_LEFT_UPPER_LEG};
    float worst = 0;
    for (guint i = 0; i < 2 * G_N_ELEMENTS(BONES); i++) {
        AbRole role = ab_role_on_side(BONES[i / 2], i % 2 ? AB_SIDE_RIGHT : AB_SIDE_LEFT);
        AbVec3 goal = BONES[i / 2] == AB_ROLE_LEFT_UPPER_LEG ? (AbVec3){0, -1, 0}
                                                             : (AbVec3){i % 2 ? -1 : 1, 0, 0};
        int end = rig->role_joints[role + 1];
        if (end >= 0) {
            AbVec3 bone = ab_vec3_sub(model[end].t, model[rig->role_joints[role]].t);
            worst = MAX(worst, ab_vec3_angle(bone, goal));
        }
    }
    return worst;
}

/* Keeps the lower ankle, or knee, at the height that it has at rest. */
static void stand_on_floor(const AbRig *rig, AbTransform *model) {
    float rise = -INFINITY;
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        AbRole shin = ab_role_on_side(AB_ROLE_LEFT_LOWER_LEG, side);
        int end =
            rig->role_joints[shin + 1] < 0 ? rig->role_joints[shin] : rig->role_joints[shin + 1];
        rise = MAX(rise, rig->joints[end].model.t.y - model[end].t.y);
    }
    for (int i = 0; i < rig->joint_count; i++) {
        model[i].t.y += rise;
    }
}

static void straighten(const AbRig *rig, AbTransform *model) {
    AbQuat turns[AB_ROLE_COUNT];
    ab_find_t_pose(rig, rig, turns);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int joint = rig->role_joints[role];
        int parent = ab_rig_humanoid_parent(rig, role);
        if (joint >= 0 && parent >= 0) {
            AbVec3 bone = ab_vec3_sub(rig->joints[joint].model.t, rig->joints[parent].model.t);
            model[joint].t =
                ab_vec3_add(model[parent].t, ab_quat_rotate(turns[rig->joints[parent].role], bone));
        }
    }
    stand_on_floor(rig, model);
}

/* A take comes first, since the rest of a file that has one may be the importer's own making. */
static void find_t_pose(const AbModel *avatar, AbTransform *model) {
    const AbRig *rig = avatar->rig;
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    for (guint i = 0; i < avatar->clips->len; i++) {
        const AbRawClip *clip = avatar->clips->pdata[i];
        ab_local_pose_reset(pose, rig);
        ab_raw_clip_sample(clip, 0, pose);
        ab_local_pose_to_model(pose, rig, model);
        if (clip->duration < STILL_SECONDS && t_pose_error(rig, model) < NEAR_T_POSE) {
            return;
        }
    }
    ab_local_pose_reset(pose, rig);
    ab_local_pose_to_model(pose, rig, model);
    if (t_pose_error(rig, model) >= NEAR_T_POSE) {
        straighten(rig, model);
    }
}

AbRig *ab_unity_figure_new(const AbModel *model, gboolean rests_in_t_pose) {
    const AbRig *rig = model->rig;
    g_assert(ab_rig_is_humanoid(rig));
    g_autofree AbTransform *t_pose = ab_stance_at_rest(rig);
    if (!rests_in_t_pose) {
        find_t_pose(model, t_pose);
    }
    AbRig *figure = ab_rig_new();
    int indices[AB_ROLE_COUNT];
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int joint = rig->role_joints[role];
        int parent = ab_rig_humanoid_parent(rig, role);
        if (joint < 0) {
            continue;
        }
        AbTransform rest = AB_TRANSFORM_IDENTITY;
        rest.t = ab_vec3_sub(t_pose[joint].t, parent < 0 ? AB_VEC3_ZERO : t_pose[parent].t);
        indices[role] = ab_rig_add_joint(figure, ab_role_name(role),
                                         parent < 0 ? -1 : indices[rig->joints[parent].role], rest);
        figure->joints[indices[role]].role = role;
    }
    ab_rig_finish(figure);
    return figure;
}
