/* Each joint takes its twin's turn from the T-pose, reflected in model space. That is linear in a
 * key's value, so keys, steps and splines carry over exactly. */
#include "animblend/curves/mirror.h"

#include <string.h>

#include "animblend/curves/retarget.h"
#include "animblend/rig/lookup.h"

typedef struct {
    const AbRig *rig;
    AbQuat *t_pose; /* each joint's rotation in model space */
} Mirror;

static AbQuat *find_t_pose(const AbRig *rig) {
    AbQuat by_role[AB_ROLE_COUNT];
    ab_find_t_pose(rig, rig, by_role);
    AbQuat *t_pose = g_new(AbQuat, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        const AbJoint *joint = &rig->joints[i];
        AbQuat parent = joint->parent < 0 ? AB_QUAT_IDENTITY : t_pose[joint->parent];
        t_pose[i] = joint->role == AB_ROLE_NONE ? ab_quat_mul(parent, joint->rest.r)
                                                : ab_quat_mul(by_role[joint->role], joint->model.r);
    }
    return t_pose;
}

static int find_twin(const AbRig *rig, const AbTrack *track) {
    int own = track->target;
    gboolean is_shape = track->kind == AB_CHANNEL_SHAPE;
    if (!is_shape && rig->joints[own].role != AB_ROLE_NONE) {
        int twin = rig->role_joints[ab_role_mirror(rig->joints[own].role)];
        return twin < 0 ? own : twin;
    }
    g_autofree char *name =
        ab_name_mirror(is_shape ? rig->shapes[own].name : rig->joints[own].name);
    int twin = is_shape ? ab_rig_find_shape(rig, name, NULL) : ab_rig_find_joint(rig, name, NULL);
    return twin < 0 || (!is_shape && rig->joints[twin].role != AB_ROLE_NONE) ? own : twin;
}

/* The space that a joint's keys are in, turned as in the T-pose and at the origin. */
static AbTransform key_space(const Mirror *mirror, int joint) {
    int parent = mirror->rig->joints[joint].parent;
    return parent < 0 ? AB_TRANSFORM_IDENTITY
                      : (AbTransform){AB_VEC3_ZERO, mirror->t_pose[parent],
                                      mirror->rig->joints[parent].model.s};
}

static void reflect_rotation(const Mirror *mirror, int from, int to, float *value) {
    AbQuat model =
        ab_quat_mul(key_space(mirror, from).r, (AbQuat){value[0], value[1], value[2], value[3]});
    AbQuat turn = ab_quat_mul(model, ab_quat_inverse(mirror->t_pose[from]));
    model = ab_quat_mul((AbQuat){turn.x, -turn.y, -turn.z, turn.w}, mirror->t_pose[to]);
    AbQuat local = ab_quat_mul(ab_quat_inverse(key_space(mirror, to).r), model);
    memcpy(value, &local, sizeof local);
}

/* A tangent is not measured from the rest. */
static void reflect_translation(const Mirror *mirror, int from, int to, gboolean is_tangent,
                                float *value) {
    const AbJoint *joints = mirror->rig->joints;
    AbVec3 shift = ab_vec3_sub((AbVec3){value[0], value[1], value[2]},
                               is_tangent ? AB_VEC3_ZERO : joints[from].rest.t);
    AbTransform moved = AB_TRANSFORM_IDENTITY;
    moved.t = ab_vec3_mul(ab_transform_point(key_space(mirror, from), shift), (AbVec3){-1, 1, 1});
    AbVec3 local = ab_vec3_add(ab_transform_relative(key_space(mirror, to), moved).t,
                               is_tangent ? AB_VEC3_ZERO : joints[to].rest.t);
    memcpy(value, &local, sizeof local);
}

AbRawClip *ab_raw_clip_mirror(const AbRawClip *clip, const AbRig *rig) {
    g_autofree AbQuat *t_pose = find_t_pose(rig);
    Mirror mirror = {rig, t_pose};
    AbRawClip *result = ab_raw_clip_new_like(clip);
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        const AbTrack *copy = ab_raw_clip_copy_track(result, track, find_twin(rig, track));
        gboolean is_cubic = track->interpolation == AB_INTERPOLATION_CUBIC;
        for (int slot = 0; slot < track->key_count * (is_cubic ? 3 : 1); slot++) {
            float *value = copy->values + (gsize)slot * ab_channel_width(track->kind);
            if (track->kind == AB_CHANNEL_ROTATION) {
                reflect_rotation(&mirror, track->target, copy->target, value);
            } else if (track->kind == AB_CHANNEL_TRANSLATION) {
                reflect_translation(&mirror, track->target, copy->target, is_cubic && slot % 3 != 1,
                                    value);
            }
        }
    }
    return result;
}
