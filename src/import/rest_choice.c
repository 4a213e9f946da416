/* Chooses a humanoid's rest pose, and turns it to agree with its clips. */
#include "animblend/curves/lead_in.h"
#include "animblend/curves/stance.h"
#include "import/rest_pose.h"

#define SIDEWAYS (65 * AB_DEGREE) /* further than eyes stray from the front in a made clip */
#define STEADY 0.5F               /* the length of the mean of unit directions */
#define ON_THE_FLOOR 0.2F         /* the highest ankle, in leg lengths */
#define FLAT_FOOT (60 * AB_DEGREE)

typedef enum {
    POSED,
    STANDING,
    MADE_BY_RIGGER,
} Quality;

/* With every angle at zero, some rigs stand but for their feet. */
static gboolean has_flat_feet(const AbRig *rig, const AbTransform *model) {
    int foot = rig->role_joints[AB_ROLE_LEFT_FOOT];
    int toes = rig->role_joints[AB_ROLE_LEFT_TOES];
    AbVec3 front = ab_vec3_cross(ab_posture_left(rig, model), ab_posture_up(rig, model));
    return foot < 0 || toes < 0 ||
           ab_vec3_angle(ab_vec3_sub(model[toes].t, model[foot].t), front) < FLAT_FOOT;
}

static Quality judge(const AbRig *rig, const AbLocalPose *pose) {
    g_autofree AbTransform *model = ab_local_pose_new_model(pose, rig);
    if (!ab_posture_is_standing(rig, model)) {
        return POSED;
    }
    return ab_posture_is_symmetric(rig, model) ? MADE_BY_RIGGER : STANDING;
}

static AbVec3 up_of(const AbRig *rig, const AbLocalPose *pose) {
    g_autofree AbTransform *model = ab_local_pose_new_model(pose, rig);
    return ab_nearest_axis(ab_posture_up(rig, model));
}

static void turn_hips(AbLocalPose *pose, const AbRig *rig, AbQuat turn) {
    int hips = rig->role_joints[AB_ROLE_HIPS];
    ab_local_pose_set_model_rotation(pose, rig, hips,
                                     ab_quat_mul(turn, ab_local_pose_model(pose, rig, hips).r));
}

/* Where the head's left is in the clips, or else in the nodes' pose, if at `rest` it is `left`. */
static AbVec3 find_left(const AbModel *model, const AbLocalPose *rest, AbVec3 left) {
    const AbRig *rig = model->rig;
    int head = rig->role_joints[AB_ROLE_HEAD];
    AbVec3 local = ab_quat_rotate(ab_quat_inverse(ab_local_pose_model(rest, rig, head).r), left);
    AbVec3 first = ab_quat_rotate(rig->joints[head].model.r, local);
    AbVec3 mean = AB_VEC3_ZERO;
    for (guint c = 0; c < model->clips->len; c++) {
        g_auto(AbSurvey) survey = ab_survey_begin(rig, model->clips->pdata[c]);
        while (ab_survey_next(&survey)) {
            AbVec3 now = ab_quat_rotate(survey.model[head].r, local);
            first = c == 0 && survey.index <= 1 ? now : first;
            mean = ab_vec3_add(mean, ab_vec3_scale(now, 1.0F / survey.count / model->clips->len));
        }
    }
    return ab_vec3_length(mean) > STEADY ? mean : first;
}

/* A found pose has no heading of its own. It faces the file's front, unless the clips plainly face
 * along another axis. The head's left is used, as that stays level in a bow or a fall. */
static void orient(const AbModel *model, AbLocalPose *pose, AbVec3 up) {
    const AbRig *rig = model->rig;
    g_autofree AbTransform *found = ab_local_pose_new_model(pose, rig);
    AbVec3 left = ab_quat_rotate(ab_quat_arc(AB_VEC3_Y, up), AB_VEC3_X);
    turn_hips(pose, rig, ab_quat_fit(up_of(rig, pose), ab_posture_left(rig, found), up, left));
    AbVec3 seen = find_left(model, pose, left);
    seen = ab_vec3_sub(seen, ab_vec3_scale(up, ab_vec3_dot(seen, up)));
    if (ab_vec3_length(seen) > STEADY && ab_vec3_angle(seen, left) > SIDEWAYS) {
        turn_hips(pose, rig, ab_quat_fit(up, left, up, ab_nearest_axis(seen)));
    }
}

/* Puts the hips over the origin, as high as they were bound, if that was on a floor. */
static gboolean raise_as_bound(const AbDraft *draft, AbLocalPose *pose, AbVec3 bound_up,
                               AbVec3 up) {
    const AbRig *rig = draft->model->rig;
    const int *leg = &rig->role_joints[AB_ROLE_LEFT_UPPER_LEG];
    if (!ab_stance_has_legs(rig) || !ab_draft_is_bound(draft, leg[0]) ||
        !ab_draft_is_bound(draft, leg[2])) {
        return FALSE;
    }
    float bound_leg = ab_vec3_distance(draft->binds[leg[0]].t, draft->binds[leg[2]].t);
    float ankle = ab_vec3_dot(draft->binds[leg[2]].t, bound_up) / bound_leg;
    if (!(ankle > 0 && ankle < ON_THE_FLOOR)) {
        return FALSE;
    }
    g_autofree AbTransform *model = ab_local_pose_new_model(pose, rig);
    int hips = rig->role_joints[AB_ROLE_HIPS];
    float height = ankle * ab_vec3_distance(model[leg[0]].t, model[leg[2]].t) +
                   ab_vec3_dot(ab_vec3_sub(model[hips].t, model[leg[2]].t), up);
    model[hips].t = ab_vec3_scale(up, height);
    pose->joints[hips].t =
        ab_transform_relative(ab_local_pose_model(pose, rig, rig->joints[hips].parent), model[hips])
            .t;
    return TRUE;
}

