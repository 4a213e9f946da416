/* Root motion, `walk` and `place`. */
#include "support/humanoid.h"
#include "support/stage.h"

static float yaw_of(const TestStage *stage) {
    return ab_quat_twist(test_stage_view(stage)->rotation, AB_VEC3_Y) / AB_DEGREE;
}

static void test_travel_is_taken_out(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l' motion='march'/>");
    for (int tick = 0; tick < 150; tick++, test_stage_step(stage)) {
        assert_vec3_near(test_stage_world(stage, AB_ROLE_HIPS), ((AbVec3){0, 1, 0}), 1e-4);
    }
}

static void test_root_motion(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<layer name='l' motion='march' root-motion='on'/>");
    test_stage_run(stage, 2.5);
    assert_vec3_near(test_stage_view(stage)->position, ((AbVec3){0, 0, 3}), 1e-3);
    test_stage_send(stage, "place 1 0 0 90");
    test_stage_run(stage, 1 + 1 / 60.0);
    assert_vec3_near(test_stage_view(stage)->position, ((AbVec3){2.2F, 0, 0}), 1e-3);
}

static void test_root_motion_turns(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<layer name='l' motion='curve' root-motion='on'/>");
    test_stage_run(stage, 3);
    float turned = AB_PI * 3 / 4;
    assert_vec3_near(test_stage_world(stage, AB_ROLE_HIPS),
                     ((AbVec3){2 - 2 * cosf(turned), 1, 2 * sinf(turned)}), 1e-3);
    g_assert_cmpfloat_with_epsilon(yaw_of(stage), 135, 0.05);
}

static void test_one_shot_travels_its_length(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l' root-motion='on'/>");
    test_stage_send(stage, "layer/l/play march");
    test_stage_run(stage, 2);
    assert_vec3_near(test_stage_view(stage)->position, ((AbVec3){0, 0, 1.2F}), 2e-3);
}

static void test_speed_alone_stays_put(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    g_autoptr(TestStage) walk = test_stage_new(NULL, "<layer name='l'/>");
    test_stage_send(stage, "param/speed 1.3 0");
    test_stage_send(stage, "layer/base/seek 0 0");
    test_stage_send(walk, "layer/l/loop walk 0");
    test_stage_run(stage, 3);
    test_stage_run(walk, 3);
    g_assert_cmpfloat(test_stage_difference(stage, walk, AB_PARTS_ALL), <, 0.01);
    assert_vec3_near(test_stage_view(stage)->position, AB_VEC3_ZERO, 0);
}

#define STRIDE 1.34F    /* metres, of the built-in walk */
#define GROUNDED 0.008F /* metres above its height at rest */

/* A foot is planted while it is on the ground and moves less than the other. */
typedef struct {
    AbVec3 ankles[2];
    int planted; /* which one, or -1 */
    AbVec3 landed;
    float slide; /* the furthest so far */
    int steps;
} Feet;

static void watch_feet(const TestStage *stage, Feet *feet) {
    const AbRig *rig = test_stage_view(stage)->layout->rig;
    float moved[2];
    for (int side = 0; side < 2; side++) {
        AbVec3 ankle = test_stage_world(stage, AB_ROLE_LEFT_FOOT + side * AB_ROLE_LEFT_TO_RIGHT);
        moved[side] = ab_vec3_distance(ankle, feet->ankles[side]);
        feet->ankles[side] = ankle;
    }
    int slower = moved[1] < moved[0];
    AbVec3 ankle = feet->ankles[slower];
    if (ankle.y - rig->joints[rig->role_joints[AB_ROLE_LEFT_FOOT]].model.t.y > GROUNDED) {
        feet->planted = -1;
    } else if (feet->planted != slower) {
        feet->planted = slower;
        feet->landed = ankle;
        feet->steps++;
    } else {
        feet->slide = MAX(feet->slide, ab_vec3_distance(ankle, feet->landed));
    }
}

typedef struct {
    const char *layers;
    float x, z, speed;
} Walk;

