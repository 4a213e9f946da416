/* Makes a standing rest pose for a humanoid whose file has none. */
#include "animblend/curves/stance.h"
#include "import/humanoid.h"

#define SAME_TURN (0.01F * AB_DEGREE)

static AbQuat model_rotation(const AbLocalPose *pose, const AbRig *rig, int joint) {
    return joint < 0 ? AB_QUAT_IDENTITY : ab_local_pose_model(pose, rig, joint).r;
}

static void set_model_rotation(AbLocalPose *pose, const AbRig *rig, int joint, AbQuat rotation) {
    AbQuat parent = model_rotation(pose, rig, rig->joints[joint].parent);
    pose->joints[joint].r = ab_quat_normalize(ab_quat_mul(ab_quat_inverse(parent), rotation));
}

static AbTransform *to_model(const AbLocalPose *pose, const AbRig *rig) {
    AbTransform *model = g_new(AbTransform, rig->joint_count);
    ab_local_pose_to_model(pose, rig, model);
    return model;
}

/* Clips that relied on the old rest rotation of a joint get a key for it. */
static void set_rest(AbModel *model, const AbLocalPose *pose) {
    AbRig *rig = model->rig;
    for (guint c = 0; c < model->clips->len; c++) {
        AbRawClip *clip = g_ptr_array_index(model->clips, c);
        g_autoptr(AbChannels) moved = ab_channels_new(rig);
        ab_raw_clip_mark_channels(clip, moved);
        for (int i = 0; i < rig->joint_count; i++) {
            AbTransform old = rig->joints[i].rest;
            if (!moved->has[AB_CHANNEL_ROTATION][i] &&
                ab_quat_angle(old.r, pose->joints[i].r) > SAME_TURN) {
                AbTrack *track =
                    ab_raw_clip_add_track(clip, AB_CHANNEL_ROTATION, i, AB_INTERPOLATION_LINEAR, 1);
                memcpy(track->values, &old.r, sizeof old.r);
            }
        }
    }
    for (int i = 0; i < rig->joint_count; i++) {
        rig->joints[i].rest = pose->joints[i];
    }
    ab_rig_finish(rig);
}

void ab_model_rest_as_given(AbModel *model, GHashTable *rotations) {
    const AbRig *rig = model->rig;
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    gboolean keeps_x = ab_quat_rotate(rig->file_to_model.r, AB_VEC3_X).x > 0.5F;
    for (int i = 0; i < rig->joint_count; i++) {
        const AbQuat *given = g_hash_table_lookup(rotations, rig->joints[i].name);
        if (given && (rig->joints[i].parent >= 0 || keeps_x)) {
            pose->joints[i].r = ab_quat_normalize(*given);
        }
    }
    set_rest(model, pose);
}

static void pose_as_bound(const AbDraft *draft, AbQuat turn, AbLocalPose *pose) {
    const AbRig *rig = draft->model->rig;
    for (int i = 0; i < rig->joint_count; i++) {
        if (ab_quat_dot(draft->binds[i], draft->binds[i]) > 0) {
            set_model_rotation(pose, rig, i, ab_quat_mul(turn, draft->binds[i]));
        }
    }
}

/* A skin has axes of its own, so the pose is turned to stand and face as the nodes do. */
gboolean ab_draft_rest_as_bound(AbDraft *draft) {
    const AbRig *rig = draft->model->rig;
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    g_autofree AbTransform *posed = to_model(pose, rig);
    pose_as_bound(draft, AB_QUAT_IDENTITY, pose);
    g_autofree AbTransform *bound = to_model(pose, rig);
    if (!ab_posture_is_standing(rig, bound)) {
        return FALSE;
    }
    AbQuat turn = ab_quat_fit(
        ab_nearest_axis(ab_posture_up(rig, bound)), ab_nearest_axis(ab_posture_left(rig, bound)),
        ab_nearest_axis(ab_posture_up(rig, posed)), ab_nearest_axis(ab_posture_left(rig, posed)));
    pose_as_bound(draft, turn, pose);
    set_rest(draft->model, pose);
    return TRUE;
}

/* The frame of all clips with the least cost. */
typedef struct {
    float cost;
    const AbRawClip *clip;
    float time;
} Frame;

static void consider(Frame *best, const AbSurvey *survey, float cost) {
    if (!best->clip || cost < best->cost) {
        *best = (Frame){cost, survey->clip, survey->time};
    }
}

static AbLocalPose *pose_at(Frame frame, const AbRig *rig) {
    AbLocalPose *pose = ab_local_pose_new(rig);
    ab_raw_clip_sample(frame.clip, frame.time, pose);
    return pose;
}

/* Least when the foot is flat on the floor. */
static float foot_height(const AbSurvey *survey, AbSide side, AbVec3 up) {
    float sum = 0;
    for (AbRole role = AB_ROLE_LEFT_FOOT; role <= AB_ROLE_LEFT_TOES; role++) {
        int joint = survey->rig->role_joints[ab_role_on_side(role, side)];
        sum += joint < 0 ? 0 : ab_vec3_dot(survey->model[joint].t, up);
    }
    return sum;
}

/* Hangs a leg straight down, with its foot as it is when planted. */
static void plant_leg(AbLocalPose *pose, const AbRig *rig, AbSide side, AbVec3 up, Frame planted) {
    const int *leg = &rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_UPPER_LEG, side)];
    for (int i = 0; i < 2; i++) {
        AbTransform joint = ab_local_pose_model(pose, rig, leg[i]);
        AbVec3 rise = ab_vec3_sub(joint.t, ab_local_pose_model(pose, rig, leg[i + 1]).t);
        set_model_rotation(pose, rig, leg[i], ab_quat_mul(ab_quat_arc(rise, up), joint.r));
    }
    g_autoptr(AbLocalPose) flat = pose_at(planted, rig);
    g_autofree AbTransform *then = to_model(flat, rig);
    g_autofree AbTransform *now = to_model(pose, rig);
    AbQuat yaw = ab_quat_fit(up, ab_posture_left(rig, then), up, ab_posture_left(rig, now));
    for (int i = leg[2]; i < rig->joint_count; i++) {
        if (ab_rig_is_within(rig, i, leg[2])) {
            set_model_rotation(pose, rig, i, ab_quat_mul(yaw, then[i].r));
        }
    }
}

/* A walk never has both feet flat under the body, so each is taken from a frame of its own. */
void ab_model_rest_upright(AbModel *model) {
    const AbRig *rig = model->rig;
    AbVec3 up = ab_clip_up_axis(rig, g_ptr_array_index(model->clips, 0));
    Frame body = {0};
    Frame feet[AB_SIDE_NONE] = {{0}};
    for (guint c = 0; c < model->clips->len; c++) {
        g_auto(AbSurvey) survey = ab_survey_begin(rig, g_ptr_array_index(model->clips, c));
        while (ab_survey_next(&survey)) {
            consider(&body, &survey, ab_posture_bend(rig, survey.model, up));
            consider(&feet[AB_SIDE_LEFT], &survey, foot_height(&survey, AB_SIDE_LEFT, up));
            consider(&feet[AB_SIDE_RIGHT], &survey, foot_height(&survey, AB_SIDE_RIGHT, up));
        }
    }
    g_autoptr(AbLocalPose) pose = pose_at(body, rig);
    for (AbSide side = AB_SIDE_LEFT; ab_stance_has_legs(rig) && side < AB_SIDE_NONE; side++) {
        plant_leg(pose, rig, side, up, feet[side]);
    }
    set_rest(model, pose);
}
