/* Judges a humanoid's pose from joint positions alone, whichever way up it is. */
#include "animblend/anim/stance.h"
#include "import/humanoid.h"

#define STANDING_LEG (35 * AB_DEGREE) /* the most between a leg's bone and the trunk's line */
#define UNEVEN_LEGS                                                                                \
    (12 * AB_DEGREE) /* the most between a leg's bone and the other's mirror image */
#define LEVEL_TRUNK                                                                                \
    (55 * AB_DEGREE) /* the least between a quadruped's trunk and its hind legs' line */
#define PARALLEL_LIMBS (40 * AB_DEGREE)
#define COLLAPSED 0.02F /* the shortest limb bone over the longest */

typedef struct {
    const AbRig *rig;
    const AbTransform *model;
} Pose;

static AbVec3 position(Pose pose, AbRole role, AbSide side) {
    return pose.model[pose.rig->role_joints[ab_role_on_side(role, side)]].t;
}

static AbVec3 middle(Pose pose, AbRole role) {
    return ab_vec3_lerp(position(pose, role, AB_SIDE_LEFT), position(pose, role, AB_SIDE_RIGHT),
                        0.5F);
}

static AbVec3 across(Pose pose, AbRole role) {
    return ab_vec3_sub(position(pose, role, AB_SIDE_LEFT), position(pose, role, AB_SIDE_RIGHT));
}

/* `lower`'s child role if both sides have it: a foot or a hand. */
static AbRole limb_end(const AbRig *rig, AbRole lower) {
    const int *joints = rig->role_joints;
    return joints[lower + 1] >= 0 && joints[lower + 1 + AB_ROLE_LEFT_TO_RIGHT] >= 0 ? lower + 1
                                                                                    : lower;
}

static AbVec3 bone(Pose pose, AbRole role, AbSide side) {
    return ab_vec3_sub(position(pose, role + 1, side), position(pose, role, side));
}

static AbVec3 down_the_trunk(Pose pose) {
    return ab_vec3_sub(middle(pose, AB_ROLE_LEFT_UPPER_LEG), middle(pose, AB_ROLE_LEFT_UPPER_ARM));
}

AbVec3 ab_posture_up(const AbRig *rig, const AbTransform *model) {
    Pose pose = {rig, model};
    return ab_vec3_normalize(ab_vec3_sub(position(pose, AB_ROLE_HEAD, AB_SIDE_NONE),
                                         middle(pose, limb_end(rig, AB_ROLE_LEFT_LOWER_LEG))));
}

AbVec3 ab_posture_left(const AbRig *rig, const AbTransform *model) {
    Pose pose = {rig, model};
    return ab_vec3_normalize(
        ab_vec3_add(across(pose, AB_ROLE_LEFT_UPPER_LEG), across(pose, AB_ROLE_LEFT_UPPER_ARM)));
}

gboolean ab_posture_is_standing(const AbRig *rig, const AbTransform *model) {
    Pose pose = {rig, model};
    AbVec3 down = down_the_trunk(pose);
    AbVec3 left = ab_posture_left(rig, model);
    gboolean stands = fabsf(ab_vec3_angle(left, down) - AB_PI / 2) < STANDING_LEG;
    for (AbRole role = AB_ROLE_LEFT_UPPER_LEG; role < limb_end(rig, AB_ROLE_LEFT_LOWER_LEG);
         role++) {
        AbVec3 right = bone(pose, role, AB_SIDE_RIGHT);
        AbVec3 mirrored = ab_vec3_sub(right, ab_vec3_scale(left, 2 * ab_vec3_dot(right, left)));
        stands &= ab_vec3_angle(right, down) < STANDING_LEG &&
                  ab_vec3_angle(mirrored, bone(pose, role, AB_SIDE_LEFT)) < UNEVEN_LEGS;
    }
    return stands;
}

