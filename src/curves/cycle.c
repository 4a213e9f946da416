/* Finds a gait's cycle from the moments at which the feet pass each other. */
#include "animblend/curves/stance.h"
#include "animblend/curves/stride.h"

enum {
    SAMPLES_PER_SECOND = 30,
    FEWEST_SAMPLES = 48,
    MOST_SAMPLES = 600,
    MOST_PASSES = 64,
};

#define LEAST_STEP 0.15F    /* leg lengths by which each foot must get ahead of the other */
#define SHORTEST_CYCLE 0.3F /* seconds */
#define LONGEST_CYCLE 3.0F

typedef struct {
    int count;
    float at[MOST_PASSES]; /* shares of the clip */
} Passes;

/* How far the left foot is ahead of the right, in leg lengths, whichever way the clip faces. */
static float left_lead(const AbRawClip *clip, const AbRig *rig, float share, AbLocalPose *pose) {
    static const AbRole ROLES[] = {AB_ROLE_LEFT_UPPER_LEG, AB_ROLE_RIGHT_UPPER_LEG,
                                   AB_ROLE_LEFT_FOOT, AB_ROLE_RIGHT_FOOT};
    AbVec3 at[G_N_ELEMENTS(ROLES)];
    ab_raw_clip_sample(clip, share * clip->duration, pose);
    for (guint i = 0; i < G_N_ELEMENTS(ROLES); i++) {
        at[i] = ab_local_pose_model(pose, rig, rig->role_joints[ROLES[i]]).t;
    }
    AbVec3 ahead = ab_vec3_normalize(ab_vec3_cross(ab_vec3_sub(at[0], at[1]), AB_VEC3_Y));
    return ab_vec3_dot(ab_vec3_sub(at[2], at[3]), ahead) / ab_stance_leg_length(rig);
}

/* Goes on round the loop, so that a pass across the clip's end is found too. */
static Passes find_passes(const float *leads, int count) {
    Passes passes = {0};
    gboolean behind = FALSE;
    float crossing = -1;
    for (int i = 1; i < 3 * count && passes.count < MOST_PASSES; i++) {
        float before = leads[(i - 1) % count];
        float now = leads[i % count];
        if (before <= 0 && now > 0) {
            gboolean second_lap = i > count && i <= 2 * count;
            crossing = second_lap ? (i - count - now / (now - before)) / count : -1;
        }
        if (behind && now > LEAST_STEP && crossing >= 0) {
            passes.at[passes.count++] = crossing;
        }
        behind = now < -LEAST_STEP || (behind && now <= LEAST_STEP);
    }
    return passes;
}

AbGaitCycle ab_clip_measure_cycle(const AbRawClip *clip, const AbRig *rig) {
    if (!ab_stance_has_legs(rig) || clip->duration < SHORTEST_CYCLE) {
        return (AbGaitCycle){0};
    }
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    int count = (int)ab_clamp(clip->duration * SAMPLES_PER_SECOND, FEWEST_SAMPLES, MOST_SAMPLES);
    float leads[MOST_SAMPLES];
    for (int i = 0; i < count; i++) {
        leads[i] = left_lead(clip, rig, (float)i / count, pose);
    }
    Passes passes = find_passes(leads, count);
    if (passes.count == 0) {
        return (AbGaitCycle){0};
    }
    /* Of a longer take, the cycle in the middle is the furthest from its start and its stop. */
    int first = MAX(passes.count - 2, 0) / 2;
    AbGaitCycle cycle = {passes.at[first],
                         passes.count == 1 ? 1 : passes.at[first + 1] - passes.at[first]};
    float seconds = cycle.length * clip->duration;
    return seconds >= SHORTEST_CYCLE && seconds <= LONGEST_CYCLE ? cycle : (AbGaitCycle){0};
}
