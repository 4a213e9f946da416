/* Brings a humanoid into model space by looking at it, since files often misstate or omit their
 * axes and unit. */
#include <float.h>

#include "animblend/curves/lead_in.h"
#include "animblend/curves/stance.h"
#include "import/humanoid.h"
#include "import/rest_pose.h"

#define NEAR_AXIS (15 * AB_DEGREE) /* a body that is this near to an axis is taken to be on it */
#define USUAL_SIZE 1.5F            /* metres from ankle to head joint, along the bones */
#define LEAST_SIZE 0.2F            /* outside these, a file's own unit is not believed */
#define MOST_SIZE 6.0F
#define ARMS_IN_SIZE 5.4F /* upper arms, for a figure without legs */
#define SIZE_SPREAD 1.35F /* how much taller or shorter than usual a person may be */

#define MMD_HEAD "頭"
#define MMD_UNIT 0.08F

static AbVec3 snap(AbVec3 direction) {
    AbVec3 axis = ab_nearest_axis(direction);
    return ab_vec3_angle(direction, axis) < NEAR_AXIS ? axis : direction;
}

static AbVec3 rest_span(const AbRig *rig, AbRole from, AbRole to) {
    return ab_vec3_sub(rig->joints[rig->role_joints[to]].model.t,
                       rig->joints[rig->role_joints[from]].model.t);
}

/* Files are made with an axis up, however much the figure stoops. */
static AbQuat find_turn(const AbRig *rig) {
    g_autofree AbTransform *rest = ab_stance_at_rest(rig);
    gboolean is_whole = ab_rig_is_humanoid(rig);
    AbVec3 up = ab_nearest_axis(
        is_whole ? ab_posture_up(rig, rest)
                 : ab_vec3_add(rest_span(rig, AB_ROLE_LEFT_UPPER_ARM, AB_ROLE_HEAD),
                               rest_span(rig, AB_ROLE_RIGHT_UPPER_ARM, AB_ROLE_HEAD)));
    AbVec3 left = is_whole ? ab_posture_left(rig, rest)
                           : rest_span(rig, AB_ROLE_RIGHT_UPPER_ARM, AB_ROLE_LEFT_UPPER_ARM);
    left = snap(ab_vec3_sub(left, ab_vec3_scale(up, ab_vec3_dot(left, up))));
    AbVec3 x = ab_vec3_normalize(left);
    return ab_vec3_length(x) == 0 ? AB_QUAT_IDENTITY
                                  : ab_quat_inverse(ab_quat_from_axes(x, up, ab_vec3_cross(x, up)));
}

static float measure_size(const AbRig *rig) {
    if (!ab_rig_is_humanoid(rig)) {
        return ARMS_IN_SIZE *
               ab_vec3_length(rest_span(rig, AB_ROLE_LEFT_UPPER_ARM, AB_ROLE_LEFT_LOWER_ARM));
    }
    return ab_vec3_length(rest_span(rig, AB_ROLE_HEAD, AB_ROLE_LEFT_UPPER_LEG)) +
           2 * ab_vec3_length(rest_span(rig, AB_ROLE_LEFT_UPPER_LEG, AB_ROLE_LEFT_LOWER_LEG));
}

/* A usual unit that gives a usual height, or else whatever gives the usual height. */
static float find_scale(const AbDraft *draft) {
    static const float UNITS[] = {1, 0.01F, 0.001F, 0.1F, 0.0254F, 100};
    float size = measure_size(draft->model->rig);
    gboolean is_believable =
        size > LEAST_SIZE && size < (draft->lacks_unit ? USUAL_SIZE * SIZE_SPREAD : MOST_SIZE);
    if (is_believable || size < FLT_EPSILON) {
        return 1;
    }
    const AbRig *rig = draft->model->rig;
    if (size > MOST_SIZE && size * MMD_UNIT < MOST_SIZE &&
        strcmp(rig->joints[rig->role_joints[AB_ROLE_HEAD]].name, MMD_HEAD) == 0) {
        return MMD_UNIT;
    }
    for (guint i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        if (size * UNITS[i] > USUAL_SIZE / SIZE_SPREAD &&
            size * UNITS[i] < USUAL_SIZE * SIZE_SPREAD) {
            return UNITS[i];
        }
    }
    return USUAL_SIZE / size;
}

static gboolean has_stray_frame(const AbModel *model) {
    for (guint i = 0; i < model->clips->len; i++) {
        if (ab_clip_find_lead_in(model->clips->pdata[i], model->rig).is_stray) {
            return TRUE;
        }
    }
    return FALSE;
}

static void place(AbModel *model, AbQuat turn, float scale) {
    ab_model_place(model, (AbTransform){AB_VEC3_ZERO, turn, {scale, scale, scale}});
}

void ab_draft_stand_up(AbDraft *draft, float scale) {
    AbModel *model = draft->model;
    AbRig *rig = model->rig;
    if (!ab_rig_has_upper_body(rig)) {
        place(model, AB_QUAT_IDENTITY, scale > 0 ? scale : 1);
        return;
    }
    gboolean has_height = ab_rig_is_humanoid(rig) && ab_draft_find_rest(draft);
    place(model, find_turn(rig), scale > 0 ? scale : find_scale(draft));
    if (ab_stance_has_legs(rig)) {
        ab_draft_stand_on_floor(draft, has_height);
        /* Only a converter of captures adds a frame. */
        rig->is_capture |= !draft->has_skin && has_stray_frame(model);
    }
}
