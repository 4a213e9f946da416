/* Going round objects and other characters. */
#include "animblend/control/body.h"
#include "support/footwork.h"
#include "support/humanoid.h"

#define FROM_OBJECTS 0.2 /* metres that the root keeps */
#define FROM_CHARACTERS 0.45

static void add_box(TestStage *stage, const char *id, double x, double z, double width,
                    double depth, double yaw) {
    test_stage_send(stage, "/object/%s %f 0.5 %f 0 %f 0 %f %f 1 %f", id, x, z,
                    sin(yaw * AB_DEGREE / 2), cos(yaw * AB_DEGREE / 2), width, depth);
    test_stage_send(stage, "/object/%s/solid 1", id);
}

static void add_character(TestStage *stage, const char *name, double x, double z, double yaw) {
    test_stage_send(stage, "/spawn %s a", name);
    test_stage_send(stage, "/character/%s/place %f 0 %f %f", name, x, z, yaw);
}

static AbVec3 place_of(const TestStage *stage, const char *name) {
    return ab_scene_find_character(stage->scene, name)->position;
}

static double distance_from(const AbObject *object, AbVec3 root) {
    AbVec3 normal;
    root.y = object->centre.y;
    AbVec3 way = ab_vec3_sub(root, ab_object_nearest(object, root, &normal));
    return copysignf(ab_vec3_length(way), ab_vec3_dot(way, normal));
}

typedef struct {
    double from_objects, from_characters;
} Gaps;

static void measure_gaps(const TestStage *stage, Gaps *least) {
    const GPtrArray *objects = ab_world_objects(ab_scene_world(stage->scene));
    for (int i = 0; i < ab_scene_character_count(stage->scene); i++) {
        AbVec3 root = ab_scene_character(stage->scene, i)->position;
        for (guint k = 0; k < objects->len; k++) {
            least->from_objects = MIN(least->from_objects, distance_from(objects->pdata[k], root));
        }
        for (int k = 0; k < i; k++) {
            double gap = ab_vec3_distance(root, ab_scene_character(stage->scene, k)->position);
            least->from_characters = MIN(least->from_characters, gap);
        }
    }
}

/* Runs until all have stopped, and checks the first one's feet and everyone's distances. */
static TestFootwork finish(TestStage *stage, const char *what) {
    Gaps least = {INFINITY, INFINITY};
    g_autoptr(TestFilm) film = test_film_new(stage);
    for (int i = 0; ab_scene_has_work(stage->scene); i++) {
        g_assert_cmpint(i, <, 20 * 90);
        test_film_run(film, 0.05);
        measure_gaps(stage, &least);
    }
    test_expect_within(what, "intrusion on an object", FROM_OBJECTS - least.from_objects, 0);
    test_expect_within(what, "intrusion on a character", FROM_CHARACTERS - least.from_characters,
                       0);
    TestFootwork work = test_film_measure(film);
    if (work.metres > 1) {
        test_expect_walk(what, work);
    }
    return work;
}

static int count_of(const TestStage *stage, const char *text) {
    int count = 0;
    for (const char *at = stage->events->str; (at = strstr(at, text)); at++) {
        count++;
    }
    return count;
}

static void expect_arrivals(const TestStage *stage, const char *what, int count) {
    const char *blocked = strstr(stage->events->str, "blocked");
    if (blocked) {
        g_test_message("%s: %.*s", what, (int)strcspn(blocked, "\n"), blocked);
    }
    test_expect_within(what, "missing arrivals", count - count_of(stage, "arrived"), 0);
}

static void test_round_a_table(gconstpointer avatar) {
    g_autoptr(TestStage) stage = test_body_stage(avatar, "");
    if (stage) {
        add_box(stage, "table", 0, 2, 1.6, 0.8, 0);
        add_character(stage, "b", 0.3, 5, 0);
        test_stage_send(stage, "walk 0 7");
        g_assert_cmpfloat(finish(stage, "round a table").metres, <, 8.3);
        test_stage_expect_events(stage, "walk a arrived");
        assert_vec3_near(place_of(stage, "a"), ((AbVec3){0, 0, 7}), 1e-3);
    }
}