static void test_walk(gconstpointer data) {
    const Walk *walk = data;
    g_autoptr(TestStage) stage = test_stage_new(NULL, walk->layers);
    Feet feet = {.planted = -1};
    test_stage_send(stage, "walk %f %f %f", walk->x, walk->z, walk->speed);
    AbVec3 before = AB_VEC3_ZERO;
    float speed = 0;
    while (stage->events->len == 0) {
        test_stage_step(stage);
        g_assert_cmpint(stage->tick, <, 60 * 30);
        AbVec3 now = test_stage_view(stage)->position;
        g_assert_cmpfloat_with_epsilon(ab_vec3_distance(now, before) * 60, speed, 0.15);
        speed = ab_vec3_distance(now, before) * 60;
        g_assert_cmpfloat(speed, <, walk->speed * 1.001);
        before = now;
        watch_feet(stage, &feet);
    }
    g_assert_true(g_str_has_prefix(stage->events->str, "walk a  arrived"));
    test_stage_run(stage, 1);
    assert_vec3_near(test_stage_view(stage)->position, ((AbVec3){walk->x, 0, walk->z}), 1e-4);
    g_test_message("%d steps, which slide %.3f m at most", feet.steps, feet.slide);
    g_assert_cmpint(feet.steps, >=, 3);
    g_assert_cmpfloat(feet.slide, <, STRIDE / 10);
}

static void test_walk_is_interrupted(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    test_stage_send(stage, "walk 0 10");
    test_stage_run(stage, 2);
    test_stage_send(stage, "walk 0.1 %f", test_stage_view(stage)->position.z);
    test_stage_run(stage, 10);
    g_assert_true(
        g_str_has_prefix(stage->events->str, "walk a  interrupted  @121\nwalk a  arrived"));
    test_stage_send(stage, "walk 5 5");
    test_stage_run(stage, 1);
    test_stage_send(stage, "place 1 2 3 -90");
    test_stage_run(stage, 1);
    g_assert_true(g_str_has_suffix(stage->events->str, "walk a  interrupted  @781\n"));
    assert_vec3_near(test_stage_view(stage)->position, ((AbVec3){1, 2, 3}), 0);
    g_assert_cmpfloat_with_epsilon(yaw_of(stage), -90, 1e-3);
}

static void test_every_target_is_reached(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l'/>");
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int i = 0; i < 300; i++) {
        double reach = pow(10, g_rand_double_range(random, -2.5, 0.7));
        double angle = g_rand_double_range(random, 0, 2 * G_PI);
        AbVec3 target = ab_vec3_add(test_stage_view(stage)->position,
                                    (AbVec3){reach * sin(angle), 0, reach * cos(angle)});
        test_stage_send(stage, "walk %f %f %f", target.x, target.z,
                        g_rand_double_range(random, 0.5, 5));
        test_stage_run(stage, i % 2 ? 20 : g_rand_double_range(random, 0, 3));
        if (i % 2) {
            assert_vec3_near(test_stage_view(stage)->position, target, 1e-4);
            g_assert_true(ab_scene_is_quiet(stage->scene));
        }
    }
}

int main(int argc, char **argv) {
    static const char SYNCED[] =
        "<blend1d name='t' parameter='speed'><child motion='idle' at='0'/>"
        "<child motion='walk' at='1.3'/><child motion='run' at='3'/></blend1d>"
        "<layer name='l' motion='t'/>";
    static const Walk WALKS[] = {
        {"", 0, 6, 1.3F},   {"", 0, 4, 0.6F}, {"", 0, 8, 1.8F},     {"", 4, 0, 1.3F},
        {"", -1, -4, 1.3F}, {"", 1, 1, 1.3F}, {SYNCED, 3, 5, 0.9F}, {SYNCED, 0, 12, 3},
    };
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/locomotion/travel-is-taken-out", test_travel_is_taken_out);
    g_test_add_func("/locomotion/root-motion", test_root_motion);
    g_test_add_func("/locomotion/root-motion-turns", test_root_motion_turns);
    g_test_add_func("/locomotion/one-shot", test_one_shot_travels_its_length);
    g_test_add_func("/locomotion/speed-alone", test_speed_alone_stays_put);
    for (guint i = 0; i < G_N_ELEMENTS(WALKS); i++) {
        g_autofree char *name = g_strdup_printf("/locomotion/walk/%u", i);
        g_test_add_data_func(name, &WALKS[i], test_walk);
    }
    g_test_add_func("/locomotion/interrupted", test_walk_is_interrupted);
    g_test_add_func("/locomotion/every-target", test_every_target_is_reached);
    return g_test_run();
}
