/* Planted feet, by the measures of docs/walking.md, on every body that is to hand. */
#include "animblend/export/take.h"
#include "support/data.h"
#include "support/footwork.h"

typedef enum {
    WALK,
    SHORT_WALK,
    TURN,
} Kind;

/* Commands, each after the seconds before it. */
typedef struct {
    Kind kind;
    struct {
        double wait;
        const char *text;
    } commands[3];
} Move;

static const Move MOVES[] = {
    {WALK, {{0, "walk 0 4"}}},
    {WALK, {{0, "walk 0 2.5 0.4"}}},
    {WALK, {{0, "walk 0 3.3 0.8"}}},
    {WALK, {{0, "walk 0 6 1.8"}}},
    {WALK, {{0, "walk 0 7 2.1"}}},
    {WALK, {{0, "walk 0 1.2"}}},
    {WALK, {{0, "walk 3 0"}}},
    {WALK, {{0, "walk -1 -3"}}},
    {WALK, {{0, "walk 0 9"}, {3, "walk 0 0"}}},
    {WALK, {{0, "walk 0 9"}, {2.7, "walk 0.1 0 1.7"}}},
    {WALK, {{0, "walk 0 9"}, {2.2, "walk -3 3"}}},
    {WALK, {{0, "walk 0 9"}, {3, "walk 0.1 3.1"}}},
    {WALK, {{0, "walk 0 9"}, {2.5, "halt"}}},
    {WALK, {{0, "walk 0 9"}, {2.75, "halt 2"}}},
    {WALK, {{0, "walk 0 9"}, {2.8, "param/speed 0"}, {1, "halt"}}},
    {WALK, {{0, "walk 0 9 0.5"}, {2, "walk 0 9 1.7"}, {2, "walk 1 7 0.6"}}},
    {WALK, {{0, "route 0 2 2 2 2 0 0.5 -1"}}},
    {WALK, {{0, "walk 0 9"}, {2.4, "turn -120"}}},
    {SHORT_WALK, {{0, "walk 0 0.5"}}},
    {SHORT_WALK, {{0, "walk 0.3 0.4"}}},
    {SHORT_WALK, {{0, "walk -0.5 0"}}},
    {SHORT_WALK, {{0, "walk -0.25 0"}}},
    {SHORT_WALK, {{0, "walk 0 -0.25"}}},
    {SHORT_WALK, {{0, "walk 0.43 -0.25"}}},
    {SHORT_WALK, {{0, "walk 0 -0.5"}}},
    {TURN, {{0, "turn 20"}}},
    {TURN, {{0, "turn -50"}}},
    {TURN, {{0, "turn 90"}}},
    {TURN, {{0, "turn -135"}}},
    {TURN, {{0, "turn 160"}}},
    {TURN, {{0, "turn 180"}}},
};

static void expect_no_sliding(const char *what, Kind kind, TestFootwork work) {
    test_expect_within(what, "glide", work.glide, kind == TURN ? 2 : 1.5);
    test_expect_within(what, "skate", work.skate, 4);
    test_expect_sound_steps(what, work);
}

static void judge(const char *what, Kind kind, TestFootwork work) {
    if (g_test_verbose()) {
        double scale = kind == WALK ? work.metres : 1;
        g_test_message("%-26s %4.1f m %2d steps glide %.2f skate %.2f sink %.2f hover %.2f "
                       "dip %.1f knee %.1f root %.1f",
                       what, work.metres, work.steps, work.glide / scale, work.skate / scale,
                       work.sink, work.hover, work.dip, work.knee, work.root);
    }
    if (kind == WALK) {
        test_expect_walk(what, work);
        test_expect_within(what, "steps", work.steps, 6 + 3 * work.metres);
        return;
    }
    expect_no_sliding(what, kind, work);
    test_expect_within(what, "missing steps", 2 - work.steps, 0);
    test_expect_within(what, "steps", work.steps, kind == TURN ? 4 : 3);
}

/* In degrees, of a bone that faced +Z at rest. */
static float heading_of(const TestStage *stage, AbRole role) {
    const AbRig *rig = test_stage_view(stage)->layout->rig;
    AbQuat turn = ab_quat_mul(test_stage_model(stage, role).r,
                              ab_quat_inverse(rig->joints[rig->role_joints[role]].model.r));
    return test_stage_yaw(stage) + ab_quat_twist(turn, AB_VEC3_Y) / AB_DEGREE;
}

