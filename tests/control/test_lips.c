/* The voice's mouth on the mannequin, whose jaw opens by 0.45 for the viseme aa. */
#include "animblend/control/voice.h"
#include "support/data.h"
#include "support/humanoid.h"
#include "support/stage.h"

#define RATE 16000
#define OPEN 0.45
#define TICK (1 / 60.)

#define assert_shape(stage, name, weight)                                                          \
    g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, name), weight, 0.005)

/* Speaks a second of each viseme, and steps to the tick in which it starts to sound. */
static void speak(TestStage *stage, const AbViseme *visemes, gsize count) {
    AbMouth *mouths = g_new0(AbMouth, count * AB_MOUTH_RATE + 1);
    for (gsize i = 0; i < count * AB_MOUTH_RATE; i++) {
        mouths[i].visemes[visemes[i / AB_MOUTH_RATE]] = mouths[i].speaking = 1;
    }
    gsize size = count * RATE * sizeof(gint16);
    g_autoptr(GBytes) samples = g_bytes_new_take(g_malloc0(size), size);
    g_autoptr(GBytes) row = g_bytes_new_take(mouths, (count * AB_MOUTH_RATE + 1) * sizeof *mouths);
    const AbSpeechNotice notices[] = {
        {.kind = AB_SPEECH_ASKED, .serial = 1, .id = "line"},
        {.kind = AB_SPEECH_ACCEPTED, .serial = 1},
        {AB_SPEECH_PIECE, 1, NULL, NULL, RATE, 1, samples, row, NULL, TRUE},
    };
    AbVoice *voice =
        ab_scene_controller(stage->scene, test_stage_view(stage), &AB_VOICE_CONTROLLER);
    for (gsize i = 0; i < G_N_ELEMENTS(notices); i++) {
        g_assert_true(ab_voice_notify(voice, ab_tick_time_us(stage->tick, 60), &notices[i], NULL));
    }
    for (AbMouth mouth; !ab_voice_mouth(test_stage_view(stage), &mouth);) {
        g_assert_cmpint(stage->tick, <, 600);
        test_stage_step(stage);
    }
}

#define SPEAK(stage, ...)                                                                          \
    speak(stage, (const AbViseme[]){__VA_ARGS__},                                                  \
          sizeof(const AbViseme[]){__VA_ARGS__} / sizeof(AbViseme))

static void test_lips_need_no_layer_and_keep_time(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "<layer name='only' motion='idle'/>");
    SPEAK(stage, AB_VISEME_AA, AB_VISEME_U);
    g_assert_cmpfloat(test_stage_shape(stage, "jawOpen"), <, OPEN / 2);
    test_stage_run(stage, 1 - 2 * TICK);
    assert_shape(stage, "jawOpen", OPEN);
    test_stage_run(stage, 3 * TICK);
    assert_shape(stage, "mouthPucker", 0.8);
    test_stage_run(stage, 2);
    g_assert_cmpfloat(test_stage_shape(stage, "mouthPucker"), ==, 0);
    g_assert_true(ab_scene_is_quiet(stage->scene));
}

static void assert_closes_smoothly(TestStage *stage) {
    for (int tick = 0; tick < 7; tick++) {
        float before = test_stage_shape(stage, "jawOpen");
        test_stage_step(stage);
        g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "jawOpen"), before, OPEN / 3);
    }
    g_assert_cmpfloat(test_stage_shape(stage, "jawOpen"), ==, 0);
}

static void test_pause_and_stop_close_the_mouth(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    SPEAK(stage, AB_VISEME_AA, AB_VISEME_AA);
    test_stage_run(stage, 0.3);
    test_stage_send(stage, "pause");
    assert_closes_smoothly(stage);
    test_stage_send(stage, "resume");
    test_stage_run(stage, 0.4);
    assert_shape(stage, "jawOpen", OPEN);
    test_stage_send(stage, "stop");
    assert_closes_smoothly(stage);
}

static void test_a_fade_of_0_cuts(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    SPEAK(stage, AB_VISEME_AA);
    test_stage_run(stage, 0.3);
    test_stage_send(stage, "reset 0");
    test_stage_step(stage);
    g_assert_cmpfloat(test_stage_shape(stage, "jawOpen"), ==, 0);
}

static void test_a_tracker_and_a_held_shape_win(void) {
    static const char *const TAKERS[] = {"/avatar/parameters/v2/JawOpen 0.1", "shape/jawOpen 0.1"};
    for (gsize i = 0; i < G_N_ELEMENTS(TAKERS); i++) {
        g_autoptr(TestStage) stage = test_stage_new(NULL, "");
        SPEAK(stage, AB_VISEME_AA, AB_VISEME_AA);
        test_stage_run(stage, 0.3);
        test_stage_send(stage, "%s", TAKERS[i]);
        test_stage_step(stage);
        g_assert_cmpfloat_with_epsilon(test_stage_shape(stage, "jawOpen"), OPEN, 0.05);
        test_stage_run(stage, 1);
        assert_shape(stage, "jawOpen", 0.1);
        assert_shape(stage, "mouthLowerDownLeft", 0.3);
    }
}

static void test_a_layers_expression_gives_way_and_returns(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='mood' motion='smile'/>");
    SPEAK(stage, AB_VISEME_PP);
    test_stage_run(stage, 0.5);
    assert_shape(stage, "jawOpen", 0);
    assert_shape(stage, "blush", 0.5);
    test_stage_run(stage, 1.5);
    assert_shape(stage, "jawOpen", 1);
}

static void test_a_jaw_bone_speaks(void) {
    static const char RIG[] = "HIERARCHY\nROOT Hips {OFFSET 0 1 0 CHANNELS 0\n"
                              "JOINT Head {OFFSET 0 0.6 0 CHANNELS 0\n"
                              "JOINT Jaw {OFFSET 0 0 0.02 CHANNELS 1 Xrotation\n"
                              "End Site {OFFSET 0 0 0.1}}}}\nMOTION\nFrames: 1\nFrame Time: 1\n0\n";
    g_autofree char *path = test_write_file("jaw.bvh", RIG, -1);
    g_autoptr(TestStage) stage =
        test_stage_new(path, "<humanoid><bone role='jaw' joint='Jaw'/></humanoid>"
                             "<layer name='empty'/>");
    SPEAK(stage, AB_VISEME_AA, AB_VISEME_PP);
    test_stage_run(stage, 0.5);
    g_assert_cmpfloat_with_epsilon(ab_quat_log(test_stage_local(stage, AB_ROLE_JAW).r).x,
                                   6.6 * AB_DEGREE, 0.1 * AB_DEGREE);
    test_stage_run(stage, 1);
    assert_quat_near(test_stage_local(stage, AB_ROLE_JAW).r, AB_QUAT_IDENTITY, 0.01);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lips/no-layer", test_lips_need_no_layer_and_keep_time);
    g_test_add_func("/lips/closing", test_pause_and_stop_close_the_mouth);
    g_test_add_func("/lips/cut", test_a_fade_of_0_cuts);
    g_test_add_func("/lips/above", test_a_tracker_and_a_held_shape_win);
    g_test_add_func("/lips/below", test_a_layers_expression_gives_way_and_returns);
    g_test_add_func("/lips/bone", test_a_jaw_bone_speaks);
    return g_test_run();
}
