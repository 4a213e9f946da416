/* The embodied workload does the work that it is said to. */
#include "animblend/control/body.h"
#include "animblend/control/gaze.h"
#include "bench/stage.h"

#define COUNT 100
#define SECONDS 10

static void test_all_walk_and_most_look(void) {
    g_autoptr(AbBenchStage) stage = ab_bench_walking_crowd(COUNT);
    int looking = 0;
    double metres = 0;
    for (int tick = 0; tick < 60 * SECONDS; tick++) {
        AbVec3 before = ab_scene_character(stage->scene, tick % COUNT)->position;
        ab_bench_stage_tick(stage);
        const AbCharacterView *view = ab_scene_character(stage->scene, tick % COUNT);
        g_assert_true(ab_body_state(view).moving);
        metres += ab_vec3_distance(view->position, before);
        looking += ab_gaze_target(ab_character_controller(view, &AB_GAZE_CONTROLLER))->kind ==
                   AB_TARGET_CHARACTER;
    }
    g_assert_cmpfloat(metres / SECONDS, >, 1);
    g_assert_cmpint(looking, >, 60 * SECONDS * 3 / 4);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/crowd/all-walk-and-most-look", test_all_walk_and_most_look);
    return g_test_run();
}
