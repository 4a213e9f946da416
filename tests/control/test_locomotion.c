/* Root motion, `walk` and `place`. */
#include "support/footwork.h"
#include "support/humanoid.h"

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
    g_assert_cmpfloat_with_epsilon(test_stage_yaw(stage), 135, 0.05);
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
    if (hypotf(walk->x, walk->z) > 2) {
        g_assert_cmpfloat_with_epsilon(test_stage_yaw(stage), atan2f(walk->x, walk->z) / AB_DEGREE,
                                       8);
    }
}

typedef struct {
    const char *name, *layers;
    const char *before; /* a command, given three seconds earlier */
    gboolean gets_up;
} Start;

/* It ends standing with its arms down, unless it was told to show no layer. */
static void test_any_start(gconstpointer data) {
    const Start *start = data;
    g_autoptr(TestStage) stage = test_stage_new(NULL, start->layers);
    test_stage_send(stage, "%s", start->before);
    test_stage_run(stage, 3);
    g_string_truncate(stage->events, 0);
    test_stage_send(stage, "walk 0 3");
    while (start->gets_up && stage->events->len == 0) {
        g_assert_cmpint(stage->tick, <, 60 * 10);
        test_stage_step(stage);
    }
    test_stage_expect_events(stage, start->gets_up ? "posture a standing" : "");
    test_stage_step(stage);
    g_autoptr(TestFilm) film = test_film_new(stage);
    test_film_finish(film);
    test_stage_expect_events(stage, "walk a arrived");
    test_expect_walk(start->name, test_film_measure(film));
    if (!strstr(start->before, "weight")) {
        g_assert_cmpfloat(test_stage_world(stage, AB_ROLE_LEFT_HAND).y, <, 1);
    }
}

static void test_a_base_that_sits_in_mid_walk_is_hidden(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    test_stage_send(stage, "walk 0 5");
    test_stage_run(stage, 2);
    test_stage_send(stage, "layer/base/loop sit");
    test_stage_run(stage, 5);
    g_assert_cmpfloat(test_stage_pelvis(stage).y, >, 0.85);
    test_stage_send(stage, "layer/base/loop sit_down");
    test_stage_run(stage, 1.5);
    g_assert_cmpfloat(test_stage_pelvis(stage).y, <, 0.7);
}

static void test_a_higher_layer_that_sits_is_named(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    for (int walks_first = 0; walks_first < 2; walks_first++) {
        test_stage_send(stage, "reset 0");
        test_stage_send(stage, "%s", walks_first ? "walk 0 9" : "halt");
        test_stage_run(stage, 2);
        test_stage_send(stage, "layer/action/loop sit %f", 0.3 * walks_first);
        test_stage_send(stage, "walk 0 9");
        test_stage_run(stage, 3);
        g_assert_nonnull(strstr(stage->events->str,
                                "walk a  blocked the layer \"action\" keeps it from standing"));
        g_assert_cmpfloat(test_stage_view(stage)->position.z, <=, 4 * walks_first);
        g_string_truncate(stage->events, 0);
    }
}

/* The figures are release 0.1.0's, a second apart. */
static void test_without_planting(void) {
    static const float PLACES[][3] = {{0.5824F, 0.0840F, 0.4253F},
                                      {1.6631F, 0.0976F, 1.0955F},
                                      {2.7084F, 0.0953F, 1.7366F},
                                      {3.0474F, 0.0795F, 1.9131F},
                                      {3.0440F, 0.0800F, 1.9097F}};
    g_autoptr(TestStage) stage = test_stage_new(NULL, "<feet plant='off'/>");
    test_stage_send(stage, "walk 3 2");
    for (guint i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        test_stage_run(stage, 1);
        assert_vec3_near(test_stage_world(stage, AB_ROLE_LEFT_FOOT),
                         ((AbVec3){PLACES[i][0], PLACES[i][1], PLACES[i][2]}), 2e-3);
    }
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
    g_assert_cmpfloat_with_epsilon(test_stage_yaw(stage), -90, 1e-3);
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
    static const char SEATED[] = "<layer name='l' motion='sit'/>";
    static const Start STARTS[] = {
        {"seated", SEATED, "look", TRUE},
        {"stood-up", SEATED, "layer/l/play stand_up", FALSE},
        {"held-up", SEATED, "layer/l/hold stand_up", FALSE},
        {"stopped", "", "layer/base/stop", FALSE},
        {"paused", "", "layer/base/speed 0", FALSE},
        {"weightless", "", "layer/base/weight 0", FALSE},
        {"covered", "", "layer/action/loop idle", FALSE},
        {"on-the-spot", "", "param/speed 1.3", FALSE},
        {"no-base", "<layer name='greta' source='greta' when='active'/>", "look", FALSE},
    };
    g_test_init(&argc, &argv, NULL);
    for (const Start *start = STARTS; start < STARTS + G_N_ELEMENTS(STARTS); start++) {
        g_autofree char *name = g_strconcat("/locomotion/start/", start->name, NULL);
        g_test_add_data_func(name, start, test_any_start);
    }
    g_test_add_func("/locomotion/base-sits", test_a_base_that_sits_in_mid_walk_is_hidden);
    g_test_add_func("/locomotion/higher-layer-sits", test_a_higher_layer_that_sits_is_named);
    g_test_add_func("/locomotion/unplanted", test_without_planting);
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
