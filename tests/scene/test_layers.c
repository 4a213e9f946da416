/* Layers, masks and blend modes. */
#include "support/humanoid.h"
#include "support/stage.h"

#define ARMS (AB_PART_BIT(AB_PART_LEFT_ARM) | AB_PART_BIT(AB_PART_RIGHT_ARM))
#define KEY_ERROR 0.01F /* degrees */

static TestStage *playing(const char *avatar, const char *motion) {
    g_autofree char *xml = g_strdup_printf("<layer name='only' motion='%s'/>", motion);
    return test_stage_new(avatar, xml);
}

static void step_all(TestStage *a, TestStage *b, TestStage *c) {
    test_stage_step(a);
    test_stage_step(b);
    if (c) {
        test_stage_step(c);
    }
}

static void test_partial_clip_passes_through(void) {
    g_autoptr(TestStage) both = test_stage_new(
        "gym", "<layer name='base' motion='sway'/><layer name='top' motion='arms'/>");
    g_autoptr(TestStage) base = playing("gym", "sway");
    g_autoptr(TestStage) top = playing("gym", "arms");
    for (int tick = 0; tick < 90; tick++, step_all(both, base, top)) {
        g_assert_cmpfloat(test_stage_difference(both, base, AB_PARTS_ALL & ~ARMS), <, 1e-4);
        g_assert_cmpfloat(test_stage_difference(both, top, ARMS), <, 1e-4);
        g_assert_cmpfloat(test_stage_difference(both, base, ARMS), >, 5);
    }
}

static void test_override_is_nlerp(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        "gym",
        "<mask name='m'><part name='LeftArm' weight='0.5'/></mask>"
        "<layer name='base' motion='x90'/><layer name='top' motion='y90' mask='m' weight='0.6'/>");
    AbQuat expected = ab_quat_nlerp(ab_quat_about(AB_VEC3_X, AB_PI / 2),
                                    ab_quat_about(AB_VEC3_Y, AB_PI / 2), 0.3F);
    assert_quat_near(test_stage_local(stage, AB_ROLE_LEFT_UPPER_ARM).r, expected, KEY_ERROR);
}

static void test_additive_multiplies_on_the_right(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<layer name='base' motion='x90'/>"
                              "<layer name='top' motion='y90' blend='additive' reference='rest'/>");
    assert_quat_near(test_stage_local(stage, AB_ROLE_LEFT_UPPER_ARM).r,
                     ((AbQuat){0.5F, 0.5F, 0.5F, 0.5F}), KEY_ERROR);
    test_stage_send(stage, "layer/base/stop 0");
    test_stage_send(stage, "layer/top/weight 0.5 0");
    test_stage_step(stage);
    assert_quat_near(test_stage_local(stage, AB_ROLE_LEFT_UPPER_ARM).r,
                     ab_quat_about(AB_VEC3_Y, AB_PI / 4), KEY_ERROR);
}

static void test_additive_reference_clip(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<layer name='base' motion='x90'/>"
                              "<layer name='top' motion='y90' blend='additive' reference='x90'/>");
    assert_quat_near(test_stage_local(stage, AB_ROLE_LEFT_UPPER_ARM).r,
                     ab_quat_about(AB_VEC3_Y, AB_PI / 2), KEY_ERROR);
}

static void test_constant_additive_changes_nothing(void) {
    g_autoptr(TestStage) added = test_stage_new(
        "gym", "<blend1d name='t' parameter='p'><child motion='frozen' at='-1'/>"
               "<child motion='x90' at='1'/></blend1d><layer name='base' motion='sway'/>"
               "<layer name='clip' motion='frozen' blend='additive'/>"
               "<layer name='tree' motion='t' blend='additive'/>");
    g_autoptr(TestStage) base = playing("gym", "sway");
    for (int tick = 0; tick < 90; tick++, step_all(added, base, NULL)) {
        g_assert_cmpfloat(test_stage_difference(added, base, AB_PARTS_ALL), <, KEY_ERROR);
    }
}

static void test_mask_lines(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        "gym",
        "<mask name='m'><joint name='leftLowerArm'/><part name='LeftHand' weight='0'/>"
        "<shape name='*' weight='0.5'/><shape name='blush' weight='0.2'/></mask>"
        "<layer name='body' motion='pose' mask='m'/><layer name='face' motion='smile' mask='m'/>");
    g_autoptr(TestStage) whole = playing("gym", "pose");
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        gboolean masked_in = role == AB_ROLE_LEFT_LOWER_ARM || role == AB_ROLE_LEFT_HAND;
        assert_quat_near(test_stage_local(stage, role).r,
                         masked_in ? test_stage_local(whole, role).r : AB_QUAT_IDENTITY, 1e-4);
    }
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "jawOpen"), 0.5, 1e-6);
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "blush"), 0.1, 1e-6);
}

