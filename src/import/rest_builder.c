/* Makes a rest pose where a file has only motion. Riggers lay each bone's axes along the body's, so
 * the mean of the motion only has to come near enough to tell which axis is which. On a rig with
 * untidy axes the mean stands as it is. */
#include "animblend/curves/retarget.h"
#include "animblend/curves/stance.h"
#include "import/rest_pose.h"

#define TIDY_ACROSS (5 * AB_DEGREE)
#define TIDY_ALONG (25 * AB_DEGREE)
#define MOST_NECK_LEAN (20 * AB_DEGREE)
#define MOST_FOOT_SLOPE (50 * AB_DEGREE)

/* The pose is built standing on Y and facing Z. */
typedef struct {
    const AbModel *model;
    const AbRig *rig;
    AbLocalPose *pose;
    gboolean is_tidy;
} Builder;

static AbTransform model_of(const Builder *builder, int joint) {
    return ab_local_pose_model(builder->pose, builder->rig, joint);
}

static void turn_joint(const Builder *builder, int joint, AbQuat turn) {
    ab_local_pose_set_model_rotation(builder->pose, builder->rig, joint,
                                     ab_quat_mul(turn, model_of(builder, joint).r));
}

static AbVec3 span(const Builder *builder, AbRole from, AbRole to) {
    const int *joints = builder->rig->role_joints;
    return ab_vec3_sub(model_of(builder, joints[to]).t, model_of(builder, joints[from]).t);
}

/* The joint's own axis that is nearest to a direction, in model space. */
static AbVec3 axis_near(const Builder *builder, int joint, AbVec3 direction) {
    AbQuat rotation = model_of(builder, joint).r;
    return ab_quat_rotate(rotation,
                          ab_nearest_axis(ab_quat_rotate(ab_quat_inverse(rotation), direction)));
}

/* Lays the joint's axis nearest to `first` on it, and then rolls another onto `second`. */
static void square_up(const Builder *builder, int joint, AbVec3 first, AbVec3 second) {
    turn_joint(builder, joint, ab_quat_arc(axis_near(builder, joint, first), first));
    turn_joint(builder, joint,
               ab_quat_fit(first, axis_near(builder, joint, second), first, second));
}

static void take_mean_pose(const Builder *builder) {
    const AbRig *rig = builder->rig;
    g_autofree AbQuat *sums = g_new0(AbQuat, rig->joint_count);
    for (guint c = 0; c < builder->model->clips->len; c++) {
        g_auto(AbSurvey) survey = ab_survey_begin(rig, builder->model->clips->pdata[c]);
        while (ab_survey_next(&survey)) {
            for (int i = 0; i < rig->joint_count; i++) {
                AbQuat q = ab_quat_align(survey.pose->joints[i].r, sums[i]);
                sums[i] =
                    (AbQuat){sums[i].x + q.x, sums[i].y + q.y, sums[i].z + q.z, sums[i].w + q.w};
            }
        }
    }
    for (int i = 0; builder->model->clips->len > 0 && i < rig->joint_count; i++) {
        if (ab_rig_is_within(rig, i, rig->role_joints[AB_ROLE_HIPS])) {
            builder->pose->joints[i].r = ab_quat_normalize(sums[i]);
        }
    }
}

/* The spine's first bones are steadier than the trunk's whole line, where they have a length. */
static void stand_hips(Builder *builder) {
    const AbRig *rig = builder->rig;
    int hips = rig->role_joints[AB_ROLE_HIPS];
    AbVec3 left = span(builder, AB_ROLE_RIGHT_UPPER_LEG, AB_ROLE_LEFT_UPPER_LEG);
    AbRole top = rig->role_joints[AB_ROLE_CHEST] >= 0 ? AB_ROLE_CHEST : AB_ROLE_HEAD;
    AbVec3 up = ab_vec3_add(span(builder, AB_ROLE_LEFT_UPPER_LEG, top),
                            span(builder, AB_ROLE_RIGHT_UPPER_LEG, top));
    builder->is_tidy = ab_vec3_angle(left, axis_near(builder, hips, left)) < TIDY_ACROSS &&
                       ab_vec3_angle(up, axis_near(builder, hips, up)) < TIDY_ALONG;
    turn_joint(builder, hips,
               ab_quat_fit(left, builder->is_tidy ? axis_near(builder, hips, up) : up, AB_VEC3_X,
                           AB_VEC3_Y));
}

