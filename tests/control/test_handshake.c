/* Two characters shake hands. */
#include <string.h>

#include "support/arms.h"
#include "support/data.h"
#include "support/humanoid.h"

/* The mannequin "a" faces "b", who has those attributes. */
static TestStage *pair_new(const char *attributes) {
    g_autofree char *xml = g_strdup_printf(
        "<animblend>" TEST_CHAIR "<character name='a' z='0.3' yaw='180'><alive/></character>"
        "<character name='b' %s><alive/></character></animblend>",
        attributes);
    return test_stage_new(NULL, xml);
}

static const AbCharacterView *second(const TestStage *stage) {
    return ab_scene_character(stage->scene, 1);
}

static void shake(TestStage *stage) {
    test_stage_send(stage, "reach/right b.rightHand shake");
    test_stage_send(stage, "/character/b/reach/right a shake");
}

static float mean_elbow_height(const TestStage *stage) {
    return (test_joint(test_stage_view(stage), AB_ROLE_LEFT_LOWER_ARM, AB_SIDE_RIGHT).y +
            test_joint(second(stage), AB_ROLE_LEFT_LOWER_ARM, AB_SIDE_RIGHT).y) /
           2;
}

static void check_handshake(TestStage *stage) {
    const AbCharacterView *a = test_stage_view(stage);
    TestArmMeter meters[2] = {0};
    float lowest = INFINITY;
    float highest = -INFINITY;
    shake(stage);
    for (int tick = 0; tick < 240; tick++) {
        test_meter_run(&meters[0], stage, 1.0 / 60);
        test_meter_add(&meters[1], second(stage));
        if (strstr(stage->events->str, "a right arrived") &&
            strstr(stage->events->str, "b right arrived")) {
            AbVec3 palm = test_palm(a, AB_SIDE_RIGHT);
            assert_vec3_near(palm, test_palm(second(stage), AB_SIDE_RIGHT), 0.04);
            g_assert_cmpfloat(test_thumb_rise(a, AB_SIDE_RIGHT), >, 0.7);
            g_assert_cmpfloat(test_thumb_rise(second(stage), AB_SIDE_RIGHT), >, 0.7);
            lowest = MIN(lowest, palm.y);
            highest = MAX(highest, palm.y);
        }
    }
    g_assert_cmpfloat_with_epsilon(highest - lowest, 0.05, 0.025);
    g_assert_cmpfloat(MAX(meters[0].jolt, meters[1].jolt), <, 2);
    g_assert_null(strstr(stage->events->str, "unreachable"));
}

static void test_with(gconstpointer adult) {
    g_autofree char *path = strchr(adult, '/') ? test_data_path(adult) : g_strdup(adult);
    if (!path) {
        return;
    }
    g_autofree char *attributes = g_str_equal(path, "mannequin")
                                      ? g_strdup("z='-0.6'")
                                      : g_strdup_printf("z='-0.6' avatar='%s'", path);
    g_autoptr(TestStage) stage = pair_new(attributes);
    AbVec3 middle = {0, mean_elbow_height(stage), -0.15F};
    check_handshake(stage);
    assert_vec3_near(ab_vec3_lerp(test_palm(test_stage_view(stage), AB_SIDE_RIGHT),
                                  test_palm(second(stage), AB_SIDE_RIGHT), 0.5F),
                     middle, 0.06);
}

static void test_one_is_seated(void) {
    g_autoptr(TestStage) stage = pair_new("seat='chair'");
    check_handshake(stage);
}

static void test_waits_for_an_answer(void) {
    g_autoptr(TestStage) stage = pair_new("z='-0.6'");
    test_stage_send(stage, "reach/right b shake");
    test_stage_run(stage, 3);
    g_assert_null(strstr(stage->events->str, "arrived"));
    g_assert_cmpfloat(test_palm(test_stage_view(stage), AB_SIDE_RIGHT).z, <, 0);
    g_assert_cmpfloat(test_thumb_rise(test_stage_view(stage), AB_SIDE_RIGHT), >, 0.7);
    g_string_truncate(stage->events, 0);
    check_handshake(stage);
    test_stage_send(stage, "/remove b");
    test_stage_run(stage, 2);
    g_assert_nonnull(strstr(stage->events->str, "a right released"));
}

static void test_too_far_apart(void) {
    g_autoptr(TestStage) stage = pair_new("z='-2.5'");
    shake(stage);
    test_stage_run(stage, 2);
    g_assert_nonnull(strstr(stage->events->str, "a right unreachable"));
    g_assert_nonnull(strstr(stage->events->str, "b right unreachable"));
    test_stage_send(stage, "walk b");
    test_stage_run(stage, 7);
    assert_vec3_near(test_palm(test_stage_view(stage), AB_SIDE_RIGHT),
                     test_palm(second(stage), AB_SIDE_RIGHT), 0.04);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    test_add_for_adults("/handshake/with", test_with);
    g_test_add_func("/handshake/seated", test_one_is_seated);
    g_test_add_func("/handshake/unanswered", test_waits_for_an_answer);
    g_test_add_func("/handshake/too-far", test_too_far_apart);
    return g_test_run();
}
