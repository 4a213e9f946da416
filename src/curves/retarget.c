/* Chooses how a clip reaches another rig: by copying where the joints are the same, and through
 * the humanoid where they are not. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/name_index.h"
#include "animblend/base/names.h"
#include "animblend/curves/stance.h"
#include "curves/retarget_internal.h"

#define SAME_PLACE 1e-4F /* metres */
#define SAME_TURN (0.05F * AB_DEGREE)
#define LIKE_TURN (5 * AB_DEGREE)

/* Without a namespace such as "mixamorig:". */
static char *plain_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return ab_name_fold(colon ? colon : name);
}

/* For each joint of `from`, the one of `to` with its name, or -1. None is given twice. */
static int *match_names(const AbRig *from, const AbRig *to) {
    g_autoptr(AbNameIndex) unused = ab_name_index_new();
    for (int i = 0; i < to->joint_count; i++) {
        if (ab_rig_find_joint(from, to->joints[i].name, NULL) < 0) {
            g_autofree char *plain = plain_name(to->joints[i].name);
            ab_name_index_set(unused, plain, i);
        }
    }
    int *matches = g_new(int, from->joint_count);
    for (int i = 0; i < from->joint_count; i++) {
        matches[i] = ab_rig_find_joint(to, from->joints[i].name, NULL);
        if (matches[i] < 0) {
            g_autofree char *plain = plain_name(from->joints[i].name);
            matches[i] = ab_name_index_find(unused, plain);
            ab_name_index_remove(unused, plain);
        }
    }
    return matches;
}

static gboolean is_same_transform(AbTransform a, AbTransform b) {
    return ab_vec3_distance(a.t, b.t) <= SAME_PLACE * MAX(1, ab_vec3_length(a.t)) &&
           ab_quat_angle(a.r, b.r) <= SAME_TURN &&
           ab_vec3_distance(a.s, b.s) <= SAME_PLACE * ab_vec3_length(a.s);
}

static gboolean carries_a_role(const AbRig *rig, int joint) {
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (ab_rig_is_within(rig, rig->role_joints[role], joint)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Whether every joint that the clip moves and the humanoid depends on is the same in both. */
static gboolean has_same_humanoid(const AbRetarget *job, const int *matches) {
    g_autoptr(AbChannels) moved = ab_channels_new(job->from);
    ab_raw_clip_mark_channels(job->clip, moved);
    for (int i = 0; i < job->from->joint_count; i++) {
        const AbJoint *joint = &job->from->joints[i];
        const AbJoint *twin = matches[i] < 0 ? NULL : &job->to->joints[matches[i]];
        gboolean is_moved = moved->has[AB_CHANNEL_TRANSLATION][i] ||
                            moved->has[AB_CHANNEL_ROTATION][i] || moved->has[AB_CHANNEL_SCALE][i];
        gboolean is_same = twin && is_same_transform(joint->rest, twin->rest) &&
                           is_same_transform(joint->model, twin->model);
        if (!is_same &&
            (joint->role != AB_ROLE_NONE || (is_moved && carries_a_role(job->from, i)))) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean has_body(const AbRig *rig) {
    return rig->role_joints[AB_ROLE_HIPS] >= 0 || rig->role_joints[AB_ROLE_HEAD] >= 0;
}

static gboolean has_same_parent(const AbRetarget *job, const int *matches, int joint) {
    int parent = job->from->joints[joint].parent;
    return parent >= 0 && matches[joint] >= 0 && matches[parent] >= 0 &&
           matches[parent] == job->to->joints[matches[joint]].parent;
}

/* Between rigs without roles, a stray "root" or "head" in common is not enough. */
static gboolean shares_most_joints(const AbRetarget *job, const int *matches) {
    int balance = 0;
    for (guint i = 0; i < job->clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(job->clip, i);
        if (track->kind != AB_CHANNEL_SHAPE) {
            balance += matches[track->target] >= 0 ? 1 : -1;
        }
    }
    return balance >= 0;
}

/* A tail or a face bone, which both rigs have and hold alike. */
static gboolean is_shared_extra(const AbRetarget *job, const int *matches, const AbTrack *track) {
    int target = matches[track->target];
    AbRole bone = AB_ROLE_NONE;
    if (!has_same_parent(job, matches, track->target) || carries_a_role(job->to, target) ||
        ab_twist_bone_place(job->to, target, &bone) >= 0) {
        return FALSE;
    }
    AbTransform a = job->from->joints[track->target].rest;
    AbTransform b = job->to->joints[target].rest;
    return track->kind == AB_CHANNEL_ROTATION ? ab_quat_angle(a.r, b.r) <= LIKE_TURN
                                              : is_same_transform(a, b);
}

/* Such a clip would show even its own avatar away from the character's place. */
static gboolean needs_placing(const AbRetarget *job) {
    return !job->clip->keeps_place && ab_retarget_is_whole(job->from) &&
           ab_stance_starts_far(job->from, job->clip);
}

static void retarget_joints(AbRetarget *job) {
    g_autofree int *matches = match_names(job->from, job->to);
    gboolean is_alike = shares_most_joints(job, matches);
    /* Two files of one creature go by names, even if it has hips and a head. */
    gboolean by_roles = has_body(job->from) && has_body(job->to) &&
                        (ab_rig_is_humanoid(job->from) || ab_rig_is_humanoid(job->to) || !is_alike);
    gboolean by_names =
        by_roles ? has_same_humanoid(job, matches) && !needs_placing(job) : is_alike;
    if (by_roles && !by_names && ab_retarget_is_same_skeleton(job, matches)) {
        ab_retarget_same_skeleton(job, matches);
        return;
    }
    if (by_roles && !by_names) {
        ab_retarget_body(job);
    }
    for (guint i = 0; i < job->clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(job->clip, i);
        if (track->kind != AB_CHANNEL_SHAPE && matches[track->target] >= 0 &&
            (by_names || (by_roles && is_shared_extra(job, matches, track)))) {
            ab_raw_clip_copy_track(job->result, track, matches[track->target]);
        }
    }
}

static const char *explain_misfit(const AbRetarget *job) {
    if (has_body(job->from) == has_body(job->to)) {
        return "the avatar has none of the joints or blendshapes that it moves";
    }
    return has_body(job->from) ? "no humanoid was found in the avatar, and their names differ"
                               : "no humanoid was found in its file, and their names differ";
}

static AbRawClip *retarget(const AbRawClip *clip, const AbRig *from, const AbRig *to,
                           gboolean plants_feet, GError **error) {
    g_autoptr(AbRawClip) result = ab_raw_clip_new_like(clip);
    AbRetarget job = {clip, from, to, result, plants_feet};
    if (from == to && !needs_placing(&job)) {
        return ab_raw_clip_copy(clip);
    }
    retarget_joints(&job);
    ab_retarget_shapes(&job);
    if (result->tracks->len == 0) {
        ab_error_set(
            error, AB_ERROR_INVALID,
            "clip \"%s\" does not fit the avatar: %s; \"animblend check\" shows what each has",
            clip->name, explain_misfit(&job));
        return NULL;
    }
    return g_steal_pointer(&result);
}

AbRawClip *ab_retarget(const AbRawClip *clip, const AbRig *from, const AbRig *to, GError **error) {
    return retarget(clip, from, to, FALSE, error);
}

AbRawClip *ab_retarget_planted(const AbRawClip *clip, const AbRig *from, const AbRig *to,
                               GError **error) {
    return retarget(clip, from, to, TRUE, error);
}
