/* A clip on the avatar's own skeleton needs no rest pose: its local rotations are the avatar's.
 * Only the hips go through model space, as what is above them differs from file to file. */
#include <string.h>

#include "animblend/curves/stance.h"
#include "curves/retarget_internal.h"

#define SAME_DIRECTION (1 * AB_DEGREE)
#define SAME_LENGTH 0.01F          /* as a share */
#define SHORT_BONE 0.01F           /* in leg lengths: too short to have a direction */
#define SAME_ROLL (35 * AB_DEGREE) /* axes that an exporter has changed differ by 90 or more */
#define NOTICEABLE_TURN (1 * AB_DEGREE)

/* One maker's figures differ a little in build. A rest pose that we made is a worse guide than the
 * avatar's own, so such a clip is copied too. */
#define LIKE_DIRECTION (15 * AB_DEGREE)

static float bone_length(const AbRig *rig, int joint) {
    return ab_vec3_distance(rig->joints[joint].model.t,
                            rig->joints[rig->joints[joint].parent].model.t) /
           ab_stance_leg_length(rig);
}

static gboolean is_same_length(const AbRetarget *job, int joint, int twin) {
    float own = bone_length(job->from, joint);
    return fabsf(own - bone_length(job->to, twin)) <= SAME_LENGTH * MAX(own, SHORT_BONE);
}

static gboolean is_below_hips(const AbRig *rig, int joint) {
    int hips = rig->role_joints[AB_ROLE_HIPS];
    return joint > hips && ab_rig_is_within(rig, joint, hips);
}

/* Whether both rigs have the joint below their hips, under the same parent. */
static gboolean is_shared(const AbRetarget *job, const int *matches, int joint) {
    return is_below_hips(job->from, joint) && is_below_hips(job->to, matches[joint]) &&
           matches[job->from->joints[joint].parent] == job->to->joints[matches[joint]].parent;
}

static gboolean is_same_bone(const AbRetarget *job, const int *matches, int joint) {
    if (!is_shared(job, matches, joint)) {
        return FALSE;
    }
    gboolean is_short = bone_length(job->from, joint) < SHORT_BONE;
    float apart = is_short ? 0
                           : ab_vec3_angle(job->from->joints[joint].rest.t,
                                           job->to->joints[matches[joint]].rest.t);
    return job->from->is_rest_made
               ? apart < LIKE_DIRECTION
               : apart < SAME_DIRECTION && is_same_length(job, joint, matches[joint]);
}

