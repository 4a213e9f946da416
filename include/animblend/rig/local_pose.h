/* A pose with a plain transform per joint, for readers, writers and mappers. Blending uses lanes
 * instead (anim/layout.h). */
#pragma once

#include "animblend/rig/rig.h"

typedef struct {
    AbTransform *joints; /* each relative to its parent in the rig */
    float *shapes;
} AbLocalPose;

/* Starts as the rest pose. */
AbLocalPose *ab_local_pose_new(const AbRig *rig);
void ab_local_pose_free(AbLocalPose *pose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbLocalPose, ab_local_pose_free)

void ab_local_pose_reset(AbLocalPose *pose, const AbRig *rig);

/* Chains the transforms into `model`, which has room for every joint. */
void ab_local_pose_to_model(const AbLocalPose *pose, const AbRig *rig, AbTransform *model);

/* One joint's model-space transform. */
AbTransform ab_local_pose_model(const AbLocalPose *pose, const AbRig *rig, int joint);

/* Turns a joint to that rotation in model space. Its descendants go with it. */
void ab_local_pose_set_model_rotation(AbLocalPose *pose, const AbRig *rig, int joint,
                                      AbQuat rotation);

/* A new array of every joint's model-space transform. Free it with g_free(). */
AbTransform *ab_local_pose_new_model(const AbLocalPose *pose, const AbRig *rig);

/* A new rig with the joints and roles of `rig`, and no blendshapes, that rests in the pose. */
AbRig *ab_local_pose_new_rig(const AbLocalPose *pose, const AbRig *rig);

typedef enum {
    AB_CHANNEL_TRANSLATION,
    AB_CHANNEL_ROTATION,
    AB_CHANNEL_SCALE,
    AB_CHANNEL_SHAPE,
    AB_CHANNEL_KINDS,
} AbChannelKind;

/* Which of a rig's channels something animates. */
typedef struct {
    guint8 *has[AB_CHANNEL_KINDS]; /* 0 or 1 per joint; per shape for AB_CHANNEL_SHAPE */
} AbChannels;

/* Starts empty. */
AbChannels *ab_channels_new(const AbRig *rig);
void ab_channels_free(AbChannels *channels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbChannels, ab_channels_free)

static inline int ab_channel_count(const AbRig *rig, AbChannelKind kind) {
    return kind == AB_CHANNEL_SHAPE ? rig->shape_count : rig->joint_count;
}

static inline AbPart ab_channel_part(const AbRig *rig, AbChannelKind kind, int target) {
    return kind == AB_CHANNEL_SHAPE ? rig->shapes[target].part : rig->joints[target].part;
}

void ab_channels_add_all(AbChannels *channels, const AbChannels *more, const AbRig *rig);