static void test_what_is_no_obstacle(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    add_box(stage, "ghost", 0, 1, 2, 0.5, 0);
    add_box(stage, "rug", 0, 2, 2, 0.5, 0);
    add_box(stage, "lamp", 0, 3, 2, 0.5, 0);
    add_box(stage, "gone", 0, 4, 2, 0.5, 0);
    test_stage_send(stage, "/object/ghost/solid 0");
    test_stage_send(stage, "/object/rug 0 0.01 2 0 0 0 1 2 0.02 0.5");
    test_stage_send(stage, "/object/lamp 0 2.6 3");
    test_stage_send(stage, "/object/gone/remove");
    test_stage_send(stage, "walk 0 5");
    g_autoptr(TestFilm) film = test_film_new(stage);
    test_film_finish(film);
    g_assert_cmpfloat_with_epsilon(test_film_measure(film).metres, 5, 0.01);
}

static void test_through_a_door(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    add_box(stage, "left", 6.3, 2, 10, 0.1, 0);
    add_box(stage, "right", -4.3, 2, 10, 0.1, 0);
    test_stage_send(stage, "walk -1 3");
    g_assert_cmpfloat(finish(stage, "a door of 0.6 m").metres, <, 6);
    test_stage_expect_events(stage, "walk a arrived");
}

static void test_something_appears(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    test_stage_send(stage, "walk 0 8");
    test_stage_run(stage, 2);
    add_box(stage, "crate", 0, 4.2, 1, 1, 20);
    finish(stage, "a crate");
    test_stage_expect_events(stage, "walk a arrived");
}

/* It starts nearer to them than a route would go, and already half past them. */
static void test_it_does_not_turn_back(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    add_character(stage, "b", -0.62, 0.1, 0);
    test_stage_send(stage, "place 0 0 0 -150");
    test_stage_send(stage, "walk -4.6 -1.9");
    g_assert_cmpfloat(finish(stage, "beside someone").metres, <, 5.6);
    test_stage_expect_events(stage, "walk a arrived");
}

/* It begins touching a box or another character, or all but, facing and bound anywhere. */
static void test_tight_starts(void) {
    for (guint32 seed = 0; seed < (g_test_thorough() ? 1000 : 60); seed++) {
        g_autoptr(TestStage) stage = test_stage_new("gym", "");
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        double gap = seed < 3 ? 0 : g_rand_double_range(random, 0, 0.5);
        double bearing = g_rand_double_range(random, 0, 2 * G_PI);
        if (seed % 3 == 0) {
            add_box(stage, "box", 0, 0.25 + gap / 2, 0.5, 0.5, 0);
        } else {
            add_character(stage, "b", 0, gap, 0);
        }
        if (seed % 3 == 2) {
            test_stage_send(stage, "/character/b/walk 4 -4");
        }
        test_stage_send(stage, "place 0 0 0 %f", g_rand_double_range(random, -180, 180));
        test_stage_send(stage, "walk %f %f", 3 * sin(bearing), 3 * cos(bearing));
        test_stage_run(stage, 14);
        g_autofree char *what = g_strdup_printf("start %u, %.2f m off", seed, gap);
        expect_arrivals(stage, what, seed % 3 == 2 ? 2 : 1);
    }
}

