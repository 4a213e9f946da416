#include "animblend/curves/stance.h"

#include <stdlib.h>

#define USUAL_FOOT 0.15F /* from ankle to ball, in leg lengths */

#define STEADY_HEADING 0.8F             /* the length of the mean of unit headings */
#define NEARLY_FORWARD (20 * AB_DEGREE) /* for a capture */
#define HALF_FORWARD (50 * AB_DEGREE)   /* for a clip whose rest pose we made */
#define NOT_BACKWARD (100 * AB_DEGREE)  /* for any other */
#define MOST_STRAFE_TURN (65 * AB_DEGREE)
#define ALONG_AN_AXIS (8 * AB_DEGREE)
#define MOST_NECK_TURN (70 * AB_DEGREE)

/* In leg lengths. */
#define FAR_START 1.0F
#define HALF_THICKNESS 0.1F /* of a body that lies on the floor */
#define STILL_FEET 0.04F
#define SITS_BACK 0.25F
#define ON_ITS_FEET 0.3F /* the ankles' height */
#define HALF_KNEE 0.04F
#define OFF_THE_FLOOR 2.0F /* no clip is meant to stay this high, or low */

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
    g_assert(rig->role_joints[role] >= 0);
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

AbVec3 ab_stance_way_to_feet(const AbRig *rig, const AbTransform *model) {
    AbVec3 feet = ab_vec3_lerp(model[rig->role_joints[AB_ROLE_LEFT_FOOT]].t,
                               model[rig->role_joints[AB_ROLE_RIGHT_FOOT]].t, 0.5F);
    return ab_vec3_sub(feet, ab_stance_pelvis(rig, model));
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

/* From its left, which stays level in a bow or a fall. */
static AbVec3 heading(const AbRig *rig, const AbTransform *model, AbRole role) {
    int joint =
        rig->role_joints[role] >= 0 ? rig->role_joints[role] : rig->role_joints[AB_ROLE_HIPS];
    AbQuat turn = ab_quat_mul(model[joint].r, ab_quat_inverse(rig->joints[joint].model.r));
    return ab_vec3_normalize(ab_vec3_cross(ab_quat_rotate(turn, AB_VEC3_X), AB_VEC3_Y));
}

/* A head that is turned further than a neck can has an arbitrary twist, as solvers leave it. */
static AbVec3 find_gaze(const AbRig *rig, const AbTransform *model) {
    int top = ab_rig_humanoid_parent(rig, AB_ROLE_NECK);
    AbVec3 chest = heading(rig, model, rig->joints[top].role);
    AbVec3 head = heading(rig, model, AB_ROLE_HEAD);
    return ab_vec3_angle(head, chest) < MOST_NECK_TURN ? head : chest;
}

/* A figure that sits, kneels or lies on the floor may hold its feet off it. */
static float body_clearance(const AbRig *rig, const AbTransform *model) {
    float leg = ab_stance_leg_length(rig);
    float seat = ab_stance_pelvis(rig, model).y - HALF_THICKNESS * leg;
    float knee = MIN(model[rig->role_joints[AB_ROLE_LEFT_LOWER_LEG]].t.y,
                     model[rig->role_joints[AB_ROLE_RIGHT_LOWER_LEG]].t.y);
    return MIN(ab_stance_clearance(rig, model), MIN(seat, knee - HALF_KNEE * leg));
}

static int compare_heights(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Where a clip is and how it faces. The means are of unit headings. */
typedef struct {
    AbVec3 start, end;
    AbVec3 first, last, mean;
    AbVec3 first_gaze, mean_gaze;
    float floor; /* where the feet are lower for only a quarter of the time, as jumps leave it */
} Whereabouts;

/* The first heading is the second sample's, since a file may begin with a T-pose. */
static Whereabouts find_whereabouts(const AbRig *rig, const AbRawClip *clip) {
    g_auto(AbSurvey) survey = ab_survey_begin(rig, clip);
    g_autofree float *heights = g_new(float, survey.count);
    Whereabouts seen = {0};
    while (ab_survey_next(&survey)) {
        seen.last = heading(rig, survey.model, AB_ROLE_HIPS);
        seen.end = ab_stance_pelvis(rig, survey.model);
        seen.start = survey.index == 0 ? seen.end : seen.start;
        seen.first = survey.index <= 1 ? seen.last : seen.first;
        seen.mean = ab_vec3_add(seen.mean, ab_vec3_scale(seen.last, 1.0F / survey.count));
        AbVec3 gaze = find_gaze(rig, survey.model);
        seen.first_gaze = survey.index <= 1 ? gaze : seen.first_gaze;
        seen.mean_gaze = ab_vec3_add(seen.mean_gaze, ab_vec3_scale(gaze, 1.0F / survey.count));
        heights[survey.index] = body_clearance(rig, survey.model);
    }
    qsort(heights, survey.count, sizeof(float), compare_heights);
    seen.floor = heights[survey.count / 4];
    return seen;
}

/* It goes straight along X, and does not face that way. */
static gboolean is_sidestep(const Whereabouts *seen, float leg) {
    AbVec3 way = ab_vec3_sub(seen->end, seen->start);
    return fabsf(way.x) > FAR_START * leg && fabsf(way.z) < tanf(ALONG_AN_AXIS) * fabsf(way.x) &&
           ab_vec3_length(seen->mean) > STEADY_HEADING &&
           ab_vec3_angle(seen->mean, AB_VEC3_Z) < MOST_STRAFE_TURN;
}

/* A clip whose eyes are front was made so, however its hips are turned, as in a strafe. Any other
 * is turned by its mean if it keeps its heading, and by its start if it turns or wanders. */
static float find_stray_yaw(const Whereabouts *seen, float tolerance, gboolean heeds_gaze) {
    gboolean keeps_heading = ab_vec3_length(seen->mean) > STEADY_HEADING &&
                             ab_vec3_angle(seen->first, seen->last) < HALF_FORWARD;
    AbVec3 forward = keeps_heading ? seen->mean : seen->first;
    AbVec3 gaze = keeps_heading ? seen->mean_gaze : seen->first_gaze;
    gboolean faces_front = ab_vec3_angle(forward, AB_VEC3_Z) < tolerance ||
                           (heeds_gaze && ab_vec3_angle(gaze, AB_VEC3_Z) < tolerance);
    return faces_front ? 0 : atan2f(forward.x, forward.z);
}

gboolean ab_stance_sits(const AbRig *rig, const AbRawClip *clip) {
    float leg = ab_stance_leg_length(rig);
    g_auto(AbSurvey) survey = ab_survey_begin(rig, clip);
    AbVec3 first = AB_VEC3_ZERO;
    gboolean sits = FALSE;
    while (ab_survey_next(&survey)) {
        AbVec3 way = ab_stance_way_to_feet(rig, survey.model);
        AbVec3 feet = ab_vec3_add(ab_stance_pelvis(rig, survey.model), way);
        first = survey.index == 0 ? feet : first;
        if (ab_vec3_distance(feet, first) > STILL_FEET * leg) {
            return FALSE;
        }
        sits |= hypotf(way.x, way.z) > SITS_BACK * leg;
    }
    return sits && first.y < ON_ITS_FEET * leg;
}

static gboolean is_far(AbVec3 start, AbVec3 home, float leg) {
    return hypotf(start.x - home.x, start.z - home.z) > FAR_START * leg;
}

gboolean ab_stance_starts_far(const AbRig *rig, const AbRawClip *clip) {
    g_autofree AbTransform *rest = ab_stance_at_rest(rig);
    g_auto(AbSurvey) survey = ab_survey_begin(rig, clip);
    ab_survey_next(&survey);
    return is_far(ab_stance_pelvis(rig, survey.model), ab_stance_pelvis(rig, rest),
                  ab_stance_leg_length(rig));
}

AbTransform ab_stance_place_capture(const AbRig *rig, const AbRawClip *clip) {
    g_assert(ab_stance_has_legs(rig));
    g_autofree AbTransform *rest = ab_stance_at_rest(rig);
    AbVec3 home = ab_stance_pelvis(rig, rest);
    float leg = ab_stance_leg_length(rig);
    Whereabouts seen = find_whereabouts(rig, clip);
    gboolean is_raw = rig->is_capture || is_far(seen.start, home, leg);
    AbTransform placement = AB_TRANSFORM_IDENTITY;
    float tolerance = is_raw ? NEARLY_FORWARD : (rig->is_rest_made ? HALF_FORWARD : NOT_BACKWARD);
    /* In a capture that stays put, eyes that happen to be front mean nothing. */
    gboolean heeds_gaze = !is_raw || ab_vec3_distance(seen.start, seen.end) > FAR_START * leg;
    float yaw = is_sidestep(&seen, leg) ? 0 : find_stray_yaw(&seen, tolerance, heeds_gaze);
    placement.r = ab_quat_about(AB_VEC3_Y, -yaw);
    if (is_raw) {
        placement.t = ab_vec3_sub(home, ab_quat_rotate(placement.r, seen.start));
    }
    gboolean has_own_floor = rig->is_capture || fabsf(seen.floor) > OFF_THE_FLOOR * leg ||
                             (rig->is_floor_guessed && seen.floor < AB_SOLE_ERROR * leg);
    placement.t.y = has_own_floor ? -seen.floor : 0;
    return placement;
}
