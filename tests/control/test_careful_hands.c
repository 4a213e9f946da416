/* Hands stay out of the body and the furniture, and rest where they should. */
#include "support/arms.h"
#include "support/data.h"
#include "support/depth.h"
#include "support/humanoid.h"

#define ARMS (AB_PART_BIT(AB_PART_LEFT_ARM) | AB_PART_BIT(AB_PART_RIGHT_ARM))
#define SEATED                                                                                     \
    "<animblend>" TEST_CHAIR "%s<character name='a' seat='chair'>%s</character></animblend>"

static void play_demo(TestStage *stage) {
    g_autofree char *demo = test_source_path("config/demo/push-demo.abrec");
    test_stage_play(stage, demo);
}

/* Over some seconds; in a box if one is named, and else in the body. */
static float deepest(TestStage *stage, TestSkin *skin, int seconds, const char *box) {
    float depth = -INFINITY;
    for (int i = 0; i < seconds * 5; i++) {
        test_stage_run(stage, 0.2);
        const AbCharacterView *character = test_stage_view(stage);
        float now = box ? test_depth_in_box(skin, character,
                                            ab_world_find_object(ab_scene_world(stage->scene), box))
                        : test_depth_in_body(skin, character);
        depth = MAX(depth, now);
    }
    return depth;
}

static void check_recording(AbBlueprint *blueprint, TestSkin *skin, const char *path, int seconds) {
    for (int sits = 0; sits < 2; sits++) {
        g_autoptr(TestStage) stage = test_stage_of(blueprint);
        test_stage_play(stage, path);
        if (sits) {
            test_stage_send(stage, "sit chair");
        }
        float depth = deepest(stage, skin, seconds, NULL);
        g_test_message("%s, %s: %.1f cm", path, sits ? "seated" : "standing", depth);
        g_assert_cmpfloat(depth, <=, 1);
    }
}

static void test_talk(gconstpointer adult) {
    static const struct {
        const char *name;
        int seconds;
    } RECORDINGS[] = {{"pull-seeyou", 12},      {"push-append", 17},
                      {"push-bml", 13},         {"push-emotions", 16},
                      {"push-long-speech", 42}, {"push-idle-then-welcome", 18},
                      {"push-replace", 14},     {"push-gaze-head-torso", 18}};
    g_autoptr(AbBlueprint) blueprint = test_adult_blueprint(adult);
    g_autoptr(TestStage) stage = blueprint ? test_stage_of(blueprint) : NULL;
    g_autoptr(TestSkin) skin = stage ? test_skin_new(test_stage_view(stage)) : NULL;
    if (!skin) {
        g_assert_true(!stage || g_str_equal(adult, "strays"));
        return;
    }
    g_autofree char *demo = test_source_path("config/demo/push-demo.abrec");
    check_recording(blueprint, skin, demo, 15);
    for (guint i = 0; i < G_N_ELEMENTS(RECORDINGS); i++) {
        g_autofree char *name = g_strdup_printf("recordings/%s.abrec", RECORDINGS[i].name);
        g_autofree char *path = test_data_path(name);
        if (path) {
            check_recording(blueprint, skin, path, RECORDINGS[i].seconds);
        }
    }
    test_stage_sit(stage);
    float resting = test_depth_in_body(skin, test_stage_view(stage));
    g_assert_cmpfloat(resting, >, -3);
}

static TestStage *seated_new(const char *objects, const char *inside) {
    g_autofree char *xml = g_strdup_printf(SEATED, objects, inside);
    return test_stage_new(NULL, xml);
}

static void test_without_care_they_sink_in(void) {
    g_autoptr(TestStage) stage = seated_new("", TEST_PLAIN_HANDS);
    g_autoptr(TestSkin) skin = test_skin_new(test_stage_view(stage));
    play_demo(stage);
    g_assert_cmpfloat(deepest(stage, skin, 8, NULL), >, 3);
    g_assert_cmpfloat(deepest(stage, skin, 7, "chair"), >, 1);
}

static void test_seat(void) {
    g_autoptr(TestStage) stage = seated_new("", "");
    g_autoptr(TestSkin) skin = test_skin_new(test_stage_view(stage));
    g_assert_cmpfloat_with_epsilon(test_depth_in_body(skin, test_stage_view(stage)), 0, 1);
    play_demo(stage);
    g_assert_cmpfloat(deepest(stage, skin, 15, "chair"), <, 0);
}

/* Without a mesh, an ordinary adult's thigh stands in. */
static void test_skeleton_alone(void) {
    g_autoptr(AbBlueprint) blueprint = test_adult_blueprint("strays");
    g_autoptr(TestStage) stage = test_stage_of(blueprint);
    play_demo(stage);
    test_stage_sit(stage);
    for (int tick = 0; tick < 9 * 60; tick++) {
        test_stage_step(stage);
        AbVec3 hip = test_stage_world(stage, AB_ROLE_LEFT_UPPER_LEG);
        g_assert_cmpfloat(test_palm(test_stage_view(stage), AB_SIDE_LEFT).y, >, hip.y + 0.03);
    }
}

static void test_table(gconstpointer box) {
    g_autofree char *table = g_strdup_printf(
        "<object id='table' z='0.1' width='1.4' depth='0.8' solid='on' %s/>", (const char *)box);
    g_autoptr(TestStage) stage = seated_new(table, "");
    g_autoptr(TestSkin) skin = test_skin_new(test_stage_view(stage));
    play_demo(stage);
    g_assert_cmpfloat(deepest(stage, skin, 15, "table"), <, 0.5);
    g_assert_cmpfloat(deepest(stage, skin, 1, "table"), >, -1);
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        g_assert_cmpfloat_with_epsilon(test_palm(test_stage_view(stage), side).y, 0.78, 0.02);
    }
}