static void test_cluttered_rooms(void) {
    for (guint32 seed = 150; seed < 150 + (g_test_thorough() ? 500 : 12); seed++) {
        g_autoptr(TestStage) stage = test_stage_new("gym", "");
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        for (int i = 0; i < 12; i++) {
            g_autofree char *id = g_strdup_printf("box%d", i);
            double draws[5];
            for (int k = 0; k < 5; k++) {
                draws[k] = g_rand_double(random);
            }
            add_box(stage, id, 8 * draws[0] - 4, 1.5 + 6 * draws[1], 0.1 + 2 * draws[2],
                    0.1 + draws[3], 180 * draws[4]);
        }
        test_stage_send(stage, "walk 0 9 %f", g_rand_double_range(random, 0.6, 1.8));
        g_autofree char *what = g_strdup_printf("room %u", seed);
        finish(stage, what);
        expect_arrivals(stage, what, 1);
    }
}

static void test_walkers_pass(void) {
    static const double BEARINGS[] = {180, 175, 135, 90, 45, 20}; /* of the other's way */
    for (guint i = 0; i < G_N_ELEMENTS(BEARINGS); i++) {
        g_autoptr(TestStage) stage = test_stage_new(NULL, "");
        double x = 3 * sin(BEARINGS[i] * AB_DEGREE);
        double z = 3 * cos(BEARINGS[i] * AB_DEGREE);
        add_character(stage, "b", -x, 3 - z, BEARINGS[i]);
        test_stage_send(stage, "walk 0 6");
        test_stage_send(stage, "/character/b/walk %f %f", x, 3 + z);
        g_autofree char *what = g_strdup_printf("crossing at %g degrees", BEARINGS[i]);
        finish(stage, what);
        expect_arrivals(stage, what, 2);
    }
}

static void test_swaps_and_corridors(void) {
    static const double CASES[][2] = {{1.2, 0}, {2, 0}, {3, 0}, {6, 1.5}, {6, 1.2}};
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        double length = CASES[i][0];
        double width = CASES[i][1];
        g_autoptr(TestStage) stage = test_stage_new(NULL, "");
        if (width > 0) {
            add_box(stage, "left", width / 2 + 0.1, 3, 0.2, 20, 0);
            add_box(stage, "right", -width / 2 - 0.1, 3, 0.2, 20, 0);
        }
        add_character(stage, "b", 0, length, 180);
        test_stage_send(stage, "walk 0 %f", length);
        test_stage_send(stage, "/character/b/walk 0 0");
        g_autofree char *what = g_strdup_printf("swapping over %g m within %g", length, width);
        finish(stage, what);
        expect_arrivals(stage, what, 2);
    }
}

static void test_a_ring_crosses(void) {
    static const int COUNTS[] = {4, 8, 12, 20};
    for (guint n = 0; n < G_N_ELEMENTS(COUNTS); n++) {
        g_autoptr(TestStage) stage = test_stage_new("gym", "");
        test_stage_send(stage, "walk 0 10");
        for (int i = 1; i < COUNTS[n]; i++) {
            g_autofree char *name = g_strdup_printf("c%d", i);
            double angle = 2 * G_PI * i / COUNTS[n];
            add_character(stage, name, -5 * sin(angle), 5 - 5 * cos(angle), angle / AB_DEGREE);
            test_stage_send(stage, "/character/%s/walk %f %f", name, 5 * sin(angle),
                            5 + 5 * cos(angle));
        }
        g_autofree char *what = g_strdup_printf("a ring of %d", COUNTS[n]);
        finish(stage, what);
        expect_arrivals(stage, what, COUNTS[n]);
    }
}

/* Thirty walkers on 12 m by 10 take one another's places. */
static void test_a_crowd_mingles(void) {
    enum {
        COUNT = 30
    };
    for (guint32 seed = 0; seed < (g_test_thorough() ? 200 : 12); seed++) {
        g_autoptr(TestStage) stage = test_stage_new("gym", "");
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        int goals[COUNT];
        for (int i = 0; i < COUNT; i++) {
            int other = g_rand_int_range(random, 0, i + 1);
            goals[i] = other < i ? goals[other] : i;
            goals[other] = i;
        }
        for (int i = 0; i < COUNT; i++) {
            g_autofree char *name = i > 0 ? g_strdup_printf("c%d", i) : g_strdup("a");
            if (i > 0) {
                add_character(stage, name, i % 6 * 2, floor(i / 6.0) * 2, i * 50);
            }
            test_stage_send(stage, "/character/%s/walk %d %d %f", name, goals[i] % 6 * 2,
                            goals[i] / 6 * 2, g_rand_double_range(random, 0.9, 1.6));
        }
        g_autofree char *what = g_strdup_printf("crowd %u", seed);
        finish(stage, what);
        expect_arrivals(stage, what, COUNT);
    }
}