static gboolean is_in_backbone(const AbRig *rig, int joint) {
    return joint > rig->role_joints[AB_ROLE_HIPS] &&
           ab_rig_is_within(rig, rig->role_joints[AB_ROLE_HEAD], joint);
}

/* A neck's axis follows its slope, so it keeps the lean that it mostly has. */
static void straighten_backbone(const Builder *builder) {
    const AbRig *rig = builder->rig;
    int neck = rig->role_joints[AB_ROLE_NECK];
    float lean = 0;
    for (int i = 0; i < rig->joint_count; i++) {
        if (i == neck) {
            AbVec3 along = axis_near(builder, i, AB_VEC3_Y);
            lean = ab_clamp(atan2f(along.z, along.y), 0, MOST_NECK_LEAN);
        }
        if (is_in_backbone(rig, i)) {
            square_up(builder, i, AB_VEC3_Y, AB_VEC3_X);
        }
    }
    if (is_in_backbone(rig, neck)) {
        turn_joint(builder, neck, ab_quat_about(AB_VEC3_X, lean));
        turn_joint(builder, rig->role_joints[AB_ROLE_HEAD], ab_quat_about(AB_VEC3_X, -lean));
    }
}

static void take_t_pose(const Builder *builder) {
    g_autoptr(AbRig) posed = ab_local_pose_new_rig(builder->pose, builder->rig);
    AbQuat turns[AB_ROLE_COUNT];
    ab_find_t_pose(posed, posed, turns);
    for (int i = 0; i < posed->joint_count; i++) {
        const AbJoint *joint = &posed->joints[i];
        if (joint->role != AB_ROLE_NONE) {
            ab_local_pose_set_model_rotation(builder->pose, builder->rig, i,
                                             ab_quat_mul(turns[joint->role], joint->model.r));
        }
    }
}

/* Rolls a bone until its axes are square, and leaves the next where it is. */
static void square_roll(const Builder *builder, AbRole role, AbVec3 along) {
    int joint = builder->rig->role_joints[role];
    int next = builder->rig->role_joints[role + 1];
    AbQuat kept = model_of(builder, next).r;
    if (ab_vec3_angle(axis_near(builder, joint, along), along) < TIDY_ACROSS) {
        turn_joint(builder, joint,
                   ab_quat_fit(along, axis_near(builder, joint, AB_VEC3_Z), along, AB_VEC3_Z));
    }
    if (next >= 0) {
        ab_local_pose_set_model_rotation(builder->pose, builder->rig, next, kept);
    }
}

/* Positions say nothing of a limb's roll, a hand without fingers or a finger's last bone. */
static void square_limbs(const Builder *builder, AbSide side) {
    const int *joints = builder->rig->role_joints;
    AbVec3 outwards = {side == AB_SIDE_LEFT ? 1 : -1, 0, 0};
    for (int bone = 0; bone < 2; bone++) {
        square_roll(builder, ab_role_on_side(AB_ROLE_LEFT_UPPER_LEG + bone, side),
                    (AbVec3){0, -1, 0});
        square_roll(builder, ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM + bone, side), outwards);
    }
    int hand = joints[ab_role_on_side(AB_ROLE_LEFT_HAND, side)];
    if (hand >= 0 && joints[ab_role_on_side(AB_ROLE_LEFT_MIDDLE_PROXIMAL, side)] < 0) {
        square_up(builder, hand, outwards, AB_VEC3_Z);
    }
    for (AbRole role = AB_ROLE_LEFT_THUMB_DISTAL; role <= AB_ROLE_LEFT_LITTLE_DISTAL;
         role += AB_ROLE_LEFT_INDEX_DISTAL - AB_ROLE_LEFT_THUMB_DISTAL) {
        int last = joints[ab_role_on_side(role, side)];
        if (last >= 0) {
            builder->pose->joints[last].r = AB_QUAT_IDENTITY;
        }
    }
}

