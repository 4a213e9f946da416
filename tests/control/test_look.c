#include "support/humanoid.h"
#include "support/stage.h"

/* Degrees between a joint's forward direction and the way from `from` to a point in the world. */
static float miss(const TestStage *stage, AbRole role, AbVec3 from, AbVec3 point) {
    AbQuat turn = ab_quat_mul(test_stage_view(stage)->rotation, test_stage_model(stage, role).r);
    return ab_vec3_angle(ab_quat_rotate(turn, AB_VEC3_Z), ab_vec3_sub(point, from)) / AB_DEGREE;
}

static float eye_miss(const TestStage *stage, AbVec3 point) {
    return MAX(miss(stage, AB_ROLE_LEFT_EYE, test_stage_world(stage, AB_ROLE_LEFT_EYE), point),
               miss(stage, AB_ROLE_RIGHT_EYE, test_stage_world(stage, AB_ROLE_RIGHT_EYE), point));
}

static float yaw(const TestStage *stage, AbRole role) {
    AbVec3 forward = ab_quat_rotate(test_stage_model(stage, role).r, AB_VEC3_Z);
    return atan2f(forward.x, forward.z) / AB_DEGREE;
}

static void test_settles_on_reachable_points(void) {
    static const AbVec3 POINTS[] = {{2, 1.6F, 2}, {-3, 1.6F, -1}, {0.2F, 0.5F, 1},
                                    {-1, 3, 2},   {3, 0.5F, 0},   {0.1F, 1.6F, 0.5F}};
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    test_stage_send(stage, "param/speed 1.3");
    for (guint i = 0; i < G_N_ELEMENTS(POINTS); i++) {
        test_stage_send(stage, "look %f %f %f", POINTS[i].x, POINTS[i].y, POINTS[i].z);

        test_stage_run(stage, 1.5);
        for (int tick = 0; tick < 60; tick++, test_stage_step(stage)) {
            g_assert_cmpfloat(eye_miss(stage, POINTS[i]), <, 2);
        }
    }
}

static void test_eyes_lead_and_all_share(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<look eyes='1' head='2' trunk='1'/><layer name='l'/>");
    test_stage_send(stage, "look 64.28 1.67 76.6");
    test_stage_run(stage, 0.15);
    g_assert_cmpfloat(yaw(stage, AB_ROLE_LEFT_EYE), >, 2 * yaw(stage, AB_ROLE_HEAD));
    test_stage_run(stage, 3);
    g_assert_cmpfloat_with_epsilon(yaw(stage, AB_ROLE_UPPER_CHEST), 10, 0.1);
    g_assert_cmpfloat_with_epsilon(yaw(stage, AB_ROLE_HEAD), 30, 0.1);
    g_assert_cmpfloat_with_epsilon(yaw(stage, AB_ROLE_LEFT_EYE), 40, 0.1);
    g_assert_cmpfloat_with_epsilon(yaw(stage, AB_ROLE_HIPS), 0, 1e-4);
}

static void test_wide_turn_and_release(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l'/>");
    g_autoptr(TestStage) still = test_stage_new("gym", "<layer name='l'/>");
    test_stage_send(stage, "look 86.6 1.67 -50");
    test_stage_run(stage, 3);
    g_assert_cmpfloat_with_epsilon(yaw(stage, AB_ROLE_HEAD), 90, 0.1);
    g_assert_cmpfloat_with_epsilon(yaw(stage, AB_ROLE_LEFT_EYE), 120, 0.1);
    test_stage_send(stage, "look");
    test_stage_run(stage, 0.1);
    g_assert_cmpfloat(yaw(stage, AB_ROLE_HEAD), >, 65);
    test_stage_run(stage, 4);
    g_assert_cmpfloat(test_stage_difference(stage, still, AB_PARTS_ALL), <, 1e-4);
}

static void test_each_part_has_its_limit(void) {
    static const struct {
        const char *shares;
        AbRole role;
        float degrees;
    } PARTS[] = {{"eyes='0' head='0'", AB_ROLE_UPPER_CHEST, 40},
                 {"eyes='0' trunk='0'", AB_ROLE_HEAD, 70},
                 {"head='0' trunk='0'", AB_ROLE_LEFT_EYE, 34.4F}};
    for (guint i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        g_autofree char *xml = g_strdup_printf("<look %s/><layer name='l'/>", PARTS[i].shares);
        g_autoptr(TestStage) stage = test_stage_new("gym", xml);
        test_stage_send(stage, "look 50 1.67 0");
        test_stage_run(stage, 3);
        g_assert_cmpfloat_with_epsilon(yaw(stage, PARTS[i].role), PARTS[i].degrees, 0.1);
    }
}

static void look_round(TestStage *stage, double degrees) {
    test_stage_send(stage, "look %f 1.67 %f", 2 * sin(degrees * AB_DEGREE),
                    2 * cos(degrees * AB_DEGREE));
}