/* Returns the last command. */
static const char *perform(TestStage *stage, const Move *move, TestFootwork *work) {
    test_stage_send(stage, "place 0 0 0 0");
    test_stage_run(stage, 0.1);
    g_autoptr(TestFilm) film = test_film_new(stage);
    float hips = heading_of(stage, AB_ROLE_HIPS);
    const char *what = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(move->commands) && move->commands[i].text; i++) {
        test_film_run(film, move->commands[i].wait);
        what = move->commands[i].text;
        test_stage_send(stage, "%s", what);
    }
    test_film_finish(film);
    *work = test_film_measure(film);
    if (g_str_has_prefix(what, "turn ")) {
        float miss = heading_of(stage, AB_ROLE_HIPS) - hips - (float)g_strtod(what + 5, NULL);
        test_expect_within(what, "the miss in degrees", fabsf(remainderf(miss, 360)), 8);
    }
    return what;
}

static void judge_moves(TestStage *stage) {
    for (const Move *move = MOVES; stage && move < MOVES + G_N_ELEMENTS(MOVES); move++) {
        TestFootwork work;
        const char *what = perform(stage, move, &work);
        judge(what, move->kind, work);
    }
}

static void test_adult(gconstpointer avatar) {
    g_autoptr(TestStage) stage = test_body_stage(avatar, "");
    judge_moves(stage);
}

static void judge_command(TestStage *stage, Kind kind, const char *command) {
    TestFootwork work;
    perform(stage, &(Move){kind, {{0, command}}}, &work);
    judge(command, kind, work);
}

static void test_every_bearing(gconstpointer avatar) {
    g_autoptr(TestStage) stage = test_body_stage(avatar, "");
    for (int degrees = -170; stage && degrees <= 180; degrees += 10) {
        g_autofree char *walk = g_strdup_printf("walk %.3f %.3f", sinf(degrees * AB_DEGREE) / 2,
                                                cosf(degrees * AB_DEGREE) / 2);
        g_autofree char *turn = g_strdup_printf("turn %d", degrees);
        judge_command(stage, SHORT_WALK, walk);
        float miss = remainderf(test_stage_yaw(stage) - (float)degrees, 360);
        test_expect_within(walk, "the miss in degrees", fabsf(miss), 8);
        if (abs(degrees) > 15) { /* a smaller turn needs no step */
            judge_command(stage, TURN, turn);
        }
    }
}

/* It turns back, and then halts, at a different point of its stride each time. */
static void test_every_speed(gconstpointer avatar) {
    g_autoptr(TestStage) stage = test_body_stage(avatar, "");
    for (int tenths = 4; stage && tenths <= 21; tenths++) {
        g_autofree char *out = g_strdup_printf("walk 0 20 %.1f", tenths / 10.0);
        g_autofree char *back = g_strdup_printf("walk 0 -20 %.1f", tenths / 10.0);
        TestFootwork work;
        perform(stage, &(Move){WALK, {{0, out}, {3 + 0.07 * tenths, back}, {5, "halt"}}}, &work);
        test_expect_walk(out, work);
    }
}

/* A runner leaves the floor, so most of the measures do not apply. */
static void test_breaking_into_a_run(gconstpointer avatar) {
    g_autoptr(TestStage) stage = test_body_stage(avatar, "");
    static const char *const RUNS[] = {"walk 0 9 2.6", "walk 0 12 3.1", "walk 0 -14 3.6"};
    for (guint i = 0; stage && i < G_N_ELEMENTS(RUNS); i++) {
        TestFootwork work;
        perform(stage, &(Move){WALK, {{0, RUNS[i]}}}, &work);
        test_expect_within(RUNS[i], "knee", work.knee, 12);
        test_expect_within(RUNS[i], "dip", work.dip, 9);
        test_expect_within(RUNS[i], "sink", work.sink, 0.5);
    }
}

static void test_users_clip(gconstpointer clip) {
    g_autofree char *path = test_data_path(clip);
    if (path) {
        g_autofree char *xml = g_strdup_printf("<clips file='%s' name='walk'/>", path);
        g_autoptr(TestStage) stage = test_stage_new(NULL, xml);
        judge_moves(stage);
    }
}

/* Its idle is a crouch with one foot far back, which a short walk may take two steps more to leave
 * and to regain. */
static void test_own_clips(void) {
    g_autoptr(TestStage) stage = test_body_stage(
        "assets/rigs/quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
        "<blend1d name='m' parameter='speed'><child motion='Idle_Loop' at='0'/>"
        "<child motion='Walk_Loop' at='1'/></blend1d><layer name='base' motion='m'/>");
    for (const Move *move = MOVES; stage && move < MOVES + G_N_ELEMENTS(MOVES); move++) {
        TestFootwork work;
        const char *what = perform(stage, move, &work);
        if (move->kind == SHORT_WALK) {
            expect_no_sliding(what, SHORT_WALK, work);
        } else {
            judge(what, move->kind, work);
        }
    }
}

