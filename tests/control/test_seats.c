/* Sitting down and getting up. */
#include "support/data.h"
#include "support/footwork.h"
#include "support/humanoid.h"

#define CHAIR                                                                                      \
    "<object id='chair' x='1' y='0.225' z='2' yaw='90' width='0.45' height='0.45' depth='0.45'/>"
#define ROOM(characters) "<animblend>" CHAIR characters "</animblend>"
#define SEATED ROOM("<character name='a' seat='chair'/>")

static void expect_status(const TestStage *stage, const char *text) {
    g_autofree char *status = test_stage_status(stage);
    if (!strstr(status, text)) {
        g_assert_cmpstr(status, ==, text);
    }
}

static void run_until_status(TestFilm *film, const TestStage *stage, const char *text) {
    for (int i = 0;; i++, test_film_run(film, 0.1)) {
        g_autofree char *status = test_stage_status(stage);
        if (strstr(status, text)) {
            return;
        }
        g_assert_cmpint(i, <, 200);
    }
}

static void expect_still_feet(const char *what, TestFootwork work) {
    test_expect_within(what, "glide", work.glide, 2);
    test_expect_within(what, "foot moves", work.steps + work.drags, 0);
    test_expect_within(what, "sink", work.sink, 0.5);
    test_expect_within(what, "hover", work.hover, 0.5);
    test_expect_within(what, "knee", work.knee, 8);
}

/* The seat is behind and to one side, and faces +X. Returns the measures of the walk to it. */
static TestFootwork sit_and_stand(TestStage *stage, double height) {
    g_autofree char *what = g_strdup_printf("a seat of %.2f m", height);
    float size = test_stage_size(stage);
    test_stage_send(stage, "reset 0");
    test_stage_send(stage, "/object/seat -2 %f -1 0 0.7071 0 0.7071 0.45 %f 0.45", height / 2,
                    height);
    test_stage_run(stage, 0.1);
    test_stage_send(stage, "sit seat");
    g_autoptr(TestFilm) approach = test_film_new(stage);
    run_until_status(approach, stage, "\"posture\":\"lowering\"");
    g_autoptr(TestFilm) down = test_film_new(stage);
    test_film_finish(down);
    test_stage_expect_events(stage, "posture a seated seat");

    AbVec3 pelvis = test_stage_pelvis(stage);
    double above = 100 * (pelvis.y - height) / size;
    test_expect_within(what, "the hips' miss of 10 cm above it", fabs(above - 10), 4);
    test_expect_within(what, "the hips' distance from its middle",
                       hypotf(pelvis.x + 2, pelvis.z + 1), 0.225);
    test_expect_within(what, "the miss in degrees", fabsf(test_stage_yaw(stage) - 90), 1);

    test_stage_send(stage, "stand");
    g_autoptr(TestFilm) up = test_film_new(stage);
    test_film_finish(up);
    test_stage_expect_events(stage, "posture a standing seat");
    test_expect_within(what, "the hips' drop afterwards",
                       89 - 100 * test_stage_pelvis(stage).y / size, 8);
    if (height < 0.89 * size || size > 0.9F) { /* else its feet must dangle */
        expect_still_feet(what, test_film_measure(down));
        expect_still_feet(what, test_film_measure(up));
    }
    return test_film_measure(approach);
}

static const double HEIGHTS[] = {0.25, 0.45, 0.62, 0.8};

static void test_adult(gconstpointer avatar) {
    g_autoptr(TestStage) stage = test_body_stage(avatar, "");
    for (guint i = 0; stage && i < G_N_ELEMENTS(HEIGHTS); i++) {
        test_expect_walk("to the seat", sit_and_stand(stage, HEIGHTS[i]));
    }
}

static void test_stylised(gconstpointer avatar) {
    g_autoptr(TestStage) stage = test_body_stage(avatar, "");
    for (guint i = 0; stage && i < G_N_ELEMENTS(HEIGHTS); i++) {
        g_assert_cmpint(sit_and_stand(stage, HEIGHTS[i]).drags, ==, 0);
    }
}

static void test_the_seat_clips(gconstpointer avatar) {
    static const char *const CLIPS[] = {"sit_down", "stand_up"};
    g_autoptr(TestStage) stage = test_body_stage(avatar, "<layer name='l' motion='idle'/>");
    for (guint i = 0; stage && i < G_N_ELEMENTS(CLIPS); i++) {
        g_autoptr(TestFilm) film = test_film_new(stage);
        test_stage_send(stage, "layer/l/hold %s", CLIPS[i]);
        test_film_run(film, 2.5);
        expect_still_feet(CLIPS[i], test_film_measure(film));
    }
}

static void expect_on_chair(const TestStage *stage) {
    expect_status(stage, "\"posture\":\"seated\",\"seat\":\"chair\"");
    assert_vec3_near(test_stage_pelvis(stage), ((AbVec3){1, 0.55F, 2}), 0.1);
}

static void test_starts_seated_until_homed(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, SEATED);
    expect_on_chair(stage);
    test_stage_send(stage, "walk 3 2");
    test_stage_run(stage, 6);
    test_stage_expect_events(stage, "posture a standing chair\nwalk a arrived");
    test_stage_send(stage, "reset");
    test_stage_run(stage, 1);
    expect_on_chair(stage);
    test_stage_expect_events(stage, "posture a seated chair");
    test_stage_send(stage, "home 4 0 4");
    test_stage_send(stage, "reset");
    test_stage_run(stage, 1);
    assert_vec3_near(test_stage_pelvis(stage), ((AbVec3){4, 0.89F, 4}), 0.05);
    test_stage_expect_events(stage, "posture a standing");
}