static void test_a_crowd_sets_out_in_turn(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "");
    for (int i = 1; i <= 200; i++) {
        g_autofree char *name = g_strdup_printf("c%d", i);
        add_character(stage, name, 2 * i, 0, 0);
    }
    for (int tick = 0; tick < 9; tick++, test_stage_step(stage)) {
        int moving = 0;
        for (int i = 1; i <= 200; i++) {
            moving += ab_body_state(ab_scene_character(stage->scene, i)).moving;
            test_stage_send(stage, "/character/c%d/walk %d 9", i, 2 * i);
        }
        g_assert_cmpint(moving, ==, CLAMP(40 * (tick - 1), 0, 200));
    }
}

static void expect_meeting(const TestStage *stage, AbVec3 target, double distance) {
    AbVec3 way = ab_vec3_sub(target, place_of(stage, "a"));
    g_assert_cmpfloat_with_epsilon(ab_vec3_length(way), distance, 0.1);
    double miss = remainder(atan2f(way.x, way.z) / AB_DEGREE - test_stage_yaw(stage), 360);
    g_assert_cmpfloat(fabs(miss), <, 8);
}

static void test_walking_up_to_things(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    add_character(stage, "b", 3, -2, 0);
    add_box(stage, "table", 2, 3, 4, 1, 0);
    test_stage_send(stage, "walk b");
    finish(stage, "to a character");
    expect_meeting(stage, place_of(stage, "b"), 0.9);
    test_stage_send(stage, "walk b 1 2");
    finish(stage, "away from one");
    expect_meeting(stage, place_of(stage, "b"), 2);
    test_stage_send(stage, "walk table");
    finish(stage, "to a table");
    expect_meeting(stage, (AbVec3){place_of(stage, "a").x, 0, 2.5F}, 0.45);
    test_stage_send(stage, "/character/b/walk -4 -2");
    test_stage_send(stage, "walk b");
    finish(stage, "after one who walks");
    expect_meeting(stage, place_of(stage, "b"), 0.9);
    g_assert_cmpint(count_of(stage, "walk a  arrived"), ==, 4);
}

static void test_two_walk_up_to_each_other(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    add_character(stage, "b", 2, 5, 0);
    test_stage_send(stage, "walk b");
    test_stage_send(stage, "/character/b/walk a");
    finish(stage, "a meeting");
    expect_meeting(stage, place_of(stage, "b"), 0.9);
}

static void test_a_route_passes_its_points(void) {
    static const AbVec3 POINTS[] = {{0, 0, 3}, {3, 0, 3}, {3, 0, 0}, {5, 0, -1}};
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    test_stage_send(stage, "route 0 3 3 3 3 0 5 -1");
    for (guint next = 0; next + 1 < G_N_ELEMENTS(POINTS);) {
        AbVec3 before = place_of(stage, "a");
        test_stage_step(stage);
        g_assert_cmpint(stage->tick, <, 60 * 15);
        g_assert_true(stage->tick < 60 ||
                      ab_vec3_distance(before, place_of(stage, "a")) > 0.3 / 60);
        next += ab_vec3_distance(place_of(stage, "a"), POINTS[next]) < 0.25F;
    }
    finish(stage, "a route's end");
    assert_vec3_near(place_of(stage, "a"), POINTS[3], 1e-3);
    test_stage_expect_events(stage, "walk a arrived");
}