static void test_alive(gconstpointer avatar) {
    g_autoptr(TestStage) stage = test_body_stage(avatar, "<alive sway='2'/>");
    judge_moves(stage);
}

static void test_under_gestures(gconstpointer layers) {
    g_autofree char *demo = test_source_path("config/demo/push-demo.abrec");
    g_autoptr(TestStage) stage = test_stage_new(NULL, layers);
    test_stage_play(stage, demo);
    test_stage_run(stage, 1);
    g_autoptr(TestFilm) film = test_film_new(stage);
    test_stage_send(stage, "route 0 3 2 3 2 0");
    test_film_run(film, 4);
    g_assert_cmpfloat(test_stage_view(stage)->greta_weights[AB_PART_RIGHT_ARM], >, 0.9);
    test_stage_send(stage, "walk -2 0 0.8");
    test_film_run(film, 9);
    test_expect_walk("gesturing", test_film_measure(film));
}

/* The moves that name no speed, since an adult's would be a run for some of them. */
static void test_stylised(gconstpointer avatar) {
    g_autoptr(TestStage) stage = test_body_stage(avatar, "");
    static const int CHOSEN[] = {0, 6, 8, 12, 16, 27, 30};
    for (guint i = 0; stage && i < G_N_ELEMENTS(CHOSEN); i++) {
        TestFootwork work;
        const char *what = perform(stage, &MOVES[CHOSEN[i]], &work);
        double sizes = MAX(work.metres / test_stage_size(stage), 1);
        test_expect_within(what, "glide", work.glide, 1 + sizes);
        test_expect_within(what, "skate", work.skate, 1 + 3 * sizes);
        test_expect_within(what, "drags", work.drags, 0);
        test_expect_within(what, "sink", work.sink, 1);
        test_expect_within(what, "missing steps", MAX(sizes, 2) - work.steps, 0);
        test_expect_within(what, "steps", work.steps, 4 + 3 * sizes);
    }
}

static void test_the_head_leads_a_turn(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    test_stage_send(stage, "turn 120");
    while (heading_of(stage, AB_ROLE_HEAD) < 60) {
        g_assert_cmpint(stage->tick, <, 120);
        test_stage_step(stage);
    }
    g_assert_cmpfloat(heading_of(stage, AB_ROLE_CHEST), <, 55);
    g_assert_cmpfloat(heading_of(stage, AB_ROLE_HIPS), <, heading_of(stage, AB_ROLE_CHEST));
}

/* The weight is over the foot that stands, and each arm swings against its leg. */
static void test_carriage(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    test_stage_send(stage, "walk 0 20");
    test_stage_run(stage, 3);
    float sway = 0;
    float swing = 0;
    for (int i = 0; i < 240; i++, test_stage_step(stage)) {
        AbVec3 feet = ab_vec3_sub(test_stage_world(stage, AB_ROLE_LEFT_FOOT),
                                  test_stage_world(stage, AB_ROLE_RIGHT_FOOT));
        float hands = test_stage_world(stage, AB_ROLE_LEFT_HAND).z -
                      test_stage_world(stage, AB_ROLE_RIGHT_HAND).z;
        if (fabsf(feet.z) < 0.1F) {
            sway = test_stage_pelvis(stage).x * -copysignf(1, feet.y);
            g_assert_cmpfloat(sway, >, 0.008);
        } else if (fabsf(feet.z) > 0.5F) {
            swing = hands * -copysignf(1, feet.z);
            g_assert_cmpfloat(swing, >, 0.2);
        }
    }
    g_assert_true(sway > 0 && swing > 0);
}

/* The built-in walk as a BVH file that travels a tenth further than its feet do. */
static char *write_sliding_walk(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "<layer name='l' motion='walk'/>");
    const AbCharacterView *view = test_stage_view(stage);
    g_autoptr(AbTake) take = ab_take_new(view->layout->rig, 60);
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(view->layout->rig);
    for (int frame = 0; frame < 8 * 60; frame++, test_stage_step(stage)) {
        ab_pose_unpack(view->layout, view->pose, pose);
        AbVec3 root = {0, 0, 1.1F * 1.3F * frame / 60};
        g_assert_true(ab_take_add(take, pose, root, AB_QUAT_IDENTITY, NULL));
    }
    g_autoptr(GBytes) bvh = ab_take_to_bvh(take);
    return test_write_file("sliding.bvh", g_bytes_get_data(bvh, NULL),
                           (gssize)g_bytes_get_size(bvh));
}

