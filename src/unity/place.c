#include "unity/place.h"

#include <string.h>

#include "animblend/curves/stance.h"

/* In leg lengths. */
#define ANKLE_HEIGHT 0.08F
#define ANKLE_SPREAD 0.05F

static AbTrack *find_track(const AbRawClip *clip, AbChannelKind kind, int joint) {
    for (guint i = 0; i < clip->tracks->len; i++) {
        AbTrack *track = ab_raw_clip_track(clip, i);
        if (track->kind == kind && track->target == joint) {
            return track;
        }
    }
    return NULL;
}

/* The highest joint at or above `joint` that the clip shifts or turns, or -1. */
static int find_carrier(const AbChannels *moved, const AbRig *rig, int joint) {
    int carrier = -1;
    for (; joint >= 0; joint = rig->joints[joint].parent) {
        if (moved->has[AB_CHANNEL_TRANSLATION][joint] || moved->has[AB_CHANNEL_ROTATION][joint]) {
            carrier = joint;
        }
    }
    return carrier;
}

/* The joint's track, which holds `rest` if it had none. */
static AbTrack *need_track(AbRawClip *clip, AbChannelKind kind, int joint, gconstpointer rest) {
    AbTrack *track = find_track(clip, kind, joint);
    if (!track) {
        track = ab_raw_clip_add_track(clip, kind, joint, AB_INTERPOLATION_LINEAR, 1);
        memcpy(track->values, rest, ab_channel_width(kind) * sizeof(float));
    }
    return track;
}

/* Moves a joint whose parent stands still, and whose tracks are no splines, in model space. */
static void move_joint(AbRawClip *clip, const AbRig *rig, int index, AbTransform move) {
    const AbJoint *joint = &rig->joints[index];
    AbTransform parent =
        joint->parent < 0 ? AB_TRANSFORM_IDENTITY : rig->joints[joint->parent].model;
    move = ab_transform_relative(parent, ab_transform_mul(move, parent));
    const AbTrack *track = need_track(clip, AB_CHANNEL_TRANSLATION, index, &joint->rest.t);
    for (int key = 0; key < track->key_count; key++) {
        AbVec3 *value = (AbVec3 *)track->values + key;
        *value = ab_transform_point(move, *value);
    }
    track = need_track(clip, AB_CHANNEL_ROTATION, index, &joint->rest.r);
    for (int key = 0; key < track->key_count; key++) {
        AbQuat *value = (AbQuat *)track->values + key;
        *value = ab_quat_mul(move.r, *value);
    }
}

/* Rigs made for IK hang feet and hands beside the hips, so there may be several carriers. */
void ab_unity_move_clip(AbRawClip *clip, const AbRig *rig, AbTransform move) {
    g_autoptr(AbChannels) moved = ab_channels_new(rig);
    ab_raw_clip_mark_channels(clip, moved);
    int hips = rig->role_joints[AB_ROLE_HIPS];
    g_autofree gboolean *done = g_new0(gboolean, rig->joint_count);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int carrier = find_carrier(moved, rig, rig->role_joints[role]);
        if (carrier >= 0 && !done[carrier] &&
            (carrier == hips || !ab_rig_is_within(rig, carrier, hips))) {
            done[carrier] = TRUE;
            move_joint(clip, rig, carrier, move);
        }
    }
}

gboolean ab_unity_moves_hips(const AbRawClip *clip, const AbRig *rig) {
    g_autoptr(AbChannels) moved = ab_channels_new(rig);
    ab_raw_clip_mark_channels(clip, moved);
    return find_carrier(moved, rig, rig->role_joints[AB_ROLE_HIPS]) >= 0;
}

/* Unity makes a file's only top node the object itself, and plays none of its curves. */
static void drop_root_tracks(AbRawClip *clip, const AbRig *rig, GHashTable *t_pose) {
    int top = rig->role_joints[AB_ROLE_HIPS];
    while (rig->joints[top].parent >= 0) {
        top = rig->joints[top].parent;
    }
    gboolean is_object = rig->joints[top].role == AB_ROLE_NONE &&
                         !g_hash_table_contains(t_pose, rig->joints[top].name);
    for (int i = 0; i < rig->joint_count; i++) {
        is_object &= i == top || rig->joints[i].parent >= 0;
    }
    for (guint i = clip->tracks->len; is_object && i-- > 0;) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        if (track->kind != AB_CHANNEL_SHAPE && track->target == top) {
            g_array_remove_index(clip->tracks, i);
        }
    }
}

/* A file that rests in a crouch has its hips too low once its legs are straightened. */
static void stand_on_floor(AbModel *model) {
    AbRig *rig = model->rig;
    float leg = ab_stance_leg_length(rig);
    float rise = ANKLE_HEIGHT * leg - rig->joints[rig->role_joints[AB_ROLE_LEFT_FOOT]].model.t.y;
    if (fabsf(rise) < ANKLE_SPREAD * leg) {
        return;
    }
    AbJoint *hips = &rig->joints[rig->role_joints[AB_ROLE_HIPS]];
    for (guint i = 0; i < model->clips->len; i++) {
        if (ab_unity_moves_hips(model->clips->pdata[i], rig)) {
            need_track(model->clips->pdata[i], AB_CHANNEL_TRANSLATION,
                       rig->role_joints[AB_ROLE_HIPS], &hips->rest.t);
        }
    }
    AbTransform raised = hips->model;
    raised.t.y += rise;
    hips->rest.t = hips->parent < 0
                       ? raised.t
                       : ab_transform_relative(rig->joints[hips->parent].model, raised).t;
    ab_rig_finish(rig);
}

void ab_unity_settle(AbModel *model, GHashTable *t_pose) {
    AbRig *rig = model->rig;
    if (!ab_rig_is_humanoid(rig) || !ab_stance_has_legs(rig)) {
        return;
    }
    AbTransform back = AB_TRANSFORM_IDENTITY;
    back.t.y = -rig->file_to_model.t.y;
    for (guint i = 0; i < model->clips->len; i++) {
        drop_root_tracks(model->clips->pdata[i], rig, t_pose);
        if (back.t.y != 0 && ab_unity_moves_hips(model->clips->pdata[i], rig)) {
            ab_unity_move_clip(model->clips->pdata[i], rig, back);
        }
    }
    stand_on_floor(model);
    rig->is_capture = FALSE; /* each clip's options place it */
}
