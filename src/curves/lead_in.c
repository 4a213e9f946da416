#include "animblend/curves/lead_in.h"

#include "animblend/curves/stance.h"

#define LONGEST_WAIT 1.0F   /* seconds; a shorter one may be meant */
#define LONGEST_FRAME 0.11F /* keys that are further apart are poses, not frames */
#define LEAST_JUMP 0.2F     /* in leg lengths */
#define OUT_OF_STEP 5       /* times the largest move in the other frames */

enum {
    MOST_STRAY = 3,
    FOLLOWING = 8,
    WATCHED = MOST_STRAY + FOLLOWING
};

/* The furthest that a joint with a role moves between each key and the next. */
static void measure_steps(const AbRawClip *clip, const AbRig *rig, const float *times,
                          float steps[WATCHED]) {
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    g_autofree AbTransform *model = ab_stance_at_rest(rig);
    AbVec3 before[AB_ROLE_COUNT] = {{0}};
    for (int key = 0; key <= WATCHED; key++) {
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
static int count_stray_keys(const AbRawClip *clip, const AbRig *rig, const float *times) {
    float steps[WATCHED] = {0};
    measure_steps(clip, rig, times, steps);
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

AbLeadIn ab_clip_find_lead_in(const AbRawClip *clip, const AbRig *rig) {
    const AbTrack *densest = NULL;
    float first_key = INFINITY;
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        first_key = track->key_count > 1 ? MIN(first_key, track->times[0]) : first_key;
        if (track->kind == AB_CHANNEL_ROTATION &&
            track->key_count > (densest ? densest->key_count : WATCHED)) {
            densest = track;
        }
    }
    int stray =
        densest && ab_stance_has_legs(rig) ? count_stray_keys(clip, rig, densest->times) : 0;
    if (stray > 0) {
        return (AbLeadIn){densest->times[stray],
                          "a stray frame, such as a T-pose, that jumps into the motion", TRUE};
    }
    gboolean waits = isfinite(first_key) && first_key > LONGEST_WAIT;
    return waits ? (AbLeadIn){first_key, "an empty lead-in before its first key", FALSE}
                 : (AbLeadIn){0};
}