static void test_the_status_has_the_route(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    add_box(stage, "table", 0.1, 3, 1.6, 0.8, 0);
    test_stage_send(stage, "route 0 6 4 6");
    test_stage_run(stage, 0.5);
    g_autofree char *walking = test_stage_status(stage);
    g_assert_true(g_regex_match_simple("\"route\":.*\\[-1.06\\d*,2.24\\d*\\],\\[-1.06\\d*,3.7\\d*"
                                       "\\],\\[0.0,6.0\\],\\[4.0,6.0\\]\\]",
                                       walking, 0, 0));
    finish(stage, "the route");
    g_autofree char *standing = test_stage_status(stage);
    g_assert_nonnull(strstr(standing, "\"route\":[]"));
}

static void test_blocked_says_why(void) {
    static const char *const CASES[][2] = {
        {"walk 0 3", "walk a blocked the goal is inside \"south\""},
        {"walk 0 3.8", "walk a blocked there is no way past \"south\""},
        {"route 1 0 0 3.8 2 0", "walk a blocked there is no way past \"south\""},
        {"walk 4 0", "walk a blocked the goal is taken by \"b\""},
    };
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    add_box(stage, "south", 0, 3, 2.2, 0.2, 0);
    add_box(stage, "north", 0, 5, 2.2, 0.2, 0);
    add_box(stage, "east", 1, 4, 0.2, 2.2, 0);
    add_box(stage, "west", -1, 4, 0.2, 2.2, 0);
    add_character(stage, "b", 4, 0, 0);
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        test_stage_send(stage, "%s", CASES[i][0]);
        finish(stage, CASES[i][0]);
        test_stage_expect_events(stage, CASES[i][1]);
        g_assert_cmpfloat(test_stage_pelvis(stage).y, >, 0.86);
    }
    test_stage_send(stage, "walk west");
    test_stage_run(stage, 1);
    test_stage_send(stage, "/object/west/remove");
    finish(stage, "a removed target");
    test_stage_expect_events(stage, "walk a blocked its target has been removed");
}

static void test_someone_stands_in_the_door(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    add_box(stage, "left", 0.5, 0, 0.2, 8, 0);
    add_box(stage, "right", -0.5, 0, 0.2, 8, 0);
    add_box(stage, "back", 0, -1, 1, 0.2, 0);
    add_character(stage, "b", 0, 3, 0);
    test_stage_send(stage, "walk 0 6");
    finish(stage, "a dead end");
    test_stage_expect_events(stage, "walk a blocked it cannot get past \"b\"");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    test_add_adults("/routes/table", test_round_a_table);
    g_test_add_func("/routes/no-obstacle", test_what_is_no_obstacle);
    g_test_add_func("/routes/door", test_through_a_door);
    g_test_add_func("/routes/appears", test_something_appears);
    g_test_add_func("/routes/no-turning-back", test_it_does_not_turn_back);
    g_test_add_func("/routes/tight-starts", test_tight_starts);
    g_test_add_func("/routes/clutter", test_cluttered_rooms);
    g_test_add_func("/routes/pass", test_walkers_pass);
    g_test_add_func("/routes/swap", test_swaps_and_corridors);
    g_test_add_func("/routes/ring", test_a_ring_crosses);
    g_test_add_func("/routes/crowd", test_a_crowd_mingles);
    g_test_add_func("/routes/in-turn", test_a_crowd_sets_out_in_turn);
    g_test_add_func("/routes/up-to", test_walking_up_to_things);
    g_test_add_func("/routes/meeting", test_two_walk_up_to_each_other);
    g_test_add_func("/routes/points", test_a_route_passes_its_points);
    g_test_add_func("/routes/status", test_the_status_has_the_route);
    g_test_add_func("/routes/blocked", test_blocked_says_why);
    g_test_add_func("/routes/stands-in-door", test_someone_stands_in_the_door);
    return g_test_run();
}