/* Feet that hang from the root have a place of their own, which no other pose gives. */
static gboolean hangs_from_hips(const AbRig *rig) {
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (rig->role_joints[role] >= 0 &&
            !ab_rig_is_within(rig, rig->role_joints[role], rig->role_joints[AB_ROLE_HIPS])) {
            return FALSE;
        }
    }
    return TRUE;
}

/* A skin shows what standing means on its figure, and a BVH file's offsets
 * are no frame. */
static gboolean keeps_nodes(const AbDraft *draft, Quality nodes, Quality bound) {
    gboolean is_stated = draft->declares_roles || draft->is_rest_given || draft->lacks_unit;
    gboolean has_no_better =
        draft->has_skin ? bound < MADE_BY_RIGGER : draft->model->clips->len == 0;
    return nodes == MADE_BY_RIGGER || (nodes == STANDING && (is_stated || has_no_better ||
                                                             !hangs_from_hips(draft->model->rig)));
}

/* The T-pose that a converter put before a clip, or NULL. */
static AbLocalPose *find_added_frame(const AbModel *model) {
    for (guint i = 0; i < model->clips->len; i++) {
        g_autoptr(AbLocalPose) first = ab_local_pose_new(model->rig);
        ab_raw_clip_sample(model->clips->pdata[i], 0, first);
        if (judge(model->rig, first) == MADE_BY_RIGGER &&
            ab_clip_find_lead_in(model->clips->pdata[i], model->rig).is_stray) {
            return g_steal_pointer(&first);
        }
    }
    return NULL;
}

/* A pose to replace the nodes', which came from no skin. */
static AbLocalPose *find_without_skin(AbDraft *draft, AbVec3 up) {
    const AbRig *rig = draft->model->rig;
    g_autoptr(AbLocalPose) zero = ab_draft_zero_pose(draft);
    g_autofree AbTransform *model = ab_local_pose_new_model(zero, rig);
    if (judge(rig, zero) == MADE_BY_RIGGER && has_flat_feet(rig, model)) {
        ab_draft_note(draft,
                      "it was saved in a pose, so its rest pose is that with every angle at zero");
        return g_steal_pointer(&zero);
    }
    g_autoptr(AbLocalPose) added = find_added_frame(draft->model);
    if (added) {
        ab_draft_note(draft,
                      "it was saved in a pose, so its rest pose is the frame before its motion");
        return g_steal_pointer(&added);
    }
    if (draft->has_skin || draft->model->clips->len == 0) {
        ab_draft_warn(draft, "its rest pose does not stand evenly, and was straightened, so "
                             "gestures may look wrong; export it in a T-pose or an A-pose");
    } else {
        ab_draft_note(draft,
                      "it has no rest pose, so one was made from its bones' axes and its motion");
    }
    return ab_model_build_rest(draft->model, up);
}

gboolean ab_draft_find_rest(AbDraft *draft) {
    AbModel *model = draft->model;
    AbRig *rig = model->rig;
    g_assert(ab_rig_is_humanoid(rig));
    g_autoptr(AbLocalPose) nodes = ab_local_pose_new(rig);
    g_autoptr(AbLocalPose) bound = ab_draft_bound_pose(draft);
    Quality bound_quality = draft->has_skin ? judge(rig, bound) : POSED;
    if (keeps_nodes(draft, judge(rig, nodes), bound_quality)) {
        AbVec3 rest_up = up_of(rig, nodes);
        AbVec3 up = draft->has_skin ? rest_up : ab_model_find_up(model, rest_up);
        turn_hips(nodes, rig, ab_quat_arc(rest_up, up));
        if (ab_vec3_dot(rest_up, up) < 1) {
            ab_model_set_rest(model, nodes);
            ab_draft_note(
                draft, "its motion stands on another axis than its skeleton does, and is followed");
        }
        return TRUE;
    }
    g_autofree AbTransform *saved = ab_stance_at_rest(rig);
    gboolean shows_up = model->clips->len == 0 && ab_posture_is_erect(rig, saved);
    AbVec3 up = ab_model_find_up(model, shows_up ? up_of(rig, nodes) : AB_VEC3_Y);
    gboolean is_bound = bound_quality > POSED;
    AbVec3 bound_up = up_of(rig, bound);
    g_autoptr(AbLocalPose) pose = is_bound ? g_steal_pointer(&bound) : find_without_skin(draft, up);
    if (is_bound) {
        ab_draft_note(draft, "it was saved in a pose, so its rest pose is that of its skin");
    }
    orient(model, pose, up);
    gboolean is_on_floor = is_bound && raise_as_bound(draft, pose, bound_up, up);
    ab_model_set_rest(model, pose);
    rig->is_rest_made = TRUE;
    return is_on_floor;
}
