/* GRETA's recorded frames among the other layers. */
#include "support/data.h"
#include "support/humanoid.h"
#include "support/stage.h"

#define ARMS (AB_PART_BIT(AB_PART_LEFT_ARM) | AB_PART_BIT(AB_PART_RIGHT_ARM))

static TestStage *talking(const char *avatar, const char *xml) {
    g_autofree char *demo = test_source_path("config/demo/push-demo.abrec");
    g_autofree char *inside = g_strconcat(xml, TEST_PLAIN_HANDS, NULL);
    TestStage *stage = test_stage_new(avatar, inside);
    test_stage_play(stage, demo);
    return stage;
}

static void assert_walks_while_it_talks(const char *avatar) {
    static const AbRole LEGS[] = {AB_ROLE_HIPS, AB_ROLE_LEFT_UPPER_LEG, AB_ROLE_LEFT_FOOT,
                                  AB_ROLE_RIGHT_LOWER_LEG, AB_ROLE_RIGHT_FOOT};
    g_autoptr(TestStage) both = talking(avatar, "");
    g_autoptr(TestStage) walk = test_stage_new(avatar, "");
    g_autoptr(TestStage) greta = talking(avatar, "<layer name='g' source='greta'/>");
    test_stage_send(both, "param/speed 1.3");
    test_stage_send(walk, "param/speed 1.3");
    float widest = 0;
    for (int tick = 1; tick < 13 * 60; tick++) {
        test_stage_step(both);
        test_stage_step(walk);
        test_stage_step(greta);
        for (guint i = 0; i < G_N_ELEMENTS(LEGS); i++) {
            assert_quat_near(test_stage_model(both, LEGS[i]).r, test_stage_model(walk, LEGS[i]).r,
                             0.01);
            assert_vec3_near(test_stage_model(both, LEGS[i]).t, test_stage_model(walk, LEGS[i]).t,
                             1e-4);
        }
        for (AbRole role = AB_ROLE_LEFT_UPPER_ARM; tick > 150 && role <= AB_ROLE_LEFT_HAND;
             role++) {
            assert_quat_near(test_stage_local(both, role).r, test_stage_local(greta, role).r, 0.01);
        }
        float apart = test_stage_difference(both, walk, ARMS);
        widest = MAX(widest, apart);
    }
    g_assert_cmpfloat(widest, >, 60);
    test_stage_run(both, 3);
    test_stage_run(walk, 3);
    g_assert_cmpfloat(test_stage_difference(both, walk, AB_PARTS_BODY), <, 0.01);
}

static void test_walks_while_it_talks(void) {
    assert_walks_while_it_talks(NULL);
    assert_walks_while_it_talks("strays");
}

static void test_real_avatar_walks_while_it_talks(gconstpointer name) {
    g_autofree char *path = test_data_path(name);
    if (path) {
        assert_walks_while_it_talks(path);
    }
}

static void test_part_returns_to_the_present_pose(void) {
    g_autoptr(TestStage) stage = talking(NULL, "");
    g_autoptr(TestStage) kept = talking(NULL, "");
    test_stage_run(stage, 3);
    test_stage_send(stage, "layer/greta/part/RightArm 0");
    test_stage_run(stage, 2);
    test_stage_run(kept, 5);
    g_assert_cmpfloat(test_stage_difference(stage, kept, ARMS), >, 20);
    g_assert_cmpfloat(test_stage_view(stage)->greta_weights[AB_PART_RIGHT_ARM], ==, 0);
    g_assert_cmpfloat(test_stage_view(stage)->greta_weights[AB_PART_LEFT_ARM], ==, 1);
    test_stage_send(stage, "layer/greta/part/RightArm 1");
    test_stage_run(stage, 0.35);
    test_stage_run(kept, 0.35);
    g_assert_cmpfloat(test_stage_difference(stage, kept, AB_PARTS_ALL), <, 0.01);
    g_assert_cmpfloat(test_stage_view(stage)->greta_weights[AB_PART_RIGHT_ARM], ==, 1);
}

static void test_examples_load(void) {
    g_autofree char *folder = test_source_path("config/examples");
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    int loaded = 0;
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = NULL;
        if (!g_str_has_suffix(name, ".xml") || !g_file_get_contents(path, &text, NULL, NULL) ||
            !strstr(text, "<animblend")) {
            continue;
        }
        g_autoptr(GError) error = NULL;
        AbConfig *config = ab_config_load(&(AbConfigSources){.config = path}, &error);
        g_assert_no_error(error);
        g_autoptr(AbBlueprint) blueprint = ab_blueprint_new(config, NULL, &error);
        g_assert_no_error(error);
        g_assert_cmpuint(ab_blueprint_warnings(blueprint)->len, ==, 0);
        loaded++;
    }
    g_assert_cmpint(loaded, >=, 3);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/talking/walks", test_walks_while_it_talks);
    g_test_add_data_func("/talking/walks/rpm", "assets/rigs/rpm-brunette-t.glb",
                         test_real_avatar_walks_while_it_talks);
    g_test_add_data_func("/talking/walks/rocketbox", "assets/fbx/rocketbox-Female_Adult_01.fbx",
                         test_real_avatar_walks_while_it_talks);
    g_test_add_func("/talking/part-returns", test_part_returns_to_the_present_pose);
    g_test_add_func("/talking/examples", test_examples_load);
    return g_test_run();
}
