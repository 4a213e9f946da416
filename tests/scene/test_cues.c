/* Cues and marks inside the engine. */
#include "support/data.h"
#include "support/stage.h"

static TestStage *stage_with(const char *cues) {
    g_autofree char *xml = g_strdup_printf("<animblend>%s<character name='a'/></animblend>", cues);
    return test_stage_new(NULL, xml);
}

#define assert_has(stage, line) g_assert_nonnull(strstr((stage)->events->str, line))
#define assert_lacks(stage, line) g_assert_null(strstr((stage)->events->str, line))

static void test_runs_to_the_tick(void) {
    g_autoptr(TestStage) stage = stage_with("<cue name='c'>0 /mark one\n+0.5 /mark two</cue>");
    test_stage_send(stage, "/cue/c 0");
    test_stage_send(stage, "/cue/c 1");
    g_assert_false(ab_scene_is_quiet(stage->scene));
    test_stage_run(stage, 1);
    g_assert_cmpstr(stage->events->str, ==,
                    "cue  c started  @1\nmark   set one @1\nmark   set two @31\n"
                    "cue  c finished  @31\n");
    g_assert_true(ab_scene_is_quiet(stage->scene));
}

static void test_stop_and_start_again(void) {
    g_autoptr(TestStage) stage = stage_with("<cue name='c'>0.5 /mark late</cue>");
    test_stage_send(stage, "/cue/c");
    test_stage_run(stage, 0.25);
    test_stage_send(stage, "/cue/c");
    test_stage_run(stage, 0.4);
    test_stage_send(stage, "/cue/c/stop");
    test_stage_send(stage, "/cue/c/stop");
    test_stage_run(stage, 1);
    g_assert_cmpstr(stage->events->str, ==,
                    "cue  c started  @1\ncue  c interrupted  @16\ncue  c started  @16\n"
                    "cue  c interrupted  @40\n");
    g_autoptr(GError) error = NULL;
    g_assert_false(test_stage_try(stage, "/cue/d/stop", &error));
    assert_error_says(error, "unknown cue");
}

static void test_waits_for_a_walk_or_fails_with_it(void) {
    g_autoptr(TestStage) stage =
        stage_with("<cue name='go'>0 /character/a/walk 0 2\nafter walk arrived /mark there</cue>");
    test_stage_send(stage, "/cue/go");
    test_stage_run(stage, 0.5);
    test_stage_send(stage, "walk 1 0");
    test_stage_run(stage, 0.1);
    assert_has(stage, "cue  go failed");
    test_stage_run(stage, 6);
    assert_has(stage, "arrived");
    assert_lacks(stage, "there");
    test_stage_send(stage, "/cue/go");
    test_stage_run(stage, 8);
    assert_has(stage, "set there");
    assert_has(stage, "cue  go finished");
}

static void test_does_not_hang(void) {
    g_autoptr(TestStage) stage = stage_with("<cue name='idle'>after walk arrived /mark x</cue>"
                                            "<cue name='bad'>0 /character/b/stop\n0 /mark x</cue>"
                                            "<cue name='self'>0 /cue/self</cue>");
    test_stage_send(stage, "/cue/idle");
    test_stage_send(stage, "/cue/bad");
    test_stage_run(stage, 2.1);
    assert_has(stage, "can no longer happen: nothing is under way @121");
    assert_has(stage, "/character/b/stop: unknown character");
    assert_lacks(stage, "set x");
    test_stage_send(stage, "/cue/self");
    test_stage_run(stage, 0.1);
    g_assert_true(ab_scene_has_work(stage->scene));
    test_stage_send(stage, "/cue/self/stop");
    g_assert_false(ab_scene_has_work(stage->scene));
}

static void test_one_waits_for_another(void) {
    g_autoptr(TestStage) stage =
        stage_with("<cue name='outer'>0 /cue/inner\nafter cue finished inner /mark done</cue>"
                   "<cue name='inner'>after mark set go /mark inside</cue>");
    test_stage_send(stage, "/cue/outer");
    test_stage_run(stage, 3);
    test_stage_send(stage, "/mark go");
    test_stage_run(stage, 0.1);
    assert_has(stage, "cue  outer finished");
}

static void test_refused_configurations(void) {
    static const char *const CASES[][2] = {
        {"\n<cue name='c'>\n0 /mrak a</cue>", ":3: /mrak: unknown address"},
        {"<cue name='c'/><cue name='c'/>", "a second cue with the name"},
        {"<cue name='c' key='1'/><cue name='d' key='1'/>", "a second cue with the key"},
        {"<cue name='c' file='a.txt'>0 /mark a</cue>", "not both"},
        {"<cue name='c' file='missing.txt'/>", "missing.txt"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *xml = g_strdup_printf("<animblend>%s</animblend>", CASES[i][0]);
        g_autoptr(GError) error = NULL;
        g_assert_null(test_blueprint_new(NULL, xml, &error));
        assert_error_says(error, CASES[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cues/runs-to-the-tick", test_runs_to_the_tick);
    g_test_add_func("/cues/stop-and-start-again", test_stop_and_start_again);
    g_test_add_func("/cues/walk", test_waits_for_a_walk_or_fails_with_it);
    g_test_add_func("/cues/does-not-hang", test_does_not_hang);
    g_test_add_func("/cues/one-waits-for-another", test_one_waits_for_another);
    g_test_add_func("/cues/refused-configurations", test_refused_configurations);
    return g_test_run();
}
