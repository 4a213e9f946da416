/* A step that lets poses go shows exactly what one that keeps them does. */
#include "support/stage.h"

/* The roll passes half a turn from the sway, so the mixer watches for flips. */
static const char LAYERS[] = "<layer name='base' motion='sway'/>"
                             "<layer name='top' motion='roll' weight='0.5'/>";

typedef struct {
    TestStage *keeping, *recalling;
} Pair;

static void assert_as_kept(int index, const AbCharacterView *view, gpointer keeping) {
    const AbCharacterView *kept = ab_scene_character(((TestStage *)keeping)->scene, index);
    gsize size = view->layout->size * sizeof(float);
    g_assert_cmpmem(view->pose, size, kept->pose, size);
}

static void send_to_both(Pair pair, const char *command) {
    test_stage_send(pair.keeping, "%s", command);
    test_stage_send(pair.recalling, "%s", command);
}

static void assert_recalled(Pair pair) {
    ab_scene_recall_pose(test_stage_view(pair.recalling));
    assert_as_kept(0, test_stage_view(pair.recalling), pair.keeping);
}

static void step_both(Pair pair) {
    test_stage_step(pair.keeping);
    ab_scene_step_then(pair.recalling->scene, ++pair.recalling->tick, assert_as_kept, pair.keeping);
}

static void test_through_fades_and_flips(void) {
    g_autoptr(TestStage) keeping = test_stage_new("gym", LAYERS);
    g_autoptr(TestStage) recalling = test_stage_new("gym", LAYERS);
    Pair pair = {keeping, recalling};
    for (int tick = 1; tick <= 600; tick++) {
        step_both(pair);
        g_assert_null(test_stage_view(recalling)->pose);
        if (tick % 100 == 0) {
            send_to_both(pair, tick % 200 ? "layer/base/loop jog" : "layer/base/loop sway");
        }
        assert_recalled(pair);
    }
}

static void test_for_whoever_looks(void) {
    g_autoptr(TestStage) keeping = test_stage_new("gym", LAYERS);
    g_autoptr(TestStage) recalling = test_stage_new("gym", LAYERS);
    Pair pair = {keeping, recalling};
    send_to_both(pair, "/spawn b a");
    send_to_both(pair, "/character/b/place 0 0 -1 0");
    for (int tick = 1; tick <= 300; tick++) {
        step_both(pair);
        g_assert_null(test_stage_view(recalling)->pose);
        if (tick == 30 || tick == 200) {
            send_to_both(pair, tick == 30 ? "/character/b/look a" : "/character/b/look");
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/recall/fades-and-flips", test_through_fades_and_flips);
    g_test_add_func("/recall/look", test_for_whoever_looks);
    return g_test_run();
}