gboolean ab_posture_is_on_all_fours(const AbRig *rig, const AbTransform *model) {
    Pose pose = {rig, model};
    AbVec3 legs = ab_vec3_sub(middle(pose, limb_end(rig, AB_ROLE_LEFT_LOWER_LEG)),
                              middle(pose, AB_ROLE_LEFT_UPPER_LEG));
    AbVec3 arms = ab_vec3_sub(middle(pose, limb_end(rig, AB_ROLE_LEFT_LOWER_ARM)),
                              middle(pose, AB_ROLE_LEFT_UPPER_ARM));
    gboolean reaches_floor = ab_vec3_length(arms) > ab_vec3_length(legs) / 2;
    return reaches_floor &&
           fabsf(ab_vec3_angle(legs, down_the_trunk(pose)) - AB_PI / 2) < AB_PI / 2 - LEVEL_TRUNK &&
           ab_vec3_angle(legs, arms) < PARALLEL_LIMBS;
}

gboolean ab_posture_is_collapsed(const AbRig *rig, const AbTransform *model) {
    Pose pose = {rig, model};
    float longest = ab_vec3_length(down_the_trunk(pose));
    float shortest = longest;
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        float thigh = ab_vec3_length(bone(pose, AB_ROLE_LEFT_UPPER_LEG, side));
        float arm = ab_vec3_length(bone(pose, AB_ROLE_LEFT_UPPER_ARM, side));
        longest = MAX(longest, MAX(thigh, arm));
        shortest = MIN(shortest, MIN(thigh, arm));
    }
    return !(shortest > COLLAPSED * longest);
}

/* How far a leg is from hanging straight under the trunk, in radians. */
static float leg_bend(Pose pose, AbSide side) {
    float bend = 0;
    for (AbRole role = AB_ROLE_LEFT_UPPER_LEG; role < limb_end(pose.rig, AB_ROLE_LEFT_LOWER_LEG);
         role++) {
        bend += ab_vec3_angle(bone(pose, role, side), down_the_trunk(pose));
    }
    return bend;
}

/* How far the whole is from upright and square, in radians. */
static float body_bend(Pose pose) {
    AbVec3 up = ab_posture_up(pose.rig, pose.model);
    return ab_vec3_angle(ab_vec3_scale(up, -1), down_the_trunk(pose)) +
           ab_vec3_angle(across(pose, AB_ROLE_LEFT_UPPER_LEG),
                         across(pose, AB_ROLE_LEFT_UPPER_ARM)) +
           leg_bend(pose, AB_SIDE_LEFT) + leg_bend(pose, AB_SIDE_RIGHT);
}

/* The leg that a joint is in, or AB_SIDE_NONE. */
static AbSide leg_of(const AbJoint *joint) {
    if (joint->part == AB_PART_LEFT_LEG) {
        return AB_SIDE_LEFT;
    }
    return joint->part == AB_PART_RIGHT_LEG ? AB_SIDE_RIGHT : AB_SIDE_NONE;
}

/* A walk never has both feet flat under the body, so each leg is taken from its own best frame. */
void ab_model_rest_upright(AbModel *model) {
    AbRig *rig = model->rig;
    g_autoptr(AbLocalPose) best = ab_local_pose_new(rig);
    float least[] = {INFINITY, INFINITY, INFINITY}; /* by AbSide, with the body as none */
    for (guint c = 0; c < model->clips->len; c++) {
        g_auto(AbSurvey) survey = ab_survey_begin(rig, g_ptr_array_index(model->clips, c));
        while (ab_survey_next(&survey)) {
            Pose pose = {rig, survey.model};
            float bends[] = {leg_bend(pose, AB_SIDE_LEFT), leg_bend(pose, AB_SIDE_RIGHT),
                             body_bend(pose)};
            for (int i = 0; i < rig->joint_count; i++) {
                AbSide side = leg_of(&rig->joints[i]);
                best->joints[i] =
                    bends[side] < least[side] ? survey.pose->joints[i] : best->joints[i];
            }
            for (guint side = 0; side < G_N_ELEMENTS(least); side++) {
                least[side] = MIN(least[side], bends[side]);
            }
        }
    }
    for (int i = 0; i < rig->joint_count; i++) {
        rig->joints[i].rest = best->joints[i];
    }
    ab_rig_finish(rig);
}