/* The frame in which a foot is lowest, and so most likely flat. */
static AbTransform *find_planted(const Builder *builder, const int *foot, AbVec3 up) {
    AbTransform *planted = ab_stance_at_rest(builder->rig);
    float lowest = INFINITY;
    for (guint c = 0; c < builder->model->clips->len; c++) {
        g_auto(AbSurvey) survey = ab_survey_begin(builder->rig, builder->model->clips->pdata[c]);
        while (ab_survey_next(&survey)) {
            float height = ab_vec3_dot(
                ab_vec3_add(survey.model[foot[0]].t, survey.model[MAX(foot[0], foot[1])].t), up);
            if (height < lowest) {
                lowest = height;
                memcpy(planted, survey.model, builder->rig->joint_count * sizeof *planted);
            }
        }
    }
    return planted;
}

/* Gives a foot the slope that it has on the floor. One that never gets there keeps its mean. */
static void plant_foot(const Builder *builder, AbSide side, AbVec3 up) {
    const AbRig *rig = builder->rig;
    const int *foot = &rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_FOOT, side)];
    g_autofree AbTransform *planted = find_planted(builder, foot, up);
    AbVec3 front = ab_vec3_cross(ab_posture_left(rig, planted), up);
    front = foot[1] < 0 ? front : ab_vec3_sub(planted[foot[1]].t, planted[foot[0]].t);
    float slope = ab_vec3_angle(front, up) - AB_PI / 2;
    if (slope < -TIDY_ACROSS || slope > MOST_FOOT_SLOPE ||
        ab_vec3_angle(ab_posture_up(rig, planted), up) > MOST_FOOT_SLOPE) {
        return;
    }
    AbQuat level = ab_quat_fit(up, front, AB_VEC3_Y, AB_VEC3_Z);
    for (int i = foot[0]; i < rig->joint_count; i++) {
        if (ab_rig_is_within(rig, i, foot[0])) {
            ab_local_pose_set_model_rotation(builder->pose, rig, i,
                                             ab_quat_mul(level, planted[i].r));
        }
    }
}

void ab_model_plant_feet(const AbModel *model, AbLocalPose *pose, AbVec3 up) {
    Builder builder = {.model = model, .rig = model->rig, .pose = pose};
    for (AbSide side = AB_SIDE_LEFT; ab_stance_has_legs(model->rig) && side < AB_SIDE_NONE;
         side++) {
        plant_foot(&builder, side, up);
    }
}

/* The T-pose keeps a foot as it is against the hips, which is wrong in a crouch. */
static void straighten_limbs(const Builder *builder) {
    const int *joints = builder->rig->role_joints;
    int feet[] = {joints[AB_ROLE_LEFT_FOOT], joints[AB_ROLE_RIGHT_FOOT]};
    AbQuat ankles[] = {builder->pose->joints[MAX(feet[0], 0)].r,
                       builder->pose->joints[MAX(feet[1], 0)].r};
    take_t_pose(builder);
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        if (builder->is_tidy) {
            square_limbs(builder, side);
        }
        if (feet[side] >= 0) {
            builder->pose->joints[feet[side]].r = ankles[side];
        }
    }
}

AbLocalPose *ab_model_build_rest(const AbModel *model, AbVec3 up) {
    Builder builder = {.model = model, .rig = model->rig, .pose = ab_local_pose_new(model->rig)};
    take_mean_pose(&builder);
    stand_hips(&builder);
    if (builder.is_tidy) {
        straighten_backbone(&builder);
    }
    straighten_limbs(&builder);
    ab_model_plant_feet(model, builder.pose, up);
    return builder.pose;
}
