/* How a humanoid stands. `model` holds a pose in model space, with a transform for each joint. */
#pragma once

#include "animblend/curves/raw_clip.h"

/* How far the sole of a rest pose that we made may be from the true one, in leg lengths. */
#define AB_SOLE_ERROR 0.15F

/* The rest pose as such an array. Free it with g_free(). */
AbTransform *ab_stance_at_rest(const AbRig *rig);

/* Steps through poses spread evenly over a clip:
 *     g_auto(AbSurvey) survey = ab_survey_begin(rig, clip);
 *     while (ab_survey_next(&survey)) ... */
typedef struct {
    const AbRig *rig;
    const AbRawClip *clip;
    int count;
    int index;
    float time;
    AbLocalPose *pose;
    AbTransform *model;
} AbSurvey;

AbSurvey ab_survey_begin(const AbRig *rig, const AbRawClip *clip);
gboolean ab_survey_next(AbSurvey *survey);
void ab_survey_clear(AbSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbSurvey, ab_survey_clear)

/* Whether it has hips, and thighs, shins and feet. The functions below need them. */
gboolean ab_stance_has_legs(const AbRig *rig);

/* From hip joint to ankle, along the bones; the mean of both legs. */
float ab_stance_leg_length(const AbRig *rig);

/* Midway between the hip joints, which is the same spot on every rig, as the hips bone is not. */
AbVec3 ab_stance_pelvis(const AbRig *rig, const AbTransform *model);

/* From there to midway between the ankles. */
AbVec3 ab_stance_way_to_feet(const AbRig *rig, const AbTransform *model);

/* The height of the lowest heel or ball of a foot, taking both to be on the floor at rest. */
float ab_stance_clearance(const AbRig *rig, const AbTransform *model);

/* Whether its feet stay put while its pelvis is at times well away from over them. */
gboolean ab_stance_sits(const AbRig *rig, const AbRawClip *clip);

/* Whether it begins more than a leg's length from where the rig rests, as captures do. */
gboolean ab_stance_starts_far(const AbRig *rig, const AbRawClip *clip);

/* The move that makes a captured clip start where the rig rests, face +Z and touch the floor. A
 * clip that was made for its place keeps that, and its heading. */
AbTransform ab_stance_place_capture(const AbRig *rig, const AbRawClip *clip);
