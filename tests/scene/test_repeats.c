/* Commands that come again before the last one's fade is over. */
#include "support/pop.h"
#include "support/stage.h"

#define RATE 60
#define LAYERS "<layer name='base' motion='idle'/><layer name='l'/>"

static TestTrace *trace_of(const char *motion) {
    g_autofree char *xml = g_strdup_printf("<layer name='l' motion='%s'/>", motion);
    g_autoptr(TestStage) stage = test_stage_new(NULL, xml);
    TestTrace *trace = test_trace_new(RATE);
    for (int tick = 0; tick < 4 * RATE; tick++, test_stage_step(stage)) {
        test_trace_add(trace, test_stage_view(stage));
    }
    return trace;
}

/* The most degrees that any joint is from every rotation that it has in the trace. */
static float distance_outside(const TestStage *stage, const TestTrace *clip) {
    const AbCharacterView *view = test_stage_view(stage);
    float furthest = 0;
    for (int joint = 0; joint < clip->joint_count; joint++) {
        AbQuat shown = ab_pose_rotation(view->layout, view->pose, joint);
        float nearest = 0;
        for (int tick = 0; tick < clip->tick_count; tick++) {
            AbQuat own = test_trace_rotation(clip, tick, joint);
            nearest = MAX(nearest, fabsf(ab_quat_dot(shown, own)));
        }
        furthest = MAX(furthest, 2 * acosf(MIN(nearest, 1)));
    }
    return furthest / AB_DEGREE;
}

static void test_repeated_jumps_stay_in_the_clip(void) {
    static const char *const COMMANDS[][2] = {
        {"loop walk", "loop walk"}, {"play walk", "loop walk"}, {"seek 0", "seek 0"},
        {"seek 0.3", "seek 0.3"},   {"seek 0.1", "seek 0.15"},
    };
    g_autoptr(TestTrace) walk = trace_of("walk");
    for (guint i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        for (int period = 1; period <= 6; period += 5) {
            g_autoptr(TestStage) stage = test_stage_new(NULL, LAYERS);
            test_stage_send(stage, "layer/l/loop walk 0");
            for (int tick = 0; tick < 2 * RATE; tick++, test_stage_step(stage)) {
                if (tick % period == 0) {
                    test_stage_send(stage, "layer/l/%s", COMMANDS[i][tick / period % 2]);
                }
                if (tick > RATE && tick % 7 == 0) {
                    g_assert_cmpfloat(distance_outside(stage, walk), <, 3);
                }
            }
        }
    }
}

static void test_a_repeated_loop_plays_on(void) {
    g_autoptr(TestStage) once = test_stage_new(NULL, LAYERS);
    g_autoptr(TestStage) always = test_stage_new(NULL, LAYERS);
    test_stage_send(once, "layer/l/loop walk");
    for (int tick = 0; tick < 100; tick++) {
        test_stage_send(always, "layer/l/loop walk");
        test_stage_step(once);
        test_stage_step(always);
        g_assert_cmpfloat(test_stage_difference(once, always, AB_PARTS_ALL), <, 1e-4);
    }
    g_assert_null(strstr(always->events->str, "interrupted"));

    test_stage_run(always, 1);
    test_stage_send(always, "layer/l/loop walk");
    g_assert_nonnull(strstr(always->events->str, "interrupted"));
}

static void test_a_motion_goes_on_after_the_last_seek(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l'/>");
    test_stage_send(stage, "layer/l/play ramp");
    for (int tick = 0; tick < 2 * RATE; tick++, test_stage_step(stage)) {
        test_stage_send(stage, "layer/l/seek 0.5");
    }
    g_assert_null(strstr(stage->events->str, "finished"));
    g_assert_false(ab_scene_is_quiet(stage->scene));
    test_stage_run(stage, 0.6);
    g_assert_nonnull(strstr(stage->events->str, "finished"));
}

/* The offset keeps the seeks off the keys, where a clip has two velocities. */
static void test_seeks_that_keep_pace_change_nothing(void) {
    g_autoptr(TestStage) free_running =
        test_stage_new("gym", "<layer name='l' motion='sway' offset='0.004'/>");
    g_autoptr(TestStage) led =
        test_stage_new("gym", "<layer name='l' motion='sway' offset='0.004'/>");
    for (int tick = 1; tick < 2 * RATE; tick++) {
        test_stage_send(led, "layer/l/seek %.9f", 0.004 + (double)tick / RATE);
        test_stage_step(led);
        test_stage_step(free_running);
        g_assert_cmpfloat(test_stage_difference(led, free_running, AB_PARTS_ALL), <, 0.01);
    }
}