/* Offsets cannot show a bone's roll about itself, but the two T-poses can. */
static gboolean have_same_axes(const AbRetarget *job) {
    static const AbRole TRIED[] = {AB_ROLE_HIPS,           AB_ROLE_HEAD,
                                   AB_ROLE_LEFT_UPPER_LEG, AB_ROLE_RIGHT_LOWER_LEG,
                                   AB_ROLE_LEFT_UPPER_ARM, AB_ROLE_RIGHT_UPPER_ARM};
    AbQuat from[AB_ROLE_COUNT];
    AbQuat to[AB_ROLE_COUNT];
    ab_find_t_pose(job->from, job->to, from);
    ab_find_t_pose(job->to, job->from, to);
    for (guint i = 0; i < G_N_ELEMENTS(TRIED); i++) {
        AbRole role = TRIED[i];
        if (ab_quat_angle(
                ab_quat_mul(from[role], job->from->joints[job->from->role_joints[role]].model.r),
                ab_quat_mul(to[role], job->to->joints[job->to->role_joints[role]].model.r)) >
            SAME_ROLL) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ab_retarget_is_whole(const AbRig *rig) {
    return ab_rig_is_humanoid(rig) && ab_stance_has_legs(rig);
}

/* Fingers, eyes and jaws come and go, and do not decide. */
gboolean ab_retarget_is_same_skeleton(const AbRetarget *job, const int *matches) {
    const AbRig *from = job->from;
    int hips = from->role_joints[AB_ROLE_HIPS];
    gboolean is_same = ab_retarget_is_whole(from) && ab_retarget_is_whole(job->to) &&
                       matches[hips] == job->to->role_joints[AB_ROLE_HIPS];
    for (AbRole role = AB_ROLE_SPINE; is_same && role < AB_ROLE_COUNT; role++) {
        AbRole left = ab_role_on_side(role, AB_SIDE_LEFT);
        gboolean decides =
            left <= AB_ROLE_HEAD || (left >= AB_ROLE_LEFT_UPPER_LEG && left <= AB_ROLE_LEFT_HAND);
        for (int i = decides ? from->role_joints[role] : -1; is_same && i >= 0 && i != hips;
             i = from->joints[i].parent) {
            is_same = is_same_bone(job, matches, i);
        }
    }
    return is_same && have_same_axes(job);
}

static void scale_values(const AbTrack *track, float factor) {
    int count = track->key_count * (track->interpolation == AB_INTERPOLATION_CUBIC ? 3 : 1);
    for (int i = 0; i < count * ab_channel_width(track->kind); i++) {
        track->values[i] *= factor;
    }
}

/* The metres that a local length below that joint stands for, in leg lengths. */
static float unit_below(const AbRig *rig, int joint) {
    return fabsf(rig->joints[joint].model.s.x) / ab_stance_leg_length(rig);
}

/* A bone of another length keeps the avatar's. */
static void copy_track(AbRetarget *job, const AbTrack *track, int twin) {
    const AbJoint *own = &job->from->joints[track->target];
    const AbJoint *other = &job->to->joints[twin];
    float factor = 1;
    if (track->kind == AB_CHANNEL_TRANSLATION) {
        factor = unit_below(job->from, own->parent) / unit_below(job->to, other->parent);
    } else if (track->kind == AB_CHANNEL_SCALE) {
        factor = other->rest.s.x / own->rest.s.x;
    }
    if (track->kind == AB_CHANNEL_ROTATION ||
        (isfinite(factor) && is_same_length(job, track->target, twin))) {
        scale_values(ab_raw_clip_copy_track(job->result, track, twin), factor);
    }
}

/* In a part that the clip turns, a joint without a curve is as the clip's own file has it. */
static void add_still_joints(AbRetarget *job, const int *matches) {
    const AbRig *from = job->from;
    g_autoptr(AbChannels) moved = ab_channels_new(from);
    ab_raw_clip_mark_channels(job->clip, moved);
    AbPartSet parts = 0;
    for (int i = 0; i < from->joint_count; i++) {
        parts |= moved->has[AB_CHANNEL_ROTATION][i] && from->joints[i].part != AB_PART_NONE
                     ? AB_PART_BIT(from->joints[i].part)
                     : 0;
    }
    for (int i = 0; i < from->joint_count; i++) {
        AbQuat rest = from->joints[i].rest.r;
        if (!moved->has[AB_CHANNEL_ROTATION][i] && ab_parts_have(parts, from->joints[i].part) &&
            is_shared(job, matches, i) &&
            ab_quat_angle(rest, job->to->joints[matches[i]].rest.r) > NOTICEABLE_TURN) {
            memcpy(ab_raw_clip_add_track(job->result, AB_CHANNEL_ROTATION, matches[i],
                                         AB_INTERPOLATION_LINEAR, 1)
                       ->values,
                   &rest, sizeof rest);
        }
    }
}

static AbTransform place_hips(const AbRetarget *job, AbTransform placement,
                              const AbLocalPose *pose) {
    const AbRig *to = job->to;
    int parent = to->joints[to->role_joints[AB_ROLE_HIPS]].parent;
    AbTransform model = ab_transform_mul(
        placement, ab_local_pose_model(pose, job->from, job->from->role_joints[AB_ROLE_HIPS]));
    model.t = ab_vec3_scale(model.t, ab_stance_leg_length(to) / ab_stance_leg_length(job->from));
    return ab_transform_relative(parent < 0 ? AB_TRANSFORM_IDENTITY : to->joints[parent].model,
                                 model);
}

/* The same skeleton needs none of the correction for a sole that we guessed. */
static AbTransform find_placement(const AbRetarget *job) {
    AbTransform placement = ab_stance_place_capture(job->from, job->clip);
    if (!job->from->is_capture &&
        fabsf(placement.t.y) < AB_SOLE_ERROR * ab_stance_leg_length(job->from)) {
        placement.t.y = 0;
    }
    return placement;
}

static gboolean has_same_build(const AbRetarget *job, const int *matches) {
    for (int i = 0; i < job->from->joint_count; i++) {
        if (job->from->joints[i].role != AB_ROLE_NONE && is_shared(job, matches, i) &&
            !is_same_length(job, i, matches[i])) {
            return FALSE;
        }
    }
    return TRUE;
}

/* `carriers` are the tracks of the hips and of the joints above them. */
static void add_hips(AbRetarget *job, const GPtrArray *carriers, AbTransform placement) {
    int hips = job->to->role_joints[AB_ROLE_HIPS];
    g_autoptr(GArray) times = ab_retarget_choose_times(carriers);
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(job->from);
    AbVec3 *places = (AbVec3 *)ab_raw_clip_add_keys(job->result, AB_CHANNEL_TRANSLATION, hips,
                                                    AB_INTERPOLATION_LINEAR, times);
    AbQuat *turns = (AbQuat *)ab_raw_clip_add_keys(job->result, AB_CHANNEL_ROTATION, hips,
                                                   AB_INTERPOLATION_LINEAR, times);
    for (guint key = 0; key < times->len; key++) {
        ab_raw_clip_sample(job->clip, g_array_index(times, float, key), pose);
        AbTransform local = place_hips(job, placement, pose);
        places[key] = local.t;
        turns[key] = ab_quat_normalize(local.r);
    }
}

void ab_retarget_same_skeleton(AbRetarget *job, const int *matches) {
    g_autoptr(GPtrArray) carriers = g_ptr_array_new();
    for (guint i = 0; i < job->clip->tracks->len; i++) {
        AbTrack *track = ab_raw_clip_track(job->clip, i);
        if (track->kind == AB_CHANNEL_SHAPE) {
            continue;
        }
        if (ab_rig_is_within(job->from, job->from->role_joints[AB_ROLE_HIPS], track->target)) {
            g_ptr_array_add(carriers, track);
        } else if (is_shared(job, matches, track->target)) {
            copy_track(job, track, matches[track->target]);
        }
    }
    add_still_joints(job, matches);
    if (carriers->len == 0) {
        return;
    }
    AbTransform placement = find_placement(job);
    add_hips(job, carriers, placement);
    if (!has_same_build(job, matches)) {
        ab_retarget_keep_floor(job, -placement.t.y);
    }
}