static void test_a_target_behind_is_given_up(void) {
    static const float TARGETS_AND_EYES[][2] = {
        {120, 120}, {135, 0}, {120, 0}, {-100, -100}, {180, 0}};
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l'/>");
    for (guint i = 0; i < G_N_ELEMENTS(TARGETS_AND_EYES); i++) {
        look_round(stage, TARGETS_AND_EYES[i][0]);
        test_stage_run(stage, 3);
        g_assert_cmpfloat_with_epsilon(yaw(stage, AB_ROLE_LEFT_EYE), TARGETS_AND_EYES[i][1], 2);
    }
}

static void test_eyes_never_flip(void) {
    static const double DEGREES_A_TICK[] = {0.7, 3, 7};
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l'/>");
    for (int tick = 0; tick < 2400; tick++) {
        AbQuat before = test_stage_local(stage, AB_ROLE_LEFT_EYE).r;
        look_round(stage,
                   tick < 1800 ? tick * DEGREES_A_TICK[tick / 600] : tick / 70 % 2 * 200 - 100.0);
        test_stage_step(stage);
        float turn = ab_quat_angle(before, test_stage_local(stage, AB_ROLE_LEFT_EYE).r);
        g_assert_cmpfloat(turn * 60 / AB_DEGREE, <, 700);
    }
}

static float nod_while_looking(const char *settings) {
    g_autofree char *xml = g_strconcat(settings, "<layer name='l' motion='nod'/>", NULL);
    g_autoptr(TestStage) stage = test_stage_new("gym", xml);
    AbVec3 point = {2, 1.67F, 3};
    test_stage_send(stage, "look 2 1.67 3");
    test_stage_run(stage, 3);
    float low = INFINITY;
    float high = -INFINITY;
    for (int tick = 0; tick < 30; tick++, test_stage_step(stage)) {
        float pitch = asinf(ab_quat_rotate(test_stage_model(stage, AB_ROLE_HEAD).r, AB_VEC3_Z).y);
        low = MIN(low, pitch);
        high = MAX(high, pitch);
        g_assert_cmpfloat(eye_miss(stage, point), <, 2);
    }
    return (high - low) / 2;
}

static void test_nods_are_kept_or_replaced(void) {
    g_assert_cmpfloat_with_epsilon(nod_while_looking(""), 0.2, 0.02);
    g_assert_cmpfloat(nod_while_looking("<look replace-head='on'/>"), <, 1e-3);
}

static void test_eye_shapes(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("eyeless", "<look head='0' trunk='0'/><layer name='l'/>");
    test_stage_send(stage, "look %f %f %f", 1000 * sin(0.3), 1.67 + 1000 * tan(0.1),
                    1000 * cos(0.3));
    test_stage_run(stage, 1);
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "eyeLookOutLeft"), 0.5, 0.01);
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "eyeLookInRight"), 0.5, 0.01);
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "eyeLookUpLeft"), 0.25, 0.01);
    g_assert_cmpfloat(test_stage_shape(stage, "eyeLookInLeft"), ==, 0);
    g_assert_cmpfloat(test_stage_shape(stage, "eyeLookDownRight"), ==, 0);
}

static void test_head_alone_undoes_a_posture(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        "gym", "<look eyes='0'/><layer name='l' motion='ramp' offset='0.5' speed='0'/>");
    test_stage_send(stage, "look -30 10 50");
    test_stage_run(stage, 2);
    g_assert_cmpfloat(miss(stage, AB_ROLE_HEAD, (AbVec3){0, 1.67F, 0}, (AbVec3){-30, 10, 50}), <,
                      0.5);
}

static void test_objects_and_characters(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l'/>");
    test_stage_send(stage, "place 1 0 1 90");
    test_stage_send(stage, "/object/cup 3 1 2");
    test_stage_send(stage, "look cup");
    test_stage_run(stage, 1);
    test_stage_send(stage, "/object/cup 3 1 0");
    test_stage_run(stage, 1);
    g_assert_cmpfloat(eye_miss(stage, (AbVec3){3, 1, 0}), <, 0.5);

    test_stage_send(stage, "/spawn b a");
    test_stage_send(stage, "/character/b/place 3 0 3 180");
    test_stage_send(stage, "look b");
    test_stage_run(stage, 1);
    g_assert_cmpfloat(eye_miss(stage, (AbVec3){3, 1.67F, 2.92F}), <, 0.5);
    test_stage_send(stage, "/remove b");
    test_stage_run(stage, 4);
    g_assert_cmpfloat_with_epsilon(yaw(stage, AB_ROLE_LEFT_EYE), 0, 1e-3);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/look/settles", test_settles_on_reachable_points);
    g_test_add_func("/look/shares", test_eyes_lead_and_all_share);
    g_test_add_func("/look/release", test_wide_turn_and_release);
    g_test_add_func("/look/limits", test_each_part_has_its_limit);
    g_test_add_func("/look/behind", test_a_target_behind_is_given_up);
    g_test_add_func("/look/no-flip", test_eyes_never_flip);
    g_test_add_func("/look/nods", test_nods_are_kept_or_replaced);
    g_test_add_func("/look/eye-shapes", test_eye_shapes);
    g_test_add_func("/look/head-alone", test_head_alone_undoes_a_posture);
    g_test_add_func("/look/objects-and-characters", test_objects_and_characters);
    return g_test_run();
}
