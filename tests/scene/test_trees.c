/* Blend trees in a running scene. */
#include "support/humanoid.h"
#include "support/stage.h"

static const char MIXED[] = "<parameter name='p' value='0.5'/><blend1d name='t' parameter='p'>"
                            "<child motion='sway' at='0'/><child motion='jog' "
                            "at='1'/></blend1d><layer name='l' motion='t'/>";

static void test_children_share_a_cycle(void) {
    g_autoptr(TestStage) start = test_stage_new("gym", MIXED);
    g_autoptr(TestStage) stage = test_stage_new("gym", MIXED);
    test_stage_run(stage, 0.45);
    g_assert_cmpfloat(test_stage_difference(stage, start, AB_PARTS_ALL), >, 10);
    test_stage_run(stage, 0.45);
    for (int cycle = 1; cycle <= 500; cycle++, test_stage_run(stage, 0.9)) {
        g_assert_cmpfloat(test_stage_difference(stage, start, AB_PARTS_ALL), <, 0.01);
    }
}

/* Every child is the ramp, so the head's angle is the phase whatever the weights. */
static void test_circling_keeps_the_phase(gconstpointer type) {
    g_autofree char *xml = g_strdup_printf(
        "<blend2d name='t' x='x' y='y' type='%s'><child motion='ramp' x='0' y='0' speed='0.1'/>"
        "<child motion='ramp' x='1' y='0' speed='0.2'/><child motion='ramp' x='0' y='1' "
        "speed='0.1'/>"
        "<child motion='ramp' x='-1' y='0' speed='0.15'/><child motion='ramp' x='0' y='-1' "
        "speed='0.2'/>"
        "</blend2d><layer name='l' motion='t'/>",
        (const char *)type);
    g_autoptr(TestStage) stage = test_stage_new("gym", xml);
    float phase = 0;
    for (int tick = 0; tick < 240; tick++) {
        test_stage_send(stage, "param/x %f 0", 0.8 * cos(tick * 0.1));
        test_stage_send(stage, "param/y %f 0", 0.8 * sin(tick * 0.1));
        test_stage_step(stage);
        float now = ab_quat_twist(test_stage_local(stage, AB_ROLE_HEAD).r, AB_VEC3_Y);
        g_assert_cmpfloat_with_epsilon(now - phase, 0.15 / 60, 0.06 / 60);
        phase = now;
    }
}

static void test_nested_weights_multiply(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<parameter name='p' value='0.5'/><parameter name='q' value='0.4'/>"
                              "<blend1d name='outer' parameter='p'><child motion='inner' at='0'/>"
                              "<child motion='pose' at='1'/></blend1d>"
                              "<direct name='inner'><child shape='jawOpen' parameter='q'/></direct>"
                              "<layer name='l' motion='outer'/>");
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "jawOpen"), 0.2, 1e-6);
}

static void test_direct_shapes(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        "gym",
        "<direct name='d'><child shape='browInnerUp' parameter='brow'/>"
        "<child shape='blush' parameter='blush'/><child motion='smile' parameter='smile'/></direct>"
        "<layer name='l' motion='d'/>");
    test_stage_send(stage, "param/brow 0.9 0");
    test_stage_send(stage, "param/blush 0.5 0");
    test_stage_send(stage, "param/smile 0.8 0");
    test_stage_step(stage);
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "browInnerUp"), 0.9, 1e-6);
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "jawOpen"), 0.8, 1e-6);
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "blush"), 0.5 + 0.8 * 0.5, 1e-6);
    test_stage_send(stage, "param/brow 7 0");
    test_stage_step(stage);
    g_assert_cmpfloat(test_stage_shape(stage, "browInnerUp"), ==, 1);
}

static void test_lower_layers_take_the_remainder(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        "gym",
        "<parameter name='p' value='0.25'/><direct name='d'><child motion='y90' parameter='p'/>"
        "</direct><layer name='base' motion='x90'/><layer name='l' motion='d'/>");
    AbQuat expected = ab_quat_nlerp(ab_quat_about(AB_VEC3_X, AB_PI / 2),
                                    ab_quat_about(AB_VEC3_Y, AB_PI / 2), 0.25F);
    assert_quat_near(test_stage_local(stage, AB_ROLE_LEFT_UPPER_ARM).r, expected, 0.01);
}

static void test_direct_children_keep_their_own_time(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        "gym",
        "<parameter name='p' value='1'/><direct name='d'><child motion='twist' parameter='p'/>"
        "<child motion='ramp' parameter='p'/></direct><layer name='l' motion='d'/>");
    test_stage_run(stage, 1.5);
    assert_quat_near(test_stage_local(stage, AB_ROLE_HEAD).r, ab_quat_about(AB_VEC3_Y, 0.5F), 0.03);
    assert_quat_near(test_stage_local(stage, AB_ROLE_HIPS).r,
                     ab_quat_about(AB_VEC3_Y, -60 * AB_DEGREE), 0.03);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trees/shared-cycle", test_children_share_a_cycle);
    g_test_add_data_func("/trees/circling/simple", "simple-directional",
                         test_circling_keeps_the_phase);
    g_test_add_data_func("/trees/circling/polar", "freeform-directional",
                         test_circling_keeps_the_phase);
    g_test_add_data_func("/trees/circling/cartesian", "freeform-cartesian",
                         test_circling_keeps_the_phase);
    g_test_add_func("/trees/nested", test_nested_weights_multiply);
    g_test_add_func("/trees/direct-shapes", test_direct_shapes);
    g_test_add_func("/trees/remainder", test_lower_layers_take_the_remainder);
    g_test_add_func("/trees/own-time", test_direct_children_keep_their_own_time);
    return g_test_run();
}
