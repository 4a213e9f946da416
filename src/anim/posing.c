#include "animblend/anim/posing.h"

#include <string.h>

#include "anim/mixer_state.h"

AbPosing ab_posing_begin(AbWorkspace *workspace, const AbLayout *layout, float *pose,
                         AbTransform root) {
    g_assert(layout->rig->joint_count <= workspace->joint_count);
    AbPosing posing = {layout, pose, root, workspace->models, workspace->known, workspace};
    ab_posing_forget_all(&posing);
    return posing;
}

static void remember(AbPosing *posing, int joint, AbTransform model) {
    posing->models[joint] = model;
    posing->known[joint] = TRUE;
}

static inline AbTransform parent_model(AbPosing *posing, int joint) {
    return ab_posing_model(posing, posing->layout->parents[joint]);
}

void ab_posing_find_model(AbPosing *posing, int joint) {
    AbTransform parent = parent_model(posing, joint);
    remember(posing, joint,
             ab_transform_mul(parent, ab_pose_joint(posing->layout, posing->pose, joint)));
}

/* A joint is known only while its parent is. */
void ab_posing_forget(AbPosing *posing, int joint) {
    if (posing->known[joint]) {
        posing->known[joint] = FALSE;
        AB_FOR_EACH_CHILD (child, posing->layout, joint) {
            ab_posing_forget(posing, child);
        }
    }
}

void ab_posing_forget_all(AbPosing *posing) {
    memset(posing->known, FALSE, posing->layout->rig->joint_count);
}

void ab_posing_set_local_rotation(AbPosing *posing, int joint, AbQuat rotation) {
    int lane = posing->layout->lanes[AB_CHANNEL_ROTATION][joint];
    g_assert(lane >= 0);
    ab_lanes_set_quat(posing->pose, lane, rotation);
    ab_posing_forget(posing, joint);
}

void ab_posing_set_model_rotation(AbPosing *posing, int joint, AbQuat rotation) {
    AbTransform model = ab_posing_model(posing, joint);
    AbQuat parent = parent_model(posing, joint).r;
    ab_posing_set_local_rotation(posing, joint, ab_quat_mul(ab_quat_inverse(parent), rotation));
    model.r = rotation;
    remember(posing, joint, model);
}

void ab_posing_turn(AbPosing *posing, int joint, AbQuat turn) {
    AbQuat before = ab_posing_model(posing, joint).r;
    ab_posing_set_model_rotation(posing, joint, ab_quat_mul(turn, before));
}

void ab_posing_set_model_position(AbPosing *posing, int joint, AbVec3 position) {
    int lane = posing->layout->lanes[AB_CHANNEL_TRANSLATION][joint];
    g_assert(lane >= 0);
    AbTransform model = ab_posing_model(posing, joint);
    model.t = position;
    AbVec3 local = ab_transform_relative(parent_model(posing, joint), model).t;
    memcpy(posing->pose + posing->layout->scalar_offset + lane, &local, sizeof local);
    ab_posing_forget(posing, joint);
    remember(posing, joint, model);
}
