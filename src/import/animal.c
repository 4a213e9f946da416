/* Tells an animal from a person. Riggers give a beast's bones a person's names, and a person may be
 * saved crouching or crawling, so neither the names nor one pose can decide. */
#include "animblend/curves/stance.h"
#include "import/humanoid.h"
#include "import/rest_pose.h"

#define LONG_TRUNK 0.75F /* in leg lengths; a person's is 0.5 to 0.7, unless stocky */

/* Between the shoulders, in trunk lengths; a stocky person's is wider. */
#define NARROW_CHEST 0.7F

enum {
    FEWEST_IN_TAIL = 2,
    FEWEST_SIGNS = 2
};

/* Counts of a file's poses. */
typedef struct {
    int all, erect, level;
} Census;

static void count_pose(Census *census, const AbRig *rig, const AbTransform *model) {
    census->all++;
    census->erect += ab_posture_is_erect(rig, model);
    census->level += ab_posture_has_level_back(rig, model);
}

static Census take_census(const AbModel *model, const AbTransform *saved) {
    Census census = {0};
    count_pose(&census, model->rig, saved);
    for (guint i = 0; i < model->clips->len; i++) {
        g_auto(AbSurvey) survey = ab_survey_begin(model->rig, model->clips->pdata[i]);
        while (ab_survey_next(&survey)) {
            count_pose(&census, model->rig, survey.model);
        }
    }
    return census;
}

/* A pony tail goes with the head. */
static gboolean has_tail(const AbRig *rig) {
    g_autoptr(AbBoneNames) names = ab_bone_names_new(rig);
    char *words[] = {"tail", NULL};
    int count = 0;
    for (int i = 0; i < rig->joint_count; i++) {
        count += !ab_rig_is_within(rig, i, rig->role_joints[AB_ROLE_HEAD]) &&
                 ab_bone_names_cost(names, i, words, AB_SIDE_NONE) < AB_NO_MATCH;
    }
    return count >= FEWEST_IN_TAIL;
}

static gboolean has_animal_build(const AbRig *rig) {
    AbVec3 left = rig->joints[rig->role_joints[AB_ROLE_LEFT_UPPER_ARM]].model.t;
    AbVec3 right = rig->joints[rig->role_joints[AB_ROLE_RIGHT_UPPER_ARM]].model.t;
    g_autofree AbTransform *rest = ab_stance_at_rest(rig);
    float trunk = ab_vec3_distance(ab_vec3_lerp(left, right, 0.5F), ab_stance_pelvis(rig, rest));
    return ab_stance_has_legs(rig) && trunk > LONG_TRUNK * ab_stance_leg_length(rig) &&
           ab_vec3_distance(left, right) < NARROW_CHEST * trunk;
}

/* Whether it was rigged standing, whatever it does in its clips. */
static gboolean has_standing_pose(const AbDraft *draft, const AbTransform *saved) {
    const AbRig *rig = draft->model->rig;
    g_autoptr(AbLocalPose) zero = ab_draft_zero_pose(draft);
    g_autofree AbTransform *model = ab_local_pose_new_model(zero, rig);
    return ab_posture_is_standing(rig, saved) ||
           (!draft->has_skin && ab_posture_is_standing(rig, model));
}

const char *ab_draft_find_animal(const AbDraft *draft) {
    const AbRig *rig = draft->model->rig;
    g_autoptr(AbLocalPose) pose = ab_draft_bound_pose(draft);
    g_autofree AbTransform *saved = ab_local_pose_new_model(pose, rig);
    gboolean is_on_all_fours = ab_posture_is_on_all_fours(rig, saved);
    gboolean stands = has_standing_pose(draft, saved);
    if (stands && !is_on_all_fours) {
        return NULL;
    }
    Census seen = take_census(draft->model, saved);
    if (is_on_all_fours &&
        (draft->has_skin || (ab_posture_is_symmetric(rig, saved) && seen.erect == 0))) {
        return "it stands on four legs";
    }
    int signs = has_tail(rig) + has_animal_build(rig) + (2 * seen.level > seen.all);
    return signs >= FEWEST_SIGNS && 2 * seen.erect < seen.all && !stands
               ? "it is built like an animal, and does not stand upright"
               : NULL;
}
