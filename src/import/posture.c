#include "import/posture.h"

#define STANDING_LEG (35 * AB_DEGREE) /* the most between a leg's bone and the trunk's line */
#define UNEVEN_LEGS                                                                                \
    (12 * AB_DEGREE) /* the most between a leg's bone and the other's mirror image */
#define LEVEL_TRUNK                                                                                \
    (55 * AB_DEGREE) /* the least between a quadruped's trunk and its hind legs' line */
#define MIRRORED (4 * AB_DEGREE)
#define ERECT (30 * AB_DEGREE) /* the most between the trunk's line and the legs' */
#define PARALLEL_LIMBS (40 * AB_DEGREE)
#define COLLAPSED 0.02F /* the shortest limb bone over the longest */

typedef struct {
    const AbRig *rig;
    const AbTransform *model;
} Pose;

static AbVec3 position(Pose pose, AbRole role, AbSide side) {
    int joint = pose.rig->role_joints[ab_role_on_side(role, side)];
    g_assert(joint >= 0);
    return pose.model[joint].t;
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
    return joints[lower + 1] >= 0 && joints[ab_role_mirror(lower + 1)] >= 0 ? lower + 1 : lower;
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

static AbVec3 down_the_legs(Pose pose) {
    return ab_vec3_sub(middle(pose, limb_end(pose.rig, AB_ROLE_LEFT_LOWER_LEG)),
                       middle(pose, AB_ROLE_LEFT_UPPER_LEG));
}

gboolean ab_posture_is_erect(const AbRig *rig, const AbTransform *model) {
    Pose pose = {rig, model};
    return ab_vec3_angle(down_the_legs(pose), down_the_trunk(pose)) < ERECT;
}

/* The most that a bone of the limb differs from the mirror image of its twin. */
static float unevenness(Pose pose, AbRole upper) {
    AbVec3 left = ab_posture_left(pose.rig, pose.model);
    float most = 0;
    for (AbRole role = upper; role < limb_end(pose.rig, upper + 1); role++) {
        AbVec3 right = bone(pose, role, AB_SIDE_RIGHT);
        AbVec3 mirrored = ab_vec3_sub(right, ab_vec3_scale(left, 2 * ab_vec3_dot(right, left)));
        most = MAX(most, ab_vec3_angle(mirrored, bone(pose, role, AB_SIDE_LEFT)));
    }
    return most;
}

gboolean ab_posture_is_standing(const AbRig *rig, const AbTransform *model) {
    Pose pose = {rig, model};
    AbVec3 down = down_the_trunk(pose);
    gboolean stands =
        fabsf(ab_vec3_angle(ab_posture_left(rig, model), down) - AB_PI / 2) < STANDING_LEG;
    for (AbRole role = AB_ROLE_LEFT_UPPER_LEG; role < limb_end(rig, AB_ROLE_LEFT_LOWER_LEG);
         role++) {
        stands &= ab_vec3_angle(bone(pose, role, AB_SIDE_RIGHT), down) < STANDING_LEG;
    }
    return stands && unevenness(pose, AB_ROLE_LEFT_UPPER_LEG) < UNEVEN_LEGS;
}

static gboolean has_axis_along(Pose pose, AbRole role, AbVec3 direction) {
    AbVec3 local =
        ab_quat_rotate(ab_quat_inverse(pose.model[pose.rig->role_joints[role]].r), direction);
    return ab_vec3_angle(local, ab_nearest_axis(local)) < MIRRORED;
}

/* A turned head shows only in its axes, on a rig that keeps one across the body. */
gboolean ab_posture_is_symmetric(const AbRig *rig, const AbTransform *model) {
    Pose pose = {rig, model};
    AbVec3 left = across(pose, AB_ROLE_LEFT_UPPER_LEG);
    return MAX(unevenness(pose, AB_ROLE_LEFT_UPPER_LEG), unevenness(pose, AB_ROLE_LEFT_UPPER_ARM)) <
               MIRRORED &&
           ab_vec3_angle(left, across(pose, AB_ROLE_LEFT_UPPER_ARM)) < MIRRORED &&
           (!has_axis_along(pose, AB_ROLE_HIPS, left) || has_axis_along(pose, AB_ROLE_HEAD, left));
}

static gboolean has_legs_across_trunk(Pose pose) {
    return fabsf(ab_vec3_angle(down_the_legs(pose), down_the_trunk(pose)) - AB_PI / 2) <
           AB_PI / 2 - LEVEL_TRUNK;
}

gboolean ab_posture_has_level_back(const AbRig *rig, const AbTransform *model) {
    Pose pose = {rig, model};
    return has_legs_across_trunk(pose) &&
           ab_vec3_angle(down_the_legs(pose), (AbVec3){0, -1, 0}) < STANDING_LEG;
}

gboolean ab_posture_is_on_all_fours(const AbRig *rig, const AbTransform *model) {
    Pose pose = {rig, model};
    AbVec3 legs = down_the_legs(pose);
    AbVec3 arms = ab_vec3_sub(middle(pose, limb_end(rig, AB_ROLE_LEFT_LOWER_ARM)),
                              middle(pose, AB_ROLE_LEFT_UPPER_ARM));
    gboolean reaches_floor = ab_vec3_length(arms) > ab_vec3_length(legs) / 2;
    return reaches_floor && has_legs_across_trunk(pose) &&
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

AbVec3 ab_nearest_axis(AbVec3 v) {
    AbVec3 size = {fabsf(v.x), fabsf(v.y), fabsf(v.z)};
    if (size.x > size.y && size.x > size.z) {
        return (AbVec3){copysignf(1, v.x), 0, 0};
    }
    return size.y > size.z ? (AbVec3){0, copysignf(1, v.y), 0} : (AbVec3){0, 0, copysignf(1, v.z)};
}
