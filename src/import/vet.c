/* The last look at a humanoid's clips, so that none plays absurdly in silence. */
#include "animblend/curves/stance.h"
#include "import/humanoid.h"
#include "import/posture.h"

#define UPSIDE_DOWN (135 * AB_DEGREE)
#define OTHER_SIZE 2 /* times the thigh's length at rest, either way */
#define MOST_RISE 12 /* in leg lengths: about three storeys */

typedef struct {
    int frames, upside_down, resized;
    float lowest, highest; /* of the pelvis */
} Watch;

static Watch watch(const AbRig *rig, const AbRawClip *clip) {
    const int *leg = &rig->role_joints[AB_ROLE_LEFT_UPPER_LEG];
    float thigh = ab_vec3_distance(rig->joints[leg[0]].model.t, rig->joints[leg[1]].model.t);
    Watch seen = {.lowest = INFINITY, .highest = -INFINITY};
    g_auto(AbSurvey) survey = ab_survey_begin(rig, clip);
    for (; ab_survey_next(&survey); seen.frames++) {
        float now = ab_vec3_distance(survey.model[leg[0]].t, survey.model[leg[1]].t);
        float height = ab_stance_pelvis(rig, survey.model).y;
        seen.upside_down +=
            ab_vec3_angle(ab_posture_up(rig, survey.model), AB_VEC3_Y) > UPSIDE_DOWN;
        seen.resized += MAX(now, thigh) > OTHER_SIZE * MIN(now, thigh);
        seen.lowest = MIN(seen.lowest, height);
        seen.highest = MAX(seen.highest, height);
    }
    return seen;
}

static void vet(AbDraft *draft, const AbRawClip *clip) {
    const AbRig *rig = draft->model->rig;
    Watch seen = watch(rig, clip);
    if (seen.upside_down == seen.frames) {
        ab_draft_warn(draft,
                      "clip \"%s\" is upside down throughout; unless that is meant, export it "
                      "again with Y up",
                      clip->name);
    }
    if (2 * seen.resized > seen.frames) {
        ab_draft_warn(draft,
                      "clip \"%s\" gives the body another size than its skeleton has; apply the "
                      "armature's scale, and export it again",
                      clip->name);
    }
    if (seen.highest - seen.lowest > MOST_RISE * ab_stance_leg_length(rig)) {
        ab_draft_warn(draft,
                      "clip \"%s\" rises or falls %.0f m; unless that is meant, its root's keys "
                      "are in another unit or axis than its skeleton, so export it again",
                      clip->name, seen.highest - seen.lowest);
    }
}

void ab_draft_vet_clips(AbDraft *draft) {
    const AbModel *model = draft->model;
    for (guint i = 0;
         ab_rig_is_humanoid(model->rig) && ab_stance_has_legs(model->rig) && i < model->clips->len;
         i++) {
        vet(draft, model->clips->pdata[i]);
    }
}
