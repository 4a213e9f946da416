/* What GRETA's layer takes of the face and of the hips, and what it gives back. */
#include "support/greta_stage.h"

#define ALWAYS "<layer name='greta' source='greta' when='always'/>"

enum {
    EYELID_FAP = 19,
    RISE_BAP = 181,
};

static double share(Stage *stage, AbPart part, double time) {
    stage_run(stage, time);
    return stage->character->greta_weights[part];
}

static void test_face_is_given_back(void) {
    for (int always = 0; always < 2; always++) {
        g_autoptr(Stage) stage = stage_new("", always ? ALWAYS : NULL);
        stage_notify(stage, AB_NOTICE_STREAM_OPENED);
        stage_perform(stage, (StageRequest){"a", .start = 1, .speech = 1});
        stage_express(stage, "a_0", 1.2, 0.5, STAGE_BROW_FAP, 200);
        g_assert_cmpfloat(share(stage, AB_PART_EYES, 2), ==, 1);
        g_assert_cmpfloat(share(stage, AB_PART_EYES, 3), ==, always);
        g_assert_cmpfloat(share(stage, AB_PART_BROWS, 3), ==, always);
        stage_notify(stage, AB_NOTICE_STREAM_CLOSED);
        g_assert_cmpfloat(share(stage, AB_PART_EYES, 4), ==, 0);
    }
}

static void test_blink_takes_only_the_eyes(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_express(stage, "AU Interpolation_1", 1, 0.4, EYELID_FAP, 1024);
    stage_express(stage, "AU Interpolation_1", 1, 0.48, STAGE_BROW_FAP, 0);
    stage_express(stage, "AU Interpolation_1", 1.4, 0.08, EYELID_FAP, 0);
    g_assert_cmpfloat(share(stage, AB_PART_EYES, 1.4), ==, 1);
    g_assert_cmpfloat(share(stage, AB_PART_BROWS, 1.4), ==, 0);
    g_assert_cmpfloat(share(stage, AB_PART_EYES, 2.2), ==, 0);
}

static void test_held_expression_stays(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_notify(stage, AB_NOTICE_STREAM_OPENED);
    stage_ask(stage, "frown", AB_COMPOSITION_BLEND, AB_CONTENT_FACE);
    stage_express(stage, "frown_1", 0.4, 0.4, STAGE_BROW_FAP, 200);
    stage_perform(stage, (StageRequest){"a", .start = 2, .speech = 1});
    g_assert_cmpfloat(share(stage, AB_PART_EYES, 5), ==, 0);
    g_assert_cmpfloat(stage_face(stage, AB_PART_BROWS, 5), >, 0.1);
    stage_notify(stage, AB_NOTICE_STREAM_CLOSED);
    g_assert_cmpfloat(share(stage, AB_PART_BROWS, 6), ==, 0);
}

static void test_hips_move_between_frames(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    for (int i = 0; i < 50; i++) {
        double due = 1 + i * STAGE_FRAME;
        AbBaps *baps = &stage_script(stage, due, AB_GRETA_BAP, "a_1", due, 1)->frames[0].baps;
        baps->mask[RISE_BAP] = TRUE;
        baps->values[RISE_BAP] = i * 10;
    }
    stage_run(stage, 3);
    int hips = stage->character->layout->rig->role_joints[AB_ROLE_HIPS];
    double rise =
        stage_pose(stage, 2.8)->joints[hips].t.y - stage_pose(stage, 1.8)->joints[hips].t.y;
    g_assert_cmpfloat(rise, >, 0.01);
    for (int tick = 108; tick < 168; tick++) {
        double step = stage_pose(stage, (tick + 1) * STAGE_TICK)->joints[hips].t.y -
                      stage_pose(stage, tick * STAGE_TICK)->joints[hips].t.y;
        g_assert_cmpfloat_with_epsilon(step * STAGE_RATE, rise, rise / 100);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sharing/face-is-given-back", test_face_is_given_back);
    g_test_add_func("/sharing/blink-takes-only-the-eyes", test_blink_takes_only_the_eyes);
    g_test_add_func("/sharing/held-expression-stays", test_held_expression_stays);
    g_test_add_func("/sharing/hips-move-between-frames", test_hips_move_between_frames);
    return g_test_run();
}
