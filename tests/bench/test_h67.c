/* The benchmark computes the right thing. No time is asserted. */
#include "animblend/service/pool.h"
#include "bench/naive.h"
#include "bench/stage.h"
#include "support/humanoid.h"

static void test_reference_values(void) {
    g_autofree AbH67Clip *clips = ab_h67_clips_new(1);
    g_autofree AbH67Character *character = ab_h67_characters_new(1);
    AbH67Pose pose;
    ab_h67_evaluate(clips, character, 60, &pose);
    AbExactQuat q = pose.rotations[21];
    const double found[] = {q.x,          q.y,          q.z,          q.w,
                            pose.hips[0], pose.hips[1], pose.hips[2], pose.curves[51]};
    const double expected[] = {0.13570,  -0.08134, 0.05897, 0.98564,
                               -0.05595, 1.01378,  0.02768, 0.45439};
    for (guint i = 0; i < G_N_ELEMENTS(found); i++) {
        g_assert_cmpfloat_with_epsilon(found[i], expected[i], 1e-5);
    }
}

static void test_naive_values(void) {
    g_autoptr(AbNaive) naive = ab_naive_new(1);
    for (int tick = 0; tick <= 60; tick++) {
        ab_naive_tick(naive);
    }
    const AbNaivePose *pose = ab_naive_pose(naive, 0);
    assert_quat_near(pose->joints[21].r, ((AbQuat){0.13548F, -0.08146F, 0.05879F, 0.98567F}),
                     0.002);
    assert_vec3_near(pose->joints[0].t, ((AbVec3){-0.05595F, 1.01378F, 0.02768F}), 2e-5);
    g_assert_cmpfloat_with_epsilon(pose->curves[51], 0.45439, 1e-5);
}

static void test_error_of_each_kernel(void) {
    for (AbInstructionSet set = AB_SET_PORTABLE; ab_instruction_set_choose(set); set++) {
        AbH67Error error = ab_h67_measure_error();
        g_assert_cmpfloat(error.degrees, >, 0);
        g_assert_cmpfloat(error.degrees, <=, 0.015);
        g_assert_cmpfloat(error.hips_metres, <, 1e-4);
        g_assert_cmpfloat(error.curves, <, 1e-3);
    }
}

static void test_threads_change_nothing(void) {
    static const AbArgument MOTION[] = {{AB_ARGUMENT_STRING, 0, "base0", 5}};
    g_autoptr(AbPool) pool = ab_pool_new(4, 0);
    AbRunner runner = ab_pool_runner(pool);
    g_autoptr(AbBlueprint) blueprint = ab_h67_blueprint_new(1000, 1);
    g_autoptr(AbBenchStage) alone = ab_bench_stage_new(blueprint);
    g_autoptr(AbBenchStage) shared = ab_bench_stage_new(blueprint);
    ab_scene_set_runner(shared->scene, &runner);
    for (int tick = 0; tick < 60; tick++) {
        g_autofree char *address = g_strdup_printf("/character/c%d/layer/l1/play", tick * 16);
        const guint8 *frames[2];
        gsize sizes[2];
        for (int i = 0; i < 2; i++) {
            AbBenchStage *stage = i ? shared : alone;
            ab_bench_stage_command(stage, address, 1, MOTION);
            ab_bench_stage_tick(stage);
            frames[i] = ab_frame_cache_get_all(&stage->frames, &sizes[i]);
        }
        g_assert_cmpmem(frames[0], sizes[0], frames[1], sizes[1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/h67/reference-values", test_reference_values);
    g_test_add_func("/h67/naive-values", test_naive_values);
    g_test_add_func("/h67/error", test_error_of_each_kernel);
    g_test_add_func("/h67/threads", test_threads_change_nothing);
    return g_test_run();
}
