/* The last look at a model, so that nothing plays absurdly in silence. */
#include "animblend/curves/stance.h"
#include "animblend/rig/twins.h"
#include "import/humanoid.h"
#include "import/posture.h"

#define UPSIDE_DOWN (135 * AB_DEGREE)
#define WRUNG (135 * AB_DEGREE) /* between hips and shoulders */
#define LEAST_HELD 0.5F         /* seconds; a shorter clip is meant as a pose */
#define GIANT 2.6F              /* metres to the head */
#define OTHER_SIZE 2            /* times the thigh's length at rest, either way */
#define MOST_RISE 12            /* in leg lengths: about three storeys */

enum {
    FEWEST_IN_ARMATURE = 3
};

typedef struct {
    int frames, upside_down, resized, wrung;
    float lowest, highest; /* of the pelvis */
} Watch;

static AbVec3 across(const AbRig *rig, const AbTransform *model, AbRole left) {
    return ab_vec3_sub(model[rig->role_joints[left]].t,
                       model[rig->role_joints[ab_role_mirror(left)]].t);
}

static gboolean is_wrung(const AbRig *rig, const AbTransform *model) {
    return ab_vec3_angle(across(rig, model, AB_ROLE_LEFT_UPPER_LEG),
                         across(rig, model, AB_ROLE_LEFT_UPPER_ARM)) > WRUNG;
}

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
        seen.wrung += is_wrung(rig, survey.model);
        seen.lowest = MIN(seen.lowest, height);
        seen.highest = MAX(seen.highest, height);
    }
    return seen;
}

static void vet_motion(AbDraft *draft, const AbRawClip *clip) {
    const AbRig *rig = draft->model->rig;
    Watch seen = watch(rig, clip);
    if (seen.upside_down == seen.frames) {
        ab_draft_warn(draft,
                      "clip \"%s\" is upside down throughout; unless that is meant, export it "
                      "again with Y up",
                      clip->name);
    }
    if (2 * seen.wrung > seen.frames) {
        ab_draft_warn(draft,
                      "clip \"%s\" has its left leg under its right arm, so it will look twisted; "
                      "its skeleton was saved wrongly, or has its sides' names swapped",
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

static void vet_figure(AbDraft *draft) {
    const AbRig *rig = draft->model->rig;
    g_autofree AbTransform *rest = ab_stance_at_rest(rig);
    float height = rest[rig->role_joints[AB_ROLE_HEAD]].t.y;
    if (height > GIANT) {
        ab_draft_note(
            draft, "its head is %.1f m high; as an avatar, <humanoid scale> gives it another size",
            height);
    }
    if (draft->model->clips->len == 0 && is_wrung(rig, rest)) {
        ab_draft_warn(
            draft,
            "its left leg is under its right arm; give the limbs their roles with <humanoid>");
    }
}

static void vet_armatures(AbDraft *draft) {
    const AbRig *rig = draft->model->rig;
    g_autoptr(GArray) twins = ab_rig_find_twins(rig);
    int astray = 0;
    for (guint i = 0; i < twins->len; i++) {
        AbTwin twin = g_array_index(twins, AbTwin, i);
        if (twin.is_astray && ++astray == FEWEST_IN_ARMATURE) {
            ab_draft_warn(draft,
                          "it has a second armature, with \"%s\", that stands apart from the body "
                          "and will not follow it; join the two, or give them the same pose",
                          rig->joints[twin.joint].name);
        }
    }
}

void ab_draft_vet(AbDraft *draft) {
    const AbModel *model = draft->model;
    gboolean is_whole = ab_rig_is_humanoid(model->rig) && ab_stance_has_legs(model->rig);
    if (is_whole) {
        vet_figure(draft);
    }
    if (draft->has_skin) {
        vet_armatures(draft);
    }
    for (guint i = 0; i < model->clips->len; i++) {
        const AbRawClip *clip = model->clips->pdata[i];
        if (clip->duration > LEAST_HELD && !ab_raw_clip_moves(clip)) {
            ab_draft_note(draft, "clip \"%s\" holds one pose throughout", clip->name);
        }
        if (is_whole) {
            vet_motion(draft, clip);
        }
    }
}
