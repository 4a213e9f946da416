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
    AbWorkspace *workspace;
} AbPosing;

/* A workspace serves one at a time. */
AbPosing ab_posing_begin(AbWorkspace *workspace, const AbLayout *layout, float *pose,
                         AbTransform root);

/* The slow path of the next function. */
void ab_posing_find_model(AbPosing *posing, int joint);

/* A joint of -1 gives the identity. */
static inline AbTransform ab_posing_model(AbPosing *posing, int joint) {
    if (joint < 0) {
        return AB_TRANSFORM_IDENTITY;
    }
    if (!posing->known[joint]) {
        ab_posing_find_model(posing, joint);
    }
    return posing->models[joint];
}

/* These need a lane for that channel. The joint's descendants go with it. */
void ab_posing_set_local_rotation(AbPosing *posing, int joint, AbQuat rotation);
void ab_posing_set_model_rotation(AbPosing *posing, int joint, AbQuat rotation);
void ab_posing_set_model_position(AbPosing *posing, int joint, AbVec3 position);

/* Turns a joint about its own origin, by a rotation in model space. */
void ab_posing_turn(AbPosing *posing, int joint, AbQuat turn);

/* Call it after writing a joint's lanes directly; or, for any joints, the second. */
void ab_posing_forget(AbPosing *posing, int joint);
void ab_posing_forget_all(AbPosing *posing);

static inline float *ab_posing_shapes(const AbPosing *posing) {
    return posing->pose + posing->layout->scalar_offset;
}

static inline AbVec3 ab_posing_to_model(const AbPosing *posing, AbVec3 point) {
    return ab_quat_rotate(ab_quat_inverse(posing->root.r), ab_vec3_sub(point, posing->root.t));
}
