#include "animblend/rig/local_pose.h"

AbLocalPose *ab_local_pose_new(const AbRig *rig) {
    AbLocalPose *pose = g_new(AbLocalPose, 1);
    pose->joints = g_new(AbTransform, rig->joint_count);
    pose->shapes = g_new(float, rig->shape_count);
    ab_local_pose_reset(pose, rig);
    return pose;
}

void ab_local_pose_free(AbLocalPose *pose) {
    if (pose) {
        g_free(pose->joints);
        g_free(pose->shapes);
        g_free(pose);
    }
}

void ab_local_pose_reset(AbLocalPose *pose, const AbRig *rig) {
    for (int i = 0; i < rig->joint_count; i++) {
        pose->joints[i] = rig->joints[i].rest;
    }
    for (int i = 0; i < rig->shape_count; i++) {
        pose->shapes[i] = rig->shapes[i].rest;
    }
}

void ab_local_pose_to_model(const AbLocalPose *pose, const AbRig *rig, AbTransform *model) {
    for (int i = 0; i < rig->joint_count; i++) {
        int parent = rig->joints[i].parent;
        model[i] = parent < 0 ? pose->joints[i] : ab_transform_mul(model[parent], pose->joints[i]);
    }
}

AbTransform ab_local_pose_model(const AbLocalPose *pose, const AbRig *rig, int joint) {
    AbTransform model = AB_TRANSFORM_IDENTITY;
    for (; joint >= 0; joint = rig->joints[joint].parent) {
        model = ab_transform_mul(pose->joints[joint], model);
    }
    return model;
}

void ab_local_pose_set_model_rotation(AbLocalPose *pose, const AbRig *rig, int joint,
                                      AbQuat rotation) {
    g_assert(joint >= 0 && joint < rig->joint_count);
    AbQuat parent = ab_local_pose_model(pose, rig, rig->joints[joint].parent).r;
    pose->joints[joint].r = ab_quat_normalize(ab_quat_mul(ab_quat_inverse(parent), rotation));
}

AbTransform *ab_local_pose_new_model(const AbLocalPose *pose, const AbRig *rig) {
    AbTransform *model = g_new(AbTransform, rig->joint_count);
    ab_local_pose_to_model(pose, rig, model);
    return model;
}

AbRig *ab_local_pose_new_rig(const AbLocalPose *pose, const AbRig *rig) {
    AbRig *posed = ab_rig_new();
    for (int i = 0; i < rig->joint_count; i++) {
        ab_rig_add_joint(posed, rig->joints[i].name, rig->joints[i].parent, pose->joints[i]);
        posed->joints[i].role = rig->joints[i].role;
    }
    ab_rig_finish(posed);
    return posed;
}

AbChannels *ab_channels_new(const AbRig *rig) {
    AbChannels *channels = g_new(AbChannels, 1);
    for (AbChannelKind kind = 0; kind < AB_CHANNEL_KINDS; kind++) {
        channels->has[kind] = g_new0(guint8, ab_channel_count(rig, kind));
    }
    return channels;
}

void ab_channels_free(AbChannels *channels) {
    for (AbChannelKind kind = 0; channels && kind < AB_CHANNEL_KINDS; kind++) {
        g_free(channels->has[kind]);
    }
    g_free(channels);
}

void ab_channels_add_all(AbChannels *channels, const AbChannels *more, const AbRig *rig) {
    for (AbChannelKind kind = 0; kind < AB_CHANNEL_KINDS; kind++) {
        for (int i = 0; i < ab_channel_count(rig, kind); i++) {
            channels->has[kind][i] |= more->has[kind][i];
        }
    }
}
