#include "animblend/curves/lead_in.h"

#include "animblend/curves/retarget.h"
#include "animblend/curves/stance.h"

#define LONGEST_WAIT 1.0F   /* seconds; a shorter one may be meant */
#define LONGEST_FRAME 0.11F /* keys that are further apart are poses, not frames */
#define LEAST_JUMP 0.2F     /* in leg lengths */
#define OUT_OF_STEP 5       /* times the largest move in the other frames */

/* For a first frame that is the rest pose itself, which needs less proof. */
#define LONGEST_REST 0.25F      /* seconds */
#define LEAST_REST_JUMP 0.5F    /* in leg lengths */
#define OUT_OF_REST 2           /* times the next move */
#define AT_REST (2 * AB_DEGREE) /* a degree marks a joint as keyed */

enum {
    MOST_STRAY = 3,
    LONE_POSE_KEYS = 3,
    FOLLOWING = 8,
    WATCHED = MOST_STRAY + FOLLOWING
};

/* The furthest that a joint with a role moves between each key and the next. */
static void measure_steps(const AbRawClip *clip, const AbRig *rig, const float *times, int count,
                          float *steps) {
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    g_autofree AbTransform *model = ab_stance_at_rest(rig);
    AbVec3 before[AB_ROLE_COUNT] = {{0}};
    for (int key = 0; key <= count; key++) {
        ab_raw_clip_sample(clip, times[key], pose);
        ab_local_pose_to_model(pose, rig, model);
        for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
            AbVec3 now =
                rig->role_joints[role] < 0 ? AB_VEC3_ZERO : model[rig->role_joints[role]].t;
            if (key > 0) {
                steps[key - 1] = MAX(steps[key - 1], ab_vec3_distance(now, before[role]));
            }
            before[role] = now;
        }
    }
}

/* The number of keys before a lone jump among the first few; or 0. A blow takes several frames. */
static int count_keys_before_jump(const AbRawClip *clip, const AbRig *rig, const float *times) {
    float steps[WATCHED] = {0};
    measure_steps(clip, rig, times, WATCHED, steps);
    int jump = 0;
    for (int i = 1; i < MOST_STRAY; i++) {
        jump = steps[i] > steps[jump] ? i : jump;
    }
    gboolean is_lone = steps[jump] > LEAST_JUMP * ab_stance_leg_length(rig);
    for (int i = 0; i < WATCHED; i++) {
        is_lone &= i == jump || steps[jump] > OUT_OF_STEP * steps[i];
    }
    return is_lone && times[WATCHED] - times[jump + 1] <= LONGEST_FRAME * (WATCHED - jump - 1)
               ? jump + 1
               : 0;
}

static AbPartSet find_turned_limbs(const AbRawClip *clip, const AbRig *rig, float time) {
    AbPartSet turned = 0;
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    ab_raw_clip_sample(clip, time, pose);
    for (int i = 0; i < rig->joint_count; i++) {
        AbRole left = ab_role_on_side(rig->joints[i].role, AB_SIDE_LEFT);
        if (left >= AB_ROLE_LEFT_UPPER_LEG && left <= AB_ROLE_LEFT_HAND &&
            ab_quat_angle(pose->joints[i].r, rig->joints[i].rest.r) > AT_REST) {
            turned |= AB_PART_BIT(ab_role_part(rig->joints[i].role));
        }
    }
    return turned;
}

/* A capture of the rest pose and then one pose of all four limbs, with no motion in it. */
static gboolean is_lone_pose(const AbRawClip *clip, const AbRig *rig, const AbTrack *track) {
    AbPartSet limbs = AB_PART_BIT(AB_PART_LEFT_ARM) | AB_PART_BIT(AB_PART_RIGHT_ARM) |
                      AB_PART_BIT(AB_PART_LEFT_LEG) | AB_PART_BIT(AB_PART_RIGHT_LEG);
    return rig->is_capture && track->key_count <= LONE_POSE_KEYS &&
           (find_turned_limbs(clip, rig, track->times[1]) & limbs) == limbs;
}

/* Poser's and Second Life's files begin so, even those of a single pose or at a low rate. */
static gboolean leaps_from_rest(const AbRawClip *clip, const AbRig *rig, const AbTrack *track) {
    gboolean is_brief = track->times[1] - track->times[0] < LONGEST_REST;
    if (find_turned_limbs(clip, rig, track->times[0]) != 0 ||
        !(is_brief || is_lone_pose(clip, rig, track))) {
        return FALSE;
    }
    float steps[2] = {0};
    measure_steps(clip, rig, track->times, MIN(track->key_count - 1, 2), steps);
    return steps[0] > MAX(LEAST_REST_JUMP * ab_stance_leg_length(rig), OUT_OF_REST * steps[1]);
}

static int count_stray_keys(const AbRawClip *clip, const AbRig *rig, const AbTrack *track) {
    int count = track->key_count > WATCHED ? count_keys_before_jump(clip, rig, track->times) : 0;
    return count > 0 ? count : leaps_from_rest(clip, rig, track);
}

AbLeadIn ab_clip_find_lead_in(const AbRawClip *clip, const AbRig *rig) {
    const AbTrack *densest = NULL;
    float first_key = INFINITY;
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        first_key = track->key_count > 1 ? MIN(first_key, track->times[0]) : first_key;
        if (track->kind == AB_CHANNEL_ROTATION &&
            track->key_count > (densest ? densest->key_count : 1)) {
            densest = track;
        }
    }
    int stray = densest && ab_stance_has_legs(rig) ? count_stray_keys(clip, rig, densest) : 0;
    if (stray > 0) {
        return (AbLeadIn){densest->times[stray],
                          "a stray frame, such as a T-pose, that jumps into the motion", TRUE};
    }
    gboolean waits = isfinite(first_key) && first_key > LONGEST_WAIT;
    return waits ? (AbLeadIn){first_key, "an empty lead-in before its first key", FALSE}
                 : (AbLeadIn){0};
}

gboolean ab_clip_moves_after_lead_in(const AbRawClip *clip, const AbRig *rig) {
    float start = MIN(ab_clip_find_lead_in(clip, rig).seconds, clip->duration);
    g_autoptr(AbRawClip) motion = ab_raw_clip_trim(clip, start, clip->duration);
    return ab_raw_clip_moves(motion);
}
