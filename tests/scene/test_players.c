/* Playing, holding, chaining and seeking, read off a clip in which the head's angle is the time. */
#include "support/humanoid.h"
#include "support/stage.h"

#define TICK (1 / 60.0)

static float head_angle(const TestStage *stage) {
    return ab_quat_twist(test_stage_local(stage, AB_ROLE_HEAD).r, AB_VEC3_Y);
}

#define assert_angle(stage, radians)                                                               \
    g_assert_cmpfloat_with_epsilon(head_angle(stage), radians, 3e-4)

/* The command shows in tick 1. */
static TestStage *started(const char *command) {
    TestStage *stage = test_stage_new("gym", "<layer name='l'/>");
    test_stage_send(stage, "layer/l/%s", command);
    test_stage_step(stage);
    return stage;
}

static void test_offset_and_loop(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<layer name='l' motion='ramp' offset='1.25'/>");
    assert_angle(stage, 0.25);
    test_stage_run(stage, 10.5);
    assert_angle(stage, 0.75);
    g_assert_cmpstr(stage->events->str, ==, "");
    g_assert_true(ab_scene_is_quiet(stage->scene));
}

static void test_once(void) {
    g_autoptr(TestStage) stage = started("play ramp 0");
    assert_angle(stage, 0);
    test_stage_run(stage, 1 - TICK);
    assert_angle(stage, 1 - TICK);
    g_assert_false(ab_scene_is_quiet(stage->scene));
    test_stage_step(stage);
    assert_angle(stage, 0);
    g_assert_cmpstr(stage->events->str, ==,
                    "motion a l started ramp @1\nmotion a l finished ramp @61\n");
    g_assert_true(ab_scene_is_quiet(stage->scene));
}

static void test_hold_and_rewind(void) {
    g_autoptr(TestStage) stage = started("hold ramp");
    test_stage_run(stage, 5);
    assert_angle(stage, 1);
    test_stage_send(stage, "layer/l/speed -2 0");
    test_stage_run(stage, 0.25 + TICK);
    assert_angle(stage, 0.5);
    test_stage_run(stage, 1);
    assert_angle(stage, 0);
    test_stage_send(stage, "layer/l/stop");
    g_assert_cmpstr(stage->events->str, ==,
                    "motion a l started ramp @1\nmotion a l finished ramp @61\nmotion a l finished "
                    "ramp @332\n");
}

static void test_then_starts_between_ticks(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<layer name='l' motion='nod' offset='0.005'/>");
    test_stage_send(stage, "layer/l/then ramp");
    test_stage_run(stage, 1);
    assert_angle(stage, 0.505);
    test_stage_run(stage, 2);
    assert_angle(stage, 0.505);
    g_assert_cmpstr(stage->events->str, ==,
                    "motion a l finished nod @30\nmotion a l started ramp @30\n");
}

static void test_then_on_an_empty_layer(void) {
    g_autoptr(TestStage) stage = started("then ramp");
    test_stage_run(stage, 1.5);
    assert_angle(stage, 0.5);
}

static void test_seek_pause_reverse(void) {
    g_autoptr(TestStage) stage = started("loop ramp 0");
    test_stage_send(stage, "layer/l/seek 0.6 0");
    test_stage_send(stage, "layer/l/speed 0");
    test_stage_run(stage, 2);
    assert_angle(stage, 0.6);
    test_stage_send(stage, "layer/l/speed -1 0");
    test_stage_run(stage, 1.1 + TICK); /* over the seam, and its fade */
    assert_angle(stage, 0.5);
}

static void test_swap_interrupts(void) {
    g_autoptr(TestStage) stage = started("play nod");
    test_stage_send(stage, "layer/l/then sway");
    test_stage_send(stage, "layer/l/hold ramp");
    test_stage_run(stage, 2);
    assert_angle(stage, 1);
    g_assert_cmpstr(stage->events->str, ==,
                    "motion a l started nod @1\nmotion a l interrupted nod @2\nmotion a l started "
                    "ramp @2\nmotion a l finished ramp @62\n");
}

static void test_skipped_ticks_keep_time(void) {
    g_autoptr(TestStage) stage = started("play nod");
    test_stage_send(stage, "layer/l/then ramp");
    stage->tick = 1 + 60 * 3600 + 59;
    test_stage_step(stage);
    assert_angle(stage, 0.5);
}

static void test_one_frame_clip(void) {
    static const char *const COMMANDS[] = {"loop pose", "hold pose", "hold t", "loop t", "loop d"};
    g_autoptr(TestStage) expected = test_stage_new("gym", "<layer name='l' motion='frozen'/>");
    for (guint i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        g_autoptr(TestStage) stage = test_stage_new(
            "gym", "<parameter name='p' value='0.5'/><blend1d name='t' parameter='p'>"
                   "<child motion='pose' at='0'/><child motion='pose' at='1'/></blend1d>"
                   "<direct name='d'><child motion='pose' parameter='p'/>"
                   "<child motion='t' parameter='p'/></direct><layer name='l'/>");
        test_stage_send(stage, "layer/l/%s", COMMANDS[i]);
        test_stage_send(stage, "layer/l/seek 3");
        test_stage_send(stage, "layer/l/then pose");
        test_stage_run(stage, 1);
        g_assert_cmpfloat(test_stage_difference(stage, expected, AB_PARTS_ALL), <, 0.01);
    }
    g_autoptr(TestStage) once = started("play pose");
    test_stage_run(once, 1);
    assert_quat_near(test_stage_local(once, AB_ROLE_HEAD).r, AB_QUAT_IDENTITY, 1e-4);
    g_assert_cmpstr(once->events->str, ==,
                    "motion a l started pose @1\nmotion a l finished pose @2\n");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/players/offset-and-loop", test_offset_and_loop);
    g_test_add_func("/players/once", test_once);
    g_test_add_func("/players/hold-and-rewind", test_hold_and_rewind);
    g_test_add_func("/players/then", test_then_starts_between_ticks);
    g_test_add_func("/players/then-on-empty", test_then_on_an_empty_layer);
    g_test_add_func("/players/seek-pause-reverse", test_seek_pause_reverse);
    g_test_add_func("/players/swap", test_swap_interrupts);
    g_test_add_func("/players/skipped-ticks", test_skipped_ticks_keep_time);
    g_test_add_func("/players/one-frame-clip", test_one_frame_clip);
    return g_test_run();
}
