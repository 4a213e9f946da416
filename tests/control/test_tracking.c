/* A face tracker that falls silent, and one that is misspelt. */
#include "support/stage.h"

#define JAW "/avatar/parameters/v2/JawOpen"
#define LID "/avatar/parameters/v2/EyeLidLeft"
#define SMILE "/avatar/parameters/mouthSmileLeft"

/* The lid is sent once, as by a tracker that sends only changes. */
static void stream(TestStage *stage, gboolean with_lid) {
    if (with_lid) {
        test_stage_send(stage, LID " 0");
    }
    for (int tick = 0; tick < 30; tick++) {
        test_stage_send(stage, JAW " %f", 0.5 + tick / 1000.0);
        test_stage_step(stage);
    }
}

static void test_a_silent_stream_lets_go(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    test_stage_send(stage, SMILE " 1");
    test_stage_run(stage, 1);
    stream(stage, TRUE);
    test_stage_run(stage, 2.9);
    g_assert_cmpfloat(test_stage_shape(stage, "eyeBlinkLeft"), >, 0.99);
    g_assert_false(ab_scene_is_quiet(stage->scene));
    test_stage_run(stage, 0.2);
    g_assert_nonnull(strstr(stage->events->str, "source a face lost"));
    g_assert_cmpfloat(test_stage_shape(stage, "eyeBlinkLeft"), >, 0.3);
    test_stage_run(stage, 0.3);
    g_assert_cmpfloat(test_stage_shape(stage, "eyeBlinkLeft"), ==, 0);
    g_assert_cmpfloat(test_stage_shape(stage, "jawOpen"), ==, 0);
    g_assert_cmpfloat(test_stage_shape(stage, "mouthSmileLeft"), >, 0.99);
    g_assert_true(ab_scene_is_quiet(stage->scene));

    test_stage_send(stage, JAW " 1");
    test_stage_run(stage, 5);
    g_assert_cmpfloat(test_stage_shape(stage, "jawOpen"), >, 0.99);
    g_assert_cmpfloat(test_stage_shape(stage, "eyeBlinkLeft"), ==, 0);

    stream(stage, FALSE);
    g_assert_cmpfloat(test_stage_shape(stage, "eyeBlinkLeft"), >, 0.99);
}

static void test_lone_values_stay(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    for (int i = 0; i < 6; i++) {
        test_stage_send(stage, JAW " 1");
        test_stage_run(stage, 0.6);
    }
    test_stage_run(stage, 5);
    g_assert_cmpfloat(test_stage_shape(stage, "jawOpen"), >, 0.99);
    g_assert_null(strstr(stage->events->str, "lost"));
}

static void test_a_timeout_of_0_is_never(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "<face timeout='0'/>");
    stream(stage, TRUE);
    test_stage_run(stage, 5);
    g_assert_cmpfloat(test_stage_shape(stage, "eyeBlinkLeft"), >, 0.99);
}

static void send_flag(TestStage *stage, const char *address) {
    AbOutcome outcome;
    AbCommand command = {address, 1, &(AbArgument){.type = AB_ARGUMENT_BOOLEAN, .number = 1}};
    g_assert_true(ab_scene_command(stage->scene, 0, &command, &outcome, NULL));
}

static void test_a_misspelling_is_named_once(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    g_test_expect_message(G_LOG_DOMAIN, G_LOG_LEVEL_WARNING,
                          "*\"v2/JawOpn\"; did you mean \"v2/JawOpen\"?");
    test_stage_send(stage, "/avatar/parameters/v2/JawOpn 1");
    test_stage_send(stage, "/avatar/parameters/v2/JawOpn 1");
    g_test_assert_expected_messages();
    test_stage_send(stage, "/avatar/parameters/v2/Head/Yaw 1");
    send_flag(stage, "/avatar/parameters/FT/v2/JawXNegative");

    g_autofree char *status = test_stage_status(stage);
    g_assert_nonnull(strstr(status, "\"unknown\":3,\"duplicate\":1,"));
    g_assert_nonnull(strstr(status, "\"unknown_names\":[\"v2/JawOpn\"]"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tracking/silent-stream", test_a_silent_stream_lets_go);
    g_test_add_func("/tracking/lone-values", test_lone_values_stay);
    g_test_add_func("/tracking/no-timeout", test_a_timeout_of_0_is_never);
    g_test_add_func("/tracking/misspelling", test_a_misspelling_is_named_once);
    return g_test_run();
}
