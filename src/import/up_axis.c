/* Which way is up in a file's motion. Its nodes may say otherwise, and a figure may lie down, swim
 * or stand on its hands, so the floor is looked for as well as the body's line. */
#include "animblend/curves/stance.h"
#include "import/posture.h"

#define UPRIGHT (35 * AB_DEGREE)

/* In the body's lengths. */
#define NEAR_FLOOR 0.2F
#define UNDER_FLOOR 0.05F

static const AbVec3 AXES[] = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {-1, 0, 0}};

/* Counts of frames, for one axis. */
typedef struct {
    int upright;
    int standing; /* upright, with its feet at 0 */
    int grounded; /* in any posture, with its lowest joint at 0 and its hips above that */
} Evidence;

static float body_length(const AbRig *rig, const AbTransform *model) {
    const int *joints = rig->role_joints;
    AbVec3 hip = model[joints[AB_ROLE_LEFT_UPPER_LEG]].t;
    return ab_vec3_distance(hip, model[joints[AB_ROLE_HEAD]].t) +
           2 * ab_vec3_distance(hip, model[joints[AB_ROLE_LEFT_LOWER_LEG]].t);
}

static void weigh_frame(const AbRig *rig, const AbTransform *model, AbVec3 axis,
                        Evidence *evidence) {
    float length = body_length(rig, model);
    float lowest = INFINITY;
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int joint = rig->role_joints[role];
        lowest = joint < 0 || role == AB_ROLE_HIPS
                     ? lowest
                     : MIN(lowest, ab_vec3_dot(model[joint].t, axis) / length);
    }
    gboolean is_upright = ab_vec3_angle(ab_posture_up(rig, model), axis) < UPRIGHT;
    float hips = ab_vec3_dot(ab_stance_pelvis(rig, model), axis) / length;
    evidence->upright += is_upright;
    evidence->standing += is_upright && fabsf(lowest) < NEAR_FLOOR;
    evidence->grounded += lowest > -UNDER_FLOOR && lowest < NEAR_FLOOR && hips > UNDER_FLOOR / 2;
}

static guint index_of(AbVec3 axis) {
    guint index = 0;
    while (index + 1 < G_N_ELEMENTS(AXES) && ab_vec3_dot(AXES[index], axis) < 0.5F) {
        index++;
    }
    return index;
}

AbVec3 ab_model_find_up(const AbModel *model, AbVec3 fallback) {
    Evidence evidence[G_N_ELEMENTS(AXES)] = {{0}};
    int frames = 0;
    for (guint c = 0; c < model->clips->len; c++) {
        g_auto(AbSurvey) survey = ab_survey_begin(model->rig, model->clips->pdata[c]);
        for (; ab_survey_next(&survey); frames++) {
            for (guint a = 0; a < G_N_ELEMENTS(AXES); a++) {
                weigh_frame(model->rig, survey.model, AXES[a], &evidence[a]);
            }
        }
    }
    const Evidence *expected = &evidence[index_of(fallback)];
    guint best = 0;
    for (guint a = 1; a < G_N_ELEMENTS(AXES); a++) {
        best = evidence[a].standing > evidence[best].standing ? a : best;
    }
    /* A converter's one added frame is no evidence against all the others. */
    gboolean is_plain = 2 * evidence[best].standing > frames;
    gboolean lies_on_fallback = 2 * expected->grounded > frames;
    if (is_plain && !lies_on_fallback) {
        return AXES[best];
    }
    return expected->upright == 0 && !lies_on_fallback && evidence[0].upright > 0 ? AB_VEC3_Y
                                                                                  : fallback;
}
