#include "animblend/anim/posing.h"

#include <string.h>

#include "anim/mixer_state.h"

AbPosing ab_posing_begin(AbWorkspace *workspace, const AbLayout *layout, float *pose,
                         AbTransform root) {
    g_assert(layout->rig->joint_count <= workspace->joint_count);
    return (AbPosing){.layout = layout,
                      .pose = pose,
                      .root = root,
                      .models = workspace->models,
                      .known = workspace->known,
                      .known_joints = workspace->known_joints};
}

void ab_posing_end(AbPosing *posing) {
    while (posing->known_count > 0) {
        posing->known[posing->known_joints[--posing->known_count]] = FALSE;
    }
}

static void remember(AbPosing *posing, int joint, AbTransform model) {
    posing->models[joint] = model;
    posing->known[joint] = TRUE;
    posing->known_joints[posing->known_count++] = joint;
}

static AbTransform parent_model(AbPosing *posing, int joint) {
    return ab_posing_model(posing, posing->layout->parents[joint]);
}

AbTransform ab_posing_model(AbPosing *posing, int joint) {
    if (joint < 0) {
        return AB_TRANSFORM_IDENTITY;
    }
    if (!posing->known[joint]) {
        AbTransform local = ab_pose_joint(posing->layout, posing->pose, joint);
        remember(posing, joint, ab_transform_mul(parent_model(posing, joint), local));
    }
    return posing->models[joint];
}

/* A joint is known only while its parent is. */
void ab_posing_forget(AbPosing *posing, int joint) {
    if (!posing->known[joint]) {
        return;
    }
    int kept = 0;
    for (int i = 0; i < posing->known_count; i++) {
        int other = posing->known_joints[i];
        int parent = posing->layout->parents[other];
        posing->known[other] = other != joint && (parent < 0 || posing->known[parent]);
        posing->known_joints[kept] = other;
        kept += posing->known[other];
    }
    posing->known_count = kept;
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

/* The rotation, as seen from a joint's rest pose; -1 stands for the model. */
static AbQuat in_rest_axes(const AbRig *rig, int joint, AbVec3 about) {
    return ab_quat_exp(
        joint < 0 ? about : ab_quat_rotate(ab_quat_inverse(rig->joints[joint].model.r), about));
}

void ab_posing_bend(AbPosing *posing, int joint, AbVec3 about) {
    if (joint >= 0) {
        AbQuat local = ab_pose_rotation(posing->layout, posing->pose, joint);
        AbQuat turn = in_rest_axes(posing->layout->rig, joint, about);
        ab_posing_set_local_rotation(posing, joint, ab_quat_mul(local, turn));
    }
}

void ab_posing_bend_from_above(AbPosing *posing, int joint, AbVec3 about) {
    if (joint >= 0) {
        AbQuat local = ab_pose_rotation(posing->layout, posing->pose, joint);
        AbQuat turn = in_rest_axes(posing->layout->rig, posing->layout->parents[joint], about);
        ab_posing_set_local_rotation(posing, joint, ab_quat_mul(turn, local));
    }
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