static void test_greta_keeps_the_upper_body(void) {
    g_autofree char *demo = test_source_path("config/demo/push-demo.abrec");
    g_autoptr(TestStage) stage =
        test_stage_new(NULL, ROOM("<character name='a' seat='chair'><alive/></character>"));
    test_stage_play(stage, demo);
    g_autoptr(TestFilm) film = test_film_new(stage);
    float lap = test_stage_world(stage, AB_ROLE_RIGHT_HAND).y;
    float highest = lap;
    for (int i = 0; i < 40; i++) {
        test_film_run(film, 0.25);
        expect_on_chair(stage);
        highest = MAX(highest, test_stage_world(stage, AB_ROLE_RIGHT_HAND).y);
    }
    g_assert_cmpfloat(highest, >, lap + 0.15);
    expect_still_feet("gesturing", test_film_measure(film));
}

static void test_failures_name_their_cause(void) {
    static const char *const CASES[][2] = {
        {"sit chair", "posture a failed \"chair\" is occupied by \"b\""},
        {"sit shelf", "posture a failed the top of \"shelf\" is 120 cm high; a seat's is 25 to 80"},
        {"sit stool", "posture a failed the goal is inside \"shelf\""},
    };
    g_autoptr(TestStage) stage = test_stage_new(
        NULL, ROOM("<object id='shelf' x='-3' y='0.6' width='2' height='1.2' depth='1' solid='on'/>"
                   "<object id='stool' x='-3' y='0.2' z='-0.8' width='0.4' height='0.4' "
                   "depth='0.4'/><character name='a'/><character name='b' seat='chair'/>"));
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        test_stage_send(stage, "%s", CASES[i][0]);
        test_stage_run(stage, 3);
        test_stage_expect_events(stage, CASES[i][1]);
        assert_vec3_near(test_stage_pelvis(stage), ((AbVec3){0, 0.89F, 0}), 0.05);
    }
}

static void test_two_go_for_one_seat(void) {
    g_autoptr(TestStage) stage =
        test_stage_new(NULL, ROOM("<character name='a' x='3'/><character name='b' x='3' z='4'/>"));
    test_stage_send(stage, "sit chair");
    test_stage_send(stage, "/character/b/sit chair");
    test_stage_run(stage, 15);
    g_assert_true(ab_scene_is_quiet(stage->scene));
    g_assert_true(g_regex_match_simple("^posture .  failed .*\nposture .  seated chair @\\d+\n$",
                                       stage->events->str, 0, 0));
}

static void test_changes_of_mind(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, SEATED);
    g_autoptr(TestFilm) film = test_film_new(stage);
    test_stage_send(stage, "stand");
    test_film_run(film, 1);
    test_stage_send(stage, "sit chair");
    test_film_run(film, 0.5);
    test_stage_send(stage, "stand");
    test_film_finish(film);
    test_stage_expect_events(
        stage, "posture a interrupted\nposture a interrupted\nposture a standing chair");
    expect_still_feet("up, down and up", test_film_measure(film));
}

static void test_the_seat_moves_and_goes(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, SEATED);
    test_stage_send(stage, "/object/chair 5 0.225 2");
    test_stage_run(stage, 0.5);
    assert_vec3_near(test_stage_pelvis(stage), ((AbVec3){5, 0.55F, 2}), 0.1);
    test_stage_send(stage, "/object/chair/remove");
    test_stage_run(stage, 3);
    test_stage_expect_events(stage, "posture a standing");
    g_assert_cmpfloat(test_stage_pelvis(stage).y, >, 0.85);
}

static void test_a_reload_leaves_it_seated(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, ROOM("<character name='a'/>"));
    test_stage_send(stage, "sit chair");
    test_stage_run(stage, 10);
    g_autoptr(AbBlueprint) other =
        test_blueprint_new(NULL, ROOM("<character name='a' avatar='gym'/>"), NULL);
    ab_scene_reload(stage->scene, ab_scene_tick_time_us(stage->scene, stage->tick + 1), other);
    test_stage_run(stage, 1);
    expect_on_chair(stage);
}

static void test_bad_configurations(void) {
    static const char *const CASES[][2] = {
        {ROOM("<character name='a' seat='sofa'/>"), "the seat \"sofa\" is no <object>"},
        {ROOM("<character name='a' seat='chair'/><character name='b' seat='chair'/>"),
         "\"chair\" is already the seat of \"a\""},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(test_blueprint_new(NULL, CASES[i][0], &error));
        assert_error_says(error, CASES[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    test_add_adults("/seats/adult", test_adult);
    test_add_adults("/seats/clips", test_the_seat_clips);
    test_add_stylised("/seats/stylised", test_stylised);
    g_test_add_func("/seats/starts-seated", test_starts_seated_until_homed);
    g_test_add_func("/seats/greta", test_greta_keeps_the_upper_body);
    g_test_add_func("/seats/failures", test_failures_name_their_cause);
    g_test_add_func("/seats/two-for-one", test_two_go_for_one_seat);
    g_test_add_func("/seats/changes-of-mind", test_changes_of_mind);
    g_test_add_func("/seats/moves-and-goes", test_the_seat_moves_and_goes);
    g_test_add_func("/seats/reload", test_a_reload_leaves_it_seated);
    g_test_add_func("/seats/bad-configurations", test_bad_configurations);
    return g_test_run();
}