static void test_automatic_mask(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<layer name='base' motion='sway'/>"
                              "<layer name='LegsTrunk' motion='jog' mask='auto' weight='0.5'/>");
    g_autoptr(TestStage) unmasked = test_stage_new(
        "gym", "<layer name='base' motion='sway'/><layer name='top' motion='jog' weight='0.5'/>");
    g_autoptr(TestStage) base = playing("gym", "sway");
    AbPartSet named = AB_PARTS_LEGS | AB_PART_BIT(AB_PART_TRUNK);
    g_assert_cmpfloat(test_stage_difference(stage, unmasked, named), <, 1e-4);
    g_assert_cmpfloat(test_stage_difference(stage, base, named), >, 5);
    g_assert_cmpfloat(test_stage_difference(stage, base, AB_PARTS_ALL & ~named), <, 1e-4);
}

static void test_parts_follow_the_humanoid_tree(void) {
    static const char LAYERS[] = "<layer name='base' motion='sway'/>"
                                 "<layer name='TrunkHead' motion='bow' mask='auto'/>";
    g_autoptr(TestStage) strays = test_stage_new("strays", LAYERS);
    g_autoptr(TestStage) alone = playing("strays", "sway");
    for (int tick = 0; tick < 60; tick++, step_all(strays, alone, NULL)) {
        g_assert_cmpfloat(test_stage_difference(strays, alone, AB_PART_BIT(AB_PART_TRUNK)), >, 3);
        AbTransform foot = test_stage_model(strays, AB_ROLE_LEFT_FOOT);
        assert_quat_near(foot.r, test_stage_model(alone, AB_ROLE_LEFT_FOOT).r, 1e-3);
        assert_vec3_near(foot.t, test_stage_model(alone, AB_ROLE_LEFT_FOOT).t, 1e-5);
    }
}

static void test_model_space_keeps_the_aim(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<layer name='base' motion='twist'/>"
                              "<layer name='aim' motion='x90' mask='LeftArm' space='model'/>");
    float widest_turn = 0;
    for (int tick = 0; tick < 120; tick++, test_stage_step(stage)) {
        assert_quat_near(test_stage_model(stage, AB_ROLE_LEFT_UPPER_ARM).r,
                         ab_quat_about(AB_VEC3_X, AB_PI / 2), KEY_ERROR);
        float turn =
            ab_quat_angle(test_stage_model(stage, AB_ROLE_RIGHT_UPPER_ARM).r, AB_QUAT_IDENTITY);
        widest_turn = MAX(widest_turn, turn);
    }
    g_assert_cmpfloat_with_epsilon(widest_turn / AB_DEGREE, 60, 0.1);
}

static void test_held_shape(void) {
    g_autoptr(TestStage) stage = playing("gym", "smile");
    test_stage_send(stage, "shape/jawOpen 0.25");
    test_stage_run(stage, 0.4);
    g_assert_cmpfloat(test_stage_shape(stage, "jawOpen"), ==, 0.25);
    test_stage_send(stage, "shape/jawOpen");
    test_stage_run(stage, 0.15 + 1 / 60.0);
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "jawOpen"), 0.625, 1e-4);
    test_stage_run(stage, 0.2);
    g_assert_cmpfloat(test_stage_shape(stage, "jawOpen"), ==, 1);
}

static void test_kernels_agree(void) {
    static const char XML[] =
        "<parameter name='p' value='0.4'/><blend1d name='t' parameter='p'>"
        "<child motion='sway' at='0'/><child motion='jog' at='1'/></blend1d>"
        "<layer name='base' motion='t'/><layer name='top' motion='slow' weight='0.7'/>"
        "<layer name='add' motion='arms' blend='additive' weight='0.8'/>";
    AbInstructionSet best = ab_instruction_set();
    g_autoptr(TestStage) chosen = test_stage_new("gym", XML);
    g_autoptr(TestStage) portable = test_stage_new("gym", XML);
    test_stage_send(chosen, "layer/top/loop jog 1");
    test_stage_send(portable, "layer/top/loop jog 1");
    for (int tick = 0; tick < 120; tick++) {
        test_stage_step(chosen);
        g_assert_true(ab_instruction_set_choose(AB_SET_PORTABLE));
        test_stage_step(portable);
        ab_instruction_set_choose(best);
        g_assert_cmpfloat(test_stage_difference(chosen, portable, AB_PARTS_ALL), <, 1e-3);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/partial-clip-passes-through", test_partial_clip_passes_through);
    g_test_add_func("/layers/override-is-nlerp", test_override_is_nlerp);
    g_test_add_func("/layers/additive-order", test_additive_multiplies_on_the_right);
    g_test_add_func("/layers/additive-reference-clip", test_additive_reference_clip);
    g_test_add_func("/layers/constant-additive", test_constant_additive_changes_nothing);
    g_test_add_func("/layers/mask-lines", test_mask_lines);
    g_test_add_func("/layers/automatic-mask", test_automatic_mask);
    g_test_add_func("/layers/humanoid-tree", test_parts_follow_the_humanoid_tree);
    g_test_add_func("/layers/model-space", test_model_space_keeps_the_aim);
    g_test_add_func("/layers/held-shape", test_held_shape);
    g_test_add_func("/layers/kernels-agree", test_kernels_agree);
    return g_test_run();
}
