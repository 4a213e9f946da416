/* Decides which of a humanoid's joints a clip moves, and records their poses as tracks. */
#include <string.h>

#include "animblend/curves/stance.h"
#include "curves/retarget_internal.h"
#include "curves/retarget_pose.h"

#define NOTICEABLE_TURN (1 * AB_DEGREE)

/* What the tracks of a source joint do. */
typedef enum {
    TURNS = 1 << 0,
    SHIFTS = 1 << 1,
    JUMPS = 1 << 2,  /* some track changes by steps */
    GLIDES = 1 << 3, /* some track changes smoothly */
} Motion;

typedef struct {
    AbRetarget *job;
    AbPoser *poser;
    Motion *motions; /* per joint of the source */
    Motion roles[AB_ROLE_COUNT];
    Motion whole;
    AbPartSet parts;
    gboolean travels;
    GArray *times;
    float **rotations; /* per joint of the result: its track's values, or NULL */
    float **translations;
} Body;

static void survey_tracks(Body *body) {
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    for (guint i = 0; i < body->job->clip->tracks->len; i++) {
        AbTrack *track = ab_raw_clip_track(body->job->clip, i);
        if (track->kind == AB_CHANNEL_SHAPE) {
            continue;
        }
        Motion motion = track->kind == AB_CHANNEL_ROTATION ? TURNS : 0;
        motion |= track->kind == AB_CHANNEL_TRANSLATION ? SHIFTS : 0;
        if (ab_track_moves(track)) {
            motion |= track->interpolation == AB_INTERPOLATION_STEP ? JUMPS : GLIDES;
            g_ptr_array_add(tracks, track);
        }
        body->motions[track->target] |= motion;
        body->whole |= motion;
    }
    body->times = ab_retarget_choose_times(tracks);
}

static gboolean is_driver(const AbPoser *poser, AbRole role) {
    for (AbRole each = 0; role != AB_ROLE_NONE && each < AB_ROLE_COUNT; each++) {
        if (poser->drivers[each] == role) {
            return TRUE;
        }
    }
    return FALSE;
}

/* A role moves with its driver, and with the joints above that which drive nothing themselves. */
static void survey_roles(Body *body) {
    const AbRig *from = body->job->from;
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        AbRole driver = body->poser->drivers[role];
        int own = driver == AB_ROLE_NONE ? -1 : from->role_joints[driver];
        for (int i = own; i >= 0 && (i == own || !is_driver(body->poser, from->joints[i].role));
             i = from->joints[i].parent) {
            body->roles[role] |= body->motions[i];
            body->travels |=
                role == AB_ROLE_HIPS && body->motions[i] & (i == own ? SHIFTS : SHIFTS | TURNS);
        }
        body->parts |= body->roles[role] & TURNS ? AB_PART_BIT(ab_role_part(role)) : 0;
    }
}

static float *add_keys(Body *body, AbChannelKind kind, int joint, Motion motion) {
    gboolean steps = (motion & (JUMPS | GLIDES)) == JUMPS;
    return ab_raw_clip_add_keys(body->job->result, kind, joint,
                                steps ? AB_INTERPOLATION_STEP : AB_INTERPOLATION_LINEAR,
                                body->times);
}

/* In a part that the clip moves, a bone without a curve still needs one if the two rigs rest it
 * differently. `first` is any pose of the result. */
static void add_role_tracks(Body *body, int joint, const AbLocalPose *first) {
    const AbJoint *target = &body->job->to->joints[joint];
    AbRole role = target->role;
    gboolean is_stray = ab_role_is_stray(body->job->to, role);
    gboolean differs =
        body->poser->drivers[role] != AB_ROLE_NONE &&
        ab_parts_have(body->parts, ab_role_part(role)) &&
        (is_stray || ab_quat_angle(first->joints[joint].r, target->rest.r) > NOTICEABLE_TURN);
    if (body->roles[role] & TURNS || differs) {
        Motion motion = is_stray ? body->whole : body->roles[role];
        body->rotations[joint] = add_keys(body, AB_CHANNEL_ROTATION, joint, motion);
    }
    if (role == AB_ROLE_HIPS ? body->travels : is_stray && body->rotations[joint]) {
        body->translations[joint] = add_keys(body, AB_CHANNEL_TRANSLATION, joint, body->whole);
    }
}

static void add_tracks(Body *body, const AbLocalPose *first) {
    const AbRig *to = body->job->to;
    for (int joint = 0; joint < to->joint_count; joint++) {
        AbRole bone = body->poser->twist_bones[joint];
        if (to->joints[joint].role != AB_ROLE_NONE) {
            add_role_tracks(body, joint, first);
        } else if (body->poser->twist_places[joint] >= 0 &&
                   ab_parts_have(body->parts, ab_role_part(bone))) {
            Motion motion = body->roles[bone] | body->roles[bone + 1];
            body->rotations[joint] = add_keys(body, AB_CHANNEL_ROTATION, joint, motion);
        }
    }
}

static void record(const Body *body, guint key, const AbLocalPose *pose) {
    for (int joint = 0; joint < body->job->to->joint_count; joint++) {
        if (body->rotations[joint]) {
            AbQuat rotation = ab_quat_normalize(pose->joints[joint].r);
            memcpy(body->rotations[joint] + (gsize)4 * key, &rotation, sizeof rotation);
        }
        if (body->translations[joint]) {
            memcpy(body->translations[joint] + (gsize)3 * key, &pose->joints[joint].t,
                   sizeof(AbVec3));
        }
    }
}

void ab_retarget_body(AbRetarget *job) {
    g_autoptr(AbPoser) poser = ab_poser_new(job->from, job->to);
    g_autofree Motion *motions = g_new0(Motion, job->from->joint_count);
    g_autofree float **rotations = g_new0(float *, job->to->joint_count);
    g_autofree float **translations = g_new0(float *, job->to->joint_count);
    Body body = {job, poser, motions, .rotations = rotations, .translations = translations};
    survey_tracks(&body);
    survey_roles(&body);
    if (ab_stance_has_legs(job->from)) {
        poser->placement = ab_stance_place_capture(job->from, job->clip);
        poser->holds_feet = job->plants_feet && ab_stance_sits(job->from, job->clip);
    }

    g_autoptr(AbLocalPose) source = ab_local_pose_new(job->from);
    g_autoptr(AbLocalPose) result = ab_local_pose_new(job->to);
    for (guint key = 0; key < body.times->len; key++) {
        ab_raw_clip_sample(job->clip, g_array_index(body.times, float, key), source);
        ab_poser_pose(poser, source, body.travels, result);
        if (key == 0) {
            add_tracks(&body, result);
        }
        record(&body, key, result);
    }
    g_array_unref(body.times);
    ab_retarget_keep_floor(job, -poser->placement.t.y);
}