static TestFootwork root_motion_of(const char *path, const char *plant) {
    g_autofree char *xml = g_strdup_printf("<feet plant='%s'/><clips file='%s' name='w'/>"
                                           "<layer name='l' motion='w' root-motion='on'/>",
                                           plant, path);
    g_autoptr(TestStage) stage = test_stage_new(NULL, xml);
    test_stage_run(stage, 1);
    g_autoptr(TestFilm) film = test_film_new(stage);
    test_film_run(film, 4);
    return test_film_measure(film);
}

static void test_root_motion(gconstpointer clip) {
    g_autofree char *path = clip ? test_data_path(clip) : write_sliding_walk();
    if (path) {
        TestFootwork loose = root_motion_of(path, "off");
        TestFootwork planted = root_motion_of(path, "on");
        g_assert_cmpfloat(loose.glide, >, 2 * loose.metres);
        g_assert_cmpfloat(planted.metres, ==, loose.metres);
        test_expect_walk("root motion", planted);
    }
}

static void test_a_sliding_clip_only_gives_style(void) {
    g_autofree char *path = write_sliding_walk();
    g_autofree char *xml = g_strdup_printf("<clips file='%s' name='walk'/>", path);
    g_autoptr(TestStage) stage = test_stage_new(NULL, xml);
    judge_moves(stage);
}

/* Whatever is asked, whenever. */
static void test_random_orders(gconstpointer avatar) {
    g_autoptr(TestStage) stage = test_body_stage(avatar, "");
    for (guint32 seed = 0; stage && seed < (g_test_thorough() ? 1000 : 25); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) story = g_string_new(NULL);
        test_stage_send(stage, "reset 0");
        test_stage_run(stage, 0.1);
        gint64 start = stage->tick;
        g_autoptr(TestFilm) film = test_film_new(stage);
        for (int i = 0; i < 4; i++) {
            int kind = i == 0 ? 2 : g_rand_int_range(random, 0, 6);
            double reach = kind == 5 ? 0.7 : 4;
            AbVec3 at = test_stage_view(stage)->position;
            double x = at.x + g_rand_double_range(random, -reach, reach);
            double z = at.z + g_rand_double_range(random, -reach, reach);
            double speed = g_rand_double_range(random, 0.4, 2);
            g_autofree char *text = kind == 0 ? g_strdup("halt")
                                    : kind == 1
                                        ? g_strdup_printf("turn %.2f %.2f", x, z)
                                        : g_strdup_printf("walk %.2f %.2f %.2f", x, z, speed);
            g_string_append_printf(story, "%s%.3f %s", i ? ";" : "",
                                   (double)(stage->tick - start) / 60 + 0.099, text);
            test_stage_send(stage, "%s", text);
            test_film_run(film, g_rand_double_range(random, 0.05, 3));
        }
        test_film_finish(film);
        test_expect_sound_steps(story->str, test_film_measure(film));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    test_add_adults("/footwork/adult", test_adult);
    test_add_adults("/footwork/bearings", test_every_bearing);
    test_add_adults("/footwork/speeds", test_every_speed);
    test_add_adults("/footwork/run", test_breaking_into_a_run);
    test_add_stylised("/footwork/stylised", test_stylised);
    g_test_add_func("/footwork/clip/sliding", test_a_sliding_clip_only_gives_style);
    g_test_add_data_func("/footwork/clip/bandai", "assets/bvh/bandai-walk.bvh", test_users_clip);
    g_test_add_data_func("/footwork/clip/makehuman", "assets/bvh/makehuman-walk1.bvh",
                         test_users_clip);
    g_test_add_data_func("/footwork/clip/pab", "assets/fbx/pab-walk.fbx", test_users_clip);
    g_test_add_func("/footwork/clip/own", test_own_clips);
    g_test_add_data_func("/footwork/root-motion/sliding", NULL, test_root_motion);
    g_test_add_data_func("/footwork/root-motion/bandai", "assets/bvh/bandai-walk.bvh",
                         test_root_motion);
    g_test_add_data_func("/footwork/alive/mannequin", NULL, test_alive);
    g_test_add_data_func("/footwork/alive/sintel", "assets/rigs/sintel.glb", test_alive);
    g_test_add_data_func("/footwork/gestures/default", "<alive/>", test_under_gestures);
    g_test_add_data_func("/footwork/gestures/on-the-legs-too",
                         "<layer name='greta' source='greta' when='always'/>", test_under_gestures);
    g_test_add_func("/footwork/head-leads", test_the_head_leads_a_turn);
    g_test_add_func("/footwork/carriage", test_carriage);
    test_add_adults("/footwork/random-orders", test_random_orders);
    return g_test_run();
}
