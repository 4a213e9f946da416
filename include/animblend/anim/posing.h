/* A blended pose that is being corrected joint by joint. It is not finished (anim/layout.h), so a
 * joint's parent is the layout's. Model-space transforms are made on demand and kept until a joint
 * above them changes. Nothing allocates. */
#pragma once

#include "animblend/anim/mixer.h"

typedef struct {
    const AbLayout *layout;
    float *pose;
    AbTransform root; /* from model space to the world */

    AbTransform *models; /* per joint, where `known` */
    guint8 *known;
    int *known_joints; /* parents first */
    int known_count;
} AbPosing;

/* Borrows the workspace's arrays until ab_posing_end(). */
AbPosing ab_posing_begin(AbWorkspace *workspace, const AbLayout *layout, float *pose,
                         AbTransform root);
void ab_posing_end(AbPosing *posing);

/* A joint of -1 gives the identity. */
AbTransform ab_posing_model(AbPosing *posing, int joint);

/* These need a lane for that channel. The joint's descendants go with it. */
void ab_posing_set_local_rotation(AbPosing *posing, int joint, AbQuat rotation);
void ab_posing_set_model_rotation(AbPosing *posing, int joint, AbQuat rotation);
void ab_posing_set_model_position(AbPosing *posing, int joint, AbVec3 position);

/* Turns a joint about its own origin, by a rotation in model space. */
void ab_posing_turn(AbPosing *posing, int joint, AbQuat turn);

/* Turn a joint by a small rotation vector, whose axes are the model's in the rest pose and have
 * since moved with the joint itself, or with its parent. They need no model space, so they are
 * cheap. A joint of -1 is skipped. */
void ab_posing_bend(AbPosing *posing, int joint, AbVec3 about);
void ab_posing_bend_from_above(AbPosing *posing, int joint, AbVec3 about);

/* Call it after writing a joint's lanes directly. */
void ab_posing_forget(AbPosing *posing, int joint);

static inline float *ab_posing_shapes(const AbPosing *posing) {
    return posing->pose + posing->layout->scalar_offset;
}

static inline AbVec3 ab_posing_to_world(const AbPosing *posing, AbVec3 point) {
    return ab_vec3_add(posing->root.t, ab_quat_rotate(posing->root.r, point));
}

static inline AbVec3 ab_posing_to_model(const AbPosing *posing, AbVec3 point) {
    return ab_quat_rotate(ab_quat_inverse(posing->root.r), ab_vec3_sub(point, posing->root.t));
}
