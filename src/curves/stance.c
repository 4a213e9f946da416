#include "animblend/curves/stance.h"

#include <stdlib.h>

#define USUAL_FOOT 0.15F /* from ankle to ball, in leg lengths */

#define STEADY_HEADING 0.8F /* the length of the mean of unit headings */
#define NEARLY_FORWARD (15 * AB_DEGREE)

enum {
    SURVEY_RATE = 30,
    MOST_SURVEYED = 300
};

AbTransform *ab_stance_at_rest(const AbRig *rig) {
    AbTransform *model = g_new(AbTransform, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        model[i] = rig->joints[i].model;
    }
    return model;
}

AbSurvey ab_survey_begin(const AbRig *rig, const AbRawClip *clip) {
    int count = 1 + (int)MIN(clip->duration * SURVEY_RATE, MOST_SURVEYED);
    return (AbSurvey){rig, clip, count, -1, 0, ab_local_pose_new(rig), ab_stance_at_rest(rig)};
}

gboolean ab_survey_next(AbSurvey *survey) {
    if (++survey->index == survey->count) {
        return FALSE;
    }
    survey->time = survey->clip->duration * survey->index / MAX(survey->count - 1, 1);
    ab_raw_clip_sample(survey->clip, survey->time, survey->pose);
    ab_local_pose_to_model(survey->pose, survey->rig, survey->model);
    return TRUE;
}

void ab_survey_clear(AbSurvey *survey) {
    ab_local_pose_free(survey->pose);
    g_free(survey->model);
}

gboolean ab_stance_has_legs(const AbRig *rig) {
    for (AbRole role = AB_ROLE_LEFT_UPPER_LEG; role <= AB_ROLE_LEFT_FOOT; role++) {
        if (rig->role_joints[role] < 0 || rig->role_joints[ab_role_mirror(role)] < 0) {
            return FALSE;
        }
    }
    return rig->role_joints[AB_ROLE_HIPS] >= 0 && ab_stance_leg_length(rig) > 0;
}

static AbVec3 rest_position(const AbRig *rig, AbRole role) {
    return rig->joints[rig->role_joints[role]].model.t;
}

float ab_stance_leg_length(const AbRig *rig) {
    float sum = 0;
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        AbVec3 knee = rest_position(rig, ab_role_on_side(AB_ROLE_LEFT_LOWER_LEG, side));
        sum += ab_vec3_distance(knee,
                                rest_position(rig, ab_role_on_side(AB_ROLE_LEFT_UPPER_LEG, side))) +
               ab_vec3_distance(knee, rest_position(rig, ab_role_on_side(AB_ROLE_LEFT_FOOT, side)));
    }
    return sum / 2;
}

AbVec3 ab_stance_pelvis(const AbRig *rig, const AbTransform *model) {
    return ab_vec3_lerp(model[rig->role_joints[AB_ROLE_LEFT_UPPER_LEG]].t,
                        model[rig->role_joints[AB_ROLE_RIGHT_UPPER_LEG]].t, 0.5F);
}

/* The height of the spot on the sole that lies under `point` at rest. */
static float sole_height(const AbRig *rig, const AbTransform *model, int foot, AbVec3 point) {
    AbTransform rest = rig->joints[foot].model;
    AbQuat turn = ab_quat_mul(model[foot].r, ab_quat_inverse(rest.r));
    AbVec3 offset = ab_vec3_sub((AbVec3){point.x, 0, point.z}, rest.t);
    return model[foot].t.y + ab_quat_rotate(turn, offset).y;
}

float ab_stance_clearance(const AbRig *rig, const AbTransform *model) {
    float lowest = INFINITY;
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        int foot = rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_FOOT, side)];
        int toes = rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_TOES, side)];
        AbVec3 heel = rig->joints[foot].model.t;
        AbVec3 ball =
            toes >= 0 ? rig->joints[toes].model.t
                      : ab_vec3_add(heel, (AbVec3){0, 0, USUAL_FOOT * ab_stance_leg_length(rig)});
        lowest = MIN(lowest, sole_height(rig, model, foot, heel));
        lowest = MIN(lowest, sole_height(rig, model, foot, ball));
    }
    return lowest;
}

static AbVec3 heading(const AbRig *rig, const AbTransform *model) {
    AbVec3 left = ab_vec3_sub(model[rig->role_joints[AB_ROLE_LEFT_UPPER_LEG]].t,
                              model[rig->role_joints[AB_ROLE_RIGHT_UPPER_LEG]].t);
    return ab_vec3_normalize(ab_vec3_cross(left, AB_VEC3_Y));
}

static int compare_heights(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* A clip that keeps its heading is turned by the mean, and one that wanders by its start: the
 * second sample, since many files begin with an added T-pose that faces anywhere. The floor is
 * where the feet are lower for only a quarter of the time, so that jumps do not raise it. */
AbTransform ab_stance_place_capture(const AbRig *rig, const AbRawClip *clip) {
    g_auto(AbSurvey) survey = ab_survey_begin(rig, clip);
    g_autofree float *heights = g_new(float, survey.count);
    AbVec3 home = ab_stance_pelvis(rig, survey.model);
    AbVec3 start = home;
    AbVec3 first = AB_VEC3_Z;
    AbVec3 mean = AB_VEC3_ZERO;
    while (ab_survey_next(&survey)) {
        if (survey.index == 0) {
            start = ab_stance_pelvis(rig, survey.model);
        }
        if (survey.index <= 1) {
            first = heading(rig, survey.model);
        }
        mean = ab_vec3_add(mean, ab_vec3_scale(heading(rig, survey.model), 1.0F / survey.count));
        heights[survey.index] = ab_stance_clearance(rig, survey.model);
    }
    qsort(heights, survey.count, sizeof(float), compare_heights);
    AbVec3 forward = ab_vec3_length(mean) > STEADY_HEADING ? mean : first;
    float yaw = atan2f(forward.x, forward.z);
    AbQuat turn = ab_quat_about(AB_VEC3_Y, fabsf(yaw) < NEARLY_FORWARD ? 0 : -yaw);
    AbVec3 shift = ab_vec3_sub(home, ab_quat_rotate(turn, start));
    return (AbTransform){{shift.x, -heights[survey.count / 4], shift.z}, turn, AB_VEC3_ONE};
}