static void test_standing_at_a_solid(gconstpointer box) {
    for (int solid = 0; solid < 2; solid++) {
        g_autoptr(TestStage) stage = test_stage_new(NULL, "");
        g_autoptr(TestSkin) skin = test_skin_new(test_stage_view(stage));
        test_stage_send(stage, "/object/box %s", (const char *)box);
        test_stage_send(stage, "/object/box/solid %d", solid);
        play_demo(stage);
        g_assert_cmpint(deepest(stage, skin, 15, "box") < 1, ==, solid);
    }
}

static void test_reach_into_the_body(void) {
    static const char *const PLACES[] = {"0 1.15 0", "0.09 0.75 0", "0.2 1.3 -0.3", "-0.1 0.9 0"};
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    g_autoptr(TestSkin) skin = test_skin_new(test_stage_view(stage));
    for (guint i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        g_string_truncate(stage->events, 0);
        test_stage_send(stage, "reach/right %s", PLACES[i]);
        g_assert_cmpfloat(deepest(stage, skin, 3, NULL), <, 1);
        g_assert_nonnull(g_strrstr(stage->events->str, "unreachable"));
    }
    test_stage_send(stage, "reach/right a.chest");
    g_assert_cmpfloat_with_epsilon(deepest(stage, skin, 3, NULL), 0, 1);
    g_assert_nonnull(g_strrstr(stage->events->str, "arrived a.chest"));
}

static void test_clear_pose_is_not_changed(void) {
    g_autoptr(TestStage) careful = test_stage_new(NULL, "<greta/><hands clips='on'/>");
    g_autoptr(TestStage) plain = test_stage_new(NULL, TEST_PLAIN_HANDS);
    test_stage_send(careful, "layer/action/play wave");
    test_stage_send(plain, "layer/action/play wave");
    test_stage_run(careful, 1.2);
    test_stage_run(plain, 1.2);
    for (int tick = 0; tick < 40; tick++) {
        test_stage_step(careful);
        test_stage_step(plain);
        g_assert_cmpfloat(test_stage_difference(careful, plain, AB_PARTS_ALL), <, 0.01);
    }
}

/* The clip "sway" swings an arm through the wall. */
static void test_clips_only_on_request(void) {
    g_autoptr(TestStage) plain =
        test_stage_new("gym", "<layer name='l' motion='sway'/>" TEST_PLAIN_HANDS);
    g_autoptr(TestStage) usual = test_stage_new("gym", "<layer name='l' motion='sway'/><greta/>");
    g_autoptr(TestStage) careful =
        test_stage_new("gym", "<layer name='l' motion='sway'/><hands clips='on'/>");
    TestStage *stages[] = {plain, usual, careful};
    float changed = 0;
    for (guint i = 0; i < G_N_ELEMENTS(stages); i++) {
        test_stage_send(stages[i], "/object/wall 0.9 1 0 0 0 0 1 0.5 2 2");
        test_stage_send(stages[i], "/object/wall/solid 1");
    }
    for (int tick = 0; tick < 120; tick++) {
        for (guint i = 0; i < G_N_ELEMENTS(stages); i++) {
            test_stage_step(stages[i]);
        }
        g_assert_cmpfloat(test_stage_difference(usual, plain, AB_PARTS_ALL), <, 1e-4);
        changed = MAX(changed, test_stage_difference(careful, plain, ARMS));
    }
    g_assert_cmpfloat(changed, >, 10);
}

static void test_any_rate(gconstpointer rate) {
    g_autofree char *xml = g_strdup_printf("<animblend rate='%s'>" TEST_CHAIR
                                           "<character name='a' seat='chair'/></animblend>",
                                           (const char *)rate);
    g_autoptr(TestStage) stage = test_stage_new(NULL, xml);
    g_autoptr(TestSkin) skin = test_skin_new(test_stage_view(stage));
    play_demo(stage);
    g_assert_cmpfloat(deepest(stage, skin, 15, NULL), <=, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    test_add_for_adults("/careful/talk", test_talk);
    g_test_add_func("/careful/off", test_without_care_they_sink_in);
    g_test_add_func("/careful/seat", test_seat);
    g_test_add_func("/careful/skeleton-alone", test_skeleton_alone);
    g_test_add_data_func("/careful/table/board", "y='0.73' height='0.04'", test_table);
    g_test_add_data_func("/careful/table/block", "y='0.375' height='0.75'", test_table);
    g_test_add_data_func("/careful/counter", "0 0.55 0.6 0 0 0 1 1.4 1.1 0.7",
                         test_standing_at_a_solid);
    g_test_add_data_func("/careful/wall", "0 1 0.8 0 0 0 1 2 2 0.8", test_standing_at_a_solid);
    g_test_add_func("/careful/reach-into-the-body", test_reach_into_the_body);
    g_test_add_func("/careful/clear-pose", test_clear_pose_is_not_changed);
    g_test_add_func("/careful/clips", test_clips_only_on_request);
    g_test_add_data_func("/careful/rate/20", "20", test_any_rate);
    g_test_add_data_func("/careful/rate/240", "240", test_any_rate);
    return g_test_run();
}
