/* Finding the cycle of a gait. */
#include "animblend/curves/stride.h"
#include "support/gym.h"

#define KEYS 241

/* The thighs swing against each other, the left passing the right going forwards at `first`. */
static AbGaitCycle cycle_of(float seconds, float cycles, float first, float degrees) {
    g_autoptr(AbModel) model = test_gym_load("gym", NULL, NULL);
    g_autoptr(AbRawClip) clip = ab_raw_clip_new("gait", seconds);
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        int thigh = model->rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_UPPER_LEG, side)];
        AbQuat *keys = (AbQuat *)test_add_even_track(clip, AB_CHANNEL_ROTATION, thigh, KEYS);
        for (int i = 0; i < KEYS; i++) {
            float swing = sinf(2 * AB_PI * cycles * ((float)i / (KEYS - 1) - first));
            float forward = (side == AB_SIDE_LEFT ? degrees : -degrees) * AB_DEGREE * swing;
            keys[i] = ab_quat_about(AB_VEC3_X, -forward);
        }
    }
    return ab_clip_measure_cycle(clip, model->rig);
}

static void test_loop(void) {
    for (int i = 1; i < 20; i++) {
        AbGaitCycle cycle = cycle_of(1, 1, i / 20.0F, 20);
        g_assert_cmpfloat_with_epsilon(cycle.start, i / 20.0, 0.005);
        g_assert_cmpfloat(cycle.length, ==, 1);
    }
}

static void test_long_take(void) {
    AbGaitCycle cycle = cycle_of(5.5F, 5.5F, 0.05F, 20);
    g_assert_cmpfloat_with_epsilon(cycle.length, 1 / 5.5, 0.005);
    g_assert_cmpfloat_with_epsilon(cycle.start, 0.05 + 2 / 5.5, 0.005);
}

static void test_no_gait(void) {
    g_assert_cmpfloat(cycle_of(1, 1, 0.3F, 2).length, ==, 0);
    g_assert_cmpfloat(cycle_of(8, 1, 0.3F, 20).length, ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cycle/loop", test_loop);
    g_test_add_func("/cycle/long-take", test_long_take);
    g_test_add_func("/cycle/no-gait", test_no_gait);
    return g_test_run();
}
