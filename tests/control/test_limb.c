#include "animblend/control/limb.h"

/* A leg of two 0.45 m bones that hangs from (0, 1, 0), with its knee `knee` ahead of the line. */
static AbLimbPose make_leg(AbLimb *limb, float knee) {
    g_autoptr(AbRig) rig = ab_rig_new();
    float drop = sqrtf(0.45F * 0.45F - knee * knee);
    const AbVec3 offsets[] = {{0, 1, 0}, {0, -drop, knee}, {0, -drop, -knee}};
    for (int i = 0; i < 3; i++) {
        AbRole role = AB_ROLE_LEFT_UPPER_LEG + i;
        AbTransform rest = {offsets[i], AB_QUAT_IDENTITY, AB_VEC3_ONE};
        int joint = ab_rig_add_joint(rig, ab_role_name(role), i - 1, rest);
        rig->joints[joint].role = role;
    }
    ab_rig_finish(rig);
    g_assert_false(ab_limb_init(limb, rig, AB_ROLE_RIGHT_UPPER_ARM));
    g_assert_true(ab_limb_init(limb, rig, AB_ROLE_LEFT_UPPER_LEG));
    return ab_limb_rest(limb, rig);
}

static void test_reaches_with_the_knee_ahead(void) {
    static const float KNEES[] = {0, 0.1F, -0.01F};
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int i = 0; i < 300; i++) {
        AbLimb limb;
        AbLimbPose rest = make_leg(&limb, KNEES[i % 3]);
        AbLimbPose pose = rest;
        AbVec3 target = {g_rand_double_range(rand, -0.2, 0.2), g_rand_double_range(rand, 0.3, 0.7),
                         g_rand_double_range(rand, -0.3, 0.3)};
        g_assert_cmpfloat(ab_limb_reach(&limb, &pose, target), <, 1e-4);
        g_assert_cmpfloat(pose.lower.t.z, >, target.z / 2);

        /* The rotations alone give the same places. */
        AbVec3 thigh = ab_quat_rotate(pose.upper.r, ab_vec3_sub(rest.lower.t, rest.upper.t));
        AbVec3 shin = ab_quat_rotate(pose.lower.r, ab_vec3_sub(rest.end.t, rest.lower.t));
        AbVec3 ankle = ab_vec3_add(pose.upper.t, ab_vec3_add(thigh, shin));
        g_assert_cmpfloat(ab_vec3_distance(ankle, target), <, 1e-4);
    }
}

static void test_small_corrections_are_small(void) {
    static const float KNEES[] = {0, 0.002F, 0.1F, -0.02F};
    for (guint i = 0; i < G_N_ELEMENTS(KNEES); i++) {
        AbLimb limb;
        AbLimbPose rest = make_leg(&limb, KNEES[i]);
        AbLimbPose pose = rest;
        ab_limb_reach(&limb, &pose, rest.end.t);
        g_assert_cmpmem(&pose, sizeof pose, &rest, sizeof rest);
        ab_limb_reach(&limb, &pose, ab_vec3_add(rest.end.t, (AbVec3){0, 1e-6F, 0}));
        g_assert_cmpfloat(ab_quat_angle(pose.lower.r, rest.lower.r), <, 0.2F * AB_DEGREE);
    }
}

static void test_straightens_without_a_snap(void) {
    float bends[3] = {0};
    for (int step = 0; step < 60; step++) {
        AbLimb limb;
        AbLimbPose pose = make_leg(&limb, 0.2F);
        ab_limb_reach(&limb, &pose, (AbVec3){0, 0.3F - 0.005F * step, 0});
        bends[0] = bends[1];
        bends[1] = bends[2];
        bends[2] = ab_quat_angle(pose.upper.r, pose.lower.r) / AB_DEGREE;
        /* The knee is turning by over 3 degrees a step when it begins to ease. */
        g_assert_cmpfloat(step < 2 ? 0 : fabsf(bends[0] - 2 * bends[1] + bends[2]), <, 2.5);
    }
}

static void test_places_exactly_until_straight(void) {
    AbLimb limb;
    AbLimbPose pose = make_leg(&limb, 0.2F);
    g_assert_cmpfloat(ab_limb_place(&limb, &pose, (AbVec3){0, 0.103F, 0}), <, 1e-5);
    g_assert_cmpfloat_with_epsilon(ab_limb_place(&limb, &pose, AB_VEC3_ZERO), 0.1018, 1e-4);
}

static void test_swivels(void) {
    AbLimb limb;
    AbLimbPose pose = make_leg(&limb, 0);
    g_assert_cmpfloat(ab_vec3_distance(ab_limb_pole(&limb, &pose), AB_VEC3_Z), <, 1e-5);
    AbVec3 target = {0, 0.3F, 0};
    ab_limb_reach(&limb, &pose, target);
    ab_limb_swivel(&pose, ab_limb_swivel_towards(&limb, &pose, AB_VEC3_X));
    g_assert_cmpfloat(ab_vec3_distance(pose.end.t, target), <, 1e-5);
    g_assert_cmpfloat(ab_vec3_distance(pose.lower.t, (AbVec3){0.28284F, 0.65F, 0}), <, 1e-4);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/limb/reaches-with-the-knee-ahead", test_reaches_with_the_knee_ahead);
    g_test_add_func("/limb/small-corrections-are-small", test_small_corrections_are_small);
    g_test_add_func("/limb/straightens-without-a-snap", test_straightens_without_a_snap);
    g_test_add_func("/limb/places-exactly-until-straight", test_places_exactly_until_straight);
    g_test_add_func("/limb/swivels", test_swivels);
    return g_test_run();
}
