/* Packed poses, joint by joint. */
#include <string.h>

#include "animblend/anim/layout.h"

float *ab_pose_new(const AbLayout *layout) {
    return memcpy(ab_lanes_new(layout->size), layout->rest, layout->size * sizeof(float));
}

static void set_vector(float *scalars, int lane, AbVec3 value) {
    if (lane >= 0) {
        memcpy(scalars + lane, &value, sizeof value);
    }
}

static inline void set_joint(const AbLayout *layout, float *pose, int joint,
                             const AbTransform *value) {
    float *scalars = pose + layout->scalar_offset;
    int rotation = layout->lanes[AB_CHANNEL_ROTATION][joint];
    if (rotation >= 0) {
        ab_lanes_set_quat(pose, rotation, value->r);
    }
    set_vector(scalars, layout->lanes[AB_CHANNEL_TRANSLATION][joint], value->t);
    set_vector(scalars, layout->lanes[AB_CHANNEL_SCALE][joint], value->s);
}

AbTransform ab_pose_model(const AbLayout *layout, const float *pose, int joint) {
    AbTransform model = AB_TRANSFORM_IDENTITY;
    for (; joint >= 0; joint = layout->parents[joint]) {
        model = ab_transform_mul(ab_pose_joint(layout, pose, joint), model);
    }
    return model;
}

void ab_pose_pack(const AbLayout *layout, const AbLocalPose *local, float *pose) {
    const AbRig *rig = layout->rig;
    float *scalars = pose + layout->scalar_offset;
    const int *turned = layout->targets[AB_CHANNEL_ROTATION];
    for (int lane = 0, count = layout->counts[AB_CHANNEL_ROTATION]; lane < count; lane++) {
        ab_lanes_set_quat(pose, lane, local->joints[turned[lane]].r);
    }
    for (int i = 0; i < layout->counts[AB_CHANNEL_TRANSLATION]; i++) {
        int joint = layout->targets[AB_CHANNEL_TRANSLATION][i];
        set_vector(scalars, layout->lanes[AB_CHANNEL_TRANSLATION][joint], local->joints[joint].t);
    }
    for (int i = 0; i < layout->counts[AB_CHANNEL_SCALE]; i++) {
        int joint = layout->targets[AB_CHANNEL_SCALE][i];
        set_vector(scalars, layout->lanes[AB_CHANNEL_SCALE][joint], local->joints[joint].s);
    }
    if (rig->shape_count > 0) {
        memcpy(scalars, local->shapes, rig->shape_count * sizeof(float));
    }
    for (int i = 0; i < layout->adopted_count; i++) {
        int joint = layout->adopted[i];
        AbTransform held =
            ab_transform_relative(ab_local_pose_model(local, rig, layout->parents[joint]),
                                  ab_local_pose_model(local, rig, joint));
        set_joint(layout, pose, joint, &held);
    }
}

void ab_pose_finish(const AbLayout *layout, float *pose) {
    AbTransform locals[AB_ROLE_COUNT];
    int count = layout->adopted_count;
    for (int i = 0; i < count; i++) {
        int joint = layout->adopted[i];
        locals[i] =
            ab_transform_relative(ab_pose_model(layout, pose, layout->rig->joints[joint].parent),
                                  ab_pose_model(layout, pose, joint));
    }
    for (int i = 0; i < count; i++) {
        set_joint(layout, pose, layout->adopted[i], &locals[i]);
    }
}

void ab_pose_unpack(const AbLayout *layout, const float *pose, AbLocalPose *local) {
    for (int joint = 0; joint < layout->rig->joint_count; joint++) {
        local->joints[joint] = ab_pose_joint(layout, pose, joint);
    }
    for (int shape = 0; shape < layout->rig->shape_count; shape++) {
        local->shapes[shape] = pose[layout->scalar_offset + shape];
    }
}
