/* Ways to replace a rig's rest pose, and the poses that a file offers for it. */
#include "import/rest_pose.h"

#define SAME_TURN (0.01F * AB_DEGREE)
#define OTHER_LENGTH 1.5F /* times as long or as short */

enum {
    FEWEST_BONES = 8 /* fewer may be a thing that is meant to grow */
};

static void add_still_key(AbRawClip *clip, AbChannelKind kind, int joint, const void *value) {
    AbTrack *track = ab_raw_clip_add_track(clip, kind, joint, AB_INTERPOLATION_LINEAR, 1);
    memcpy(track->values, value, ab_channel_width(kind) * sizeof(float));
}

/* Clips that relied on the old rest of a joint get a key for it. */
void ab_model_set_rest(AbModel *model, const AbLocalPose *pose) {
    AbRig *rig = model->rig;
    for (guint c = 0; c < model->clips->len; c++) {
        AbRawClip *clip = g_ptr_array_index(model->clips, c);
        g_autoptr(AbChannels) moved = ab_channels_new(rig);
        ab_raw_clip_mark_channels(clip, moved);
        for (int i = 0; i < rig->joint_count; i++) {
            AbTransform old = rig->joints[i].rest;
            if (!moved->has[AB_CHANNEL_ROTATION][i] &&
                ab_quat_angle(old.r, pose->joints[i].r) > SAME_TURN) {
                add_still_key(clip, AB_CHANNEL_ROTATION, i, &old.r);
            }
            if (!moved->has[AB_CHANNEL_TRANSLATION][i] &&
                ab_vec3_distance(old.t, pose->joints[i].t) > 0) {
                add_still_key(clip, AB_CHANNEL_TRANSLATION, i, &old.t);
            }
        }
    }
    for (int i = 0; i < rig->joint_count; i++) {
        rig->joints[i].rest = pose->joints[i];
    }
    ab_rig_finish(rig);
}

/* Unity's rotation for a top joint already stands it on Y. */
void ab_model_rest_as_given(AbModel *model, GHashTable *rotations) {
    const AbRig *rig = model->rig;
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    gboolean keeps_x = ab_quat_rotate(rig->file_to_model.r, AB_VEC3_X).x > 0.5F;
    for (int i = 0; i < rig->joint_count; i++) {
        const AbQuat *given = g_hash_table_lookup(rotations, rig->joints[i].name);
        if (given && (rig->joints[i].parent >= 0 || keeps_x)) {
            pose->joints[i].r = ab_quat_normalize(*given);
        }
    }
    ab_model_set_rest(model, pose);
}

static float bone_length(const AbRig *rig, const AbTransform *model, int joint) {
    return ab_vec3_distance(model[joint].t, model[rig->joints[joint].parent].t);
}

static gboolean have_other_lengths(const AbRig *rig, const AbLocalPose *pose) {
    g_autoptr(AbLocalPose) rest = ab_local_pose_new(rig);
    g_autofree AbTransform *resting = ab_local_pose_new_model(rest, rig);
    g_autofree AbTransform *moving = ab_local_pose_new_model(pose, rig);
    int balance = -FEWEST_BONES;
    for (int i = 0; i < rig->joint_count; i++) {
        float now = rig->joints[i].parent < 0 ? 0 : bone_length(rig, moving, i);
        if (now > 0) {
            float before = bone_length(rig, resting, i);
            balance += MAX(now, before) > OTHER_LENGTH * MIN(now, before) ? 1 : -1;
        }
    }
    return balance >= 0;
}

void ab_draft_take_lengths_from_motion(AbDraft *draft) {
    AbModel *model = draft->model;
    if (draft->has_skin || model->clips->len == 0) {
        return;
    }
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(model->rig);
    ab_raw_clip_sample(model->clips->pdata[0], 0, pose);
    if (!have_other_lengths(model->rig, pose)) {
        return;
    }
    for (int i = 0; i < model->rig->joint_count; i++) {
        pose->joints[i].r = model->rig->joints[i].rest.r;
    }
    ab_model_set_rest(model, pose);
    ab_draft_note(draft, "its bones' lengths are taken from its motion, as its nodes have others");
}

AbLocalPose *ab_draft_bound_pose(const AbDraft *draft) {
    const AbRig *rig = draft->model->rig;
    AbLocalPose *pose = ab_local_pose_new(rig);
    for (int i = 0; i < rig->joint_count; i++) {
        if (ab_draft_is_bound(draft, i)) {
            ab_local_pose_set_model_rotation(pose, rig, i, draft->binds[i].r);
        }
    }
    return pose;
}

AbLocalPose *ab_draft_zero_pose(const AbDraft *draft) {
    const AbRig *rig = draft->model->rig;
    AbLocalPose *pose = ab_local_pose_new(rig);
    for (int i = 0; i < rig->joint_count; i++) {
        pose->joints[i].r = ab_quat_normalize(draft->zero_pose[i]);
    }
    /* What is above the hips holds the file's axes, and stays. */
    int hips = rig->role_joints[AB_ROLE_HIPS];
    if (hips >= 0) {
        AbQuat square = ab_local_pose_model(pose, rig, hips).r;
        for (int i = rig->joints[hips].parent; i >= 0; i = rig->joints[i].parent) {
            pose->joints[i].r = rig->joints[i].rest.r;
        }
        ab_local_pose_set_model_rotation(pose, rig, hips, square);
    }
    return pose;
}