static void test_a_shorter_fade_replaces_a_running_one(gconstpointer command) {
    static const float FADES[] = {0, 0.3F};
    for (guint i = 0; i < G_N_ELEMENTS(FADES); i++) {
        g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l'/>");
        g_autoptr(TestStage) fresh = test_stage_new("gym", "<layer name='l'/>");
        test_stage_send(stage, "layer/l/loop x90 0");
        test_stage_run(stage, 1);
        test_stage_send(stage, "layer/l/stop 5");
        test_stage_run(stage, 1);
        test_stage_send(stage, "%s %f", (const char *)command, FADES[i]);
        test_stage_step(stage);
        g_assert_true(FADES[i] == 0 || test_stage_difference(stage, fresh, AB_PARTS_ALL) > 70);
        test_stage_run(stage, FADES[i]);
        g_assert_cmpfloat(test_stage_difference(stage, fresh, AB_PARTS_ALL), <, 0.01);
    }
}

static void test_another_layers_fade_is_left_alone(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l'/><layer name='top'/>");
    g_autoptr(TestStage) fresh = test_stage_new("gym", "<layer name='l'/>");
    test_stage_send(stage, "layer/top/stop 4");
    test_stage_send(stage, "layer/l/loop x90 5");
    test_stage_run(stage, 0.5);
    test_stage_send(stage, "layer/top/stop 0");
    test_stage_step(stage);
    g_assert_cmpfloat(test_stage_difference(stage, fresh, AB_PARTS_ALL), <, 5);
}

static void test_shapes_are_cut_and_reset(void) {
    static const char *const COMMANDS[] = {"reset 0", "shape/jawOpen 0 0"};
    for (guint i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        g_autoptr(TestStage) stage = test_stage_new(NULL, "");
        test_stage_send(stage, "shape/jawOpen 1 0");
        test_stage_step(stage);
        test_stage_send(stage, "shape/jawOpen 0 5");
        test_stage_run(stage, 1);
        test_stage_send(stage, "%s", COMMANDS[i]);
        test_stage_step(stage);
        g_assert_cmpfloat(test_stage_shape(stage, "jawOpen"), ==, 0);
    }
}

static void test_a_streamed_shape_keeps_its_range(void) {
    static const int PERIODS[] = {1, 2, 5, 10};
    for (guint i = 0; i < G_N_ELEMENTS(PERIODS); i++) {
        g_autoptr(TestStage) stage = test_stage_new(NULL, "");
        float low = 1;
        float high = 0;
        for (int tick = 0; tick < 3 * RATE; tick++) {
            if (tick % PERIODS[i] == 0) {
                test_stage_send(stage, "shape/jawOpen %f",
                                0.5 - cos(2 * G_PI * 3 * tick / RATE) / 2);
            }
            test_stage_step(stage);
            low = tick > RATE ? MIN(low, test_stage_shape(stage, "jawOpen")) : low;
            high = tick > RATE ? MAX(high, test_stage_shape(stage, "jawOpen")) : high;
        }
        g_assert_cmpfloat(low, <, 0.02);
        g_assert_cmpfloat(high, >, 0.98);
    }
}

static void test_two_quick_shapes_still_fade(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    test_stage_send(stage, "shape/jawOpen 0.5");
    test_stage_run(stage, 0.05);
    test_stage_send(stage, "shape/jawOpen 1");
    test_stage_run(stage, 0.1);
    g_assert_cmpfloat(test_stage_shape(stage, "jawOpen"), <, 0.5);
}

static void test_a_rounded_weight_is_1(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l' motion='x90'/>");
    g_autoptr(TestStage) whole = test_stage_new("gym", "<layer name='l' motion='x90'/>");
    test_stage_send(stage, "layer/l/weight 1.0000001 0");
    test_stage_send(stage, "layer/l/part/Arms 1.0000002 0");
    test_stage_step(stage);
    g_assert_cmpfloat(test_stage_difference(stage, whole, AB_PARTS_ALL), <, 1e-4);
    g_assert_false(test_stage_try(stage, "layer/l/weight 1.01", NULL));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/repeats/jumps", test_repeated_jumps_stay_in_the_clip);
    g_test_add_func("/repeats/loop-plays-on", test_a_repeated_loop_plays_on);
    g_test_add_func("/repeats/after-the-last-seek", test_a_motion_goes_on_after_the_last_seek);
    g_test_add_func("/repeats/keeping-pace", test_seeks_that_keep_pace_change_nothing);
    g_test_add_data_func("/repeats/reset", "reset", test_a_shorter_fade_replaces_a_running_one);
    g_test_add_data_func("/repeats/stop", "layer/l/stop",
                         test_a_shorter_fade_replaces_a_running_one);
    g_test_add_func("/repeats/another-layer", test_another_layers_fade_is_left_alone);
    g_test_add_func("/repeats/cut-shapes", test_shapes_are_cut_and_reset);
    g_test_add_func("/repeats/streamed-shape", test_a_streamed_shape_keeps_its_range);
    g_test_add_func("/repeats/two-shapes", test_two_quick_shapes_still_fade);
    g_test_add_func("/repeats/rounded-weight", test_a_rounded_weight_is_1);
    return g_test_run();
}
