/* Markers, and children of trees that run backwards or ahead. */
#include "support/machines.h"

#define MARKED                                                                                     \
    "<clips file='gym' clip='ramp' name='marked'><marker name='first' at='0'/>"                    \
    "<marker name='middle' at='0.7'/><marker name='last' at='1'/></clips>"

static TestStage *play(const char *command, double seconds) {
    TestStage *stage = test_stage_new("gym", MARKED "<layer name='l'/>");
    test_stage_send(stage, "layer/l/%s", command);
    test_stage_run(stage, seconds);
    return stage;
}

static void test_once(void) {
    g_autoptr(TestStage) stage = play("hold marked", 3);
    assert_events(stage, "marker", "first@2 middle@43 last@61");
}

static void test_each_cycle(void) {
    g_autoptr(TestStage) stage = play("loop marked", 1.9);
    assert_events(stage, "marker", "first@2 middle@43 first@61 last@61 middle@103");
}

static void test_backwards(void) {
    g_autoptr(TestStage) stage = play("speed -2", 0);
    test_stage_send(stage, "layer/l/play marked");
    test_stage_run(stage, 2);
    assert_events(stage, "marker", "last@2 middle@10 first@31");
}

static void test_seek_passes_none(void) {
    g_autoptr(TestStage) stage = play("play marked", 0.5);
    test_stage_send(stage, "layer/l/seek 0.9");
    test_stage_run(stage, 1);
    assert_events(stage, "marker", "first@2 last@37");
}

static void test_heaviest_of_a_tree(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        "gym", MARKED "<clips file='gym' clip='sway' name='other'><marker name='other' at='0.5'/>"
                      "</clips><parameter name='p' value='0.6'/><blend1d name='t' parameter='p'>"
                      "<child motion='marked' at='0'/><child motion='other' at='1'/></blend1d>"
                      "<layer name='l' motion='t'/>");
    test_stage_run(stage, 1.9);
    assert_events(stage, "marker", "other@30 other@90");
}

static void test_shifted_children(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        "gym", "<blend1d name='t' parameter='p'><child motion='ramp' at='0' reverse='on'/>"
               "<child motion='ramp' at='1' offset='0.5'/><child empty='on' at='2'/></blend1d>"
               "<layer name='l' motion='t'/>");
    test_stage_run(stage, 0.25);
    assert_head(stage, 0.75);
    test_stage_send(stage, "param/p 1 0");
    test_stage_run(stage, 0.1);
    assert_head(stage, 0.85);
    test_stage_send(stage, "param/p 2 0");
    test_stage_step(stage);
    assert_head(stage, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/markers/once", test_once);
    g_test_add_func("/markers/each-cycle", test_each_cycle);
    g_test_add_func("/markers/backwards", test_backwards);
    g_test_add_func("/markers/seek", test_seek_passes_none);
    g_test_add_func("/markers/tree", test_heaviest_of_a_tree);
    g_test_add_func("/markers/shifted-children", test_shifted_children);
    return g_test_run();
}
