/* Each request's way from the queue to its one ending. */
#include <string.h>

#include "animblend/base/limits.h"
#include "support/data.h"
#include "support/greta_stage.h"

#define BLEND AB_COMPOSITION_BLEND
#define SPEECH AB_CONTENT_SPEECH
#define MOTION AB_CONTENT_MOTION

static Stage *connected_stage(const char *attributes) {
    Stage *stage = stage_new(attributes, NULL);
    stage_notify(stage, AB_NOTICE_STREAM_OPENED);
    stage_run(stage, 0.9);
    g_string_truncate(stage->story, 0);
    return stage;
}

static void test_whole_life(void) {
    g_autoptr(Stage) stage = connected_stage("");
    stage_ask(stage, "a", BLEND, MOTION);
    stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 1, .angle = 1});
    stage_express(stage, "AU Interpolation_7", 2, 1, 19, 500);
    stage_run(stage, 2);
    g_assert_cmpstr(stage->orders->str, ==, "play:a ");
    g_assert_false(AB_GRETA_CONTROLLER.is_quiet(stage->driver));
    stage_run(stage, 4);
    g_assert_cmpstr(stage->story->str, ==, "a:accepted a:started a:finished ");
    g_assert_cmpstr(stage->orders->str, ==, "play:a forget:a ");
    double started = stage_when(stage, "a:started");
    g_assert_true(stage_elbow_rests(stage, started - STAGE_TICK));
    g_assert_false(stage_elbow_rests(stage, started + STAGE_TICK));
    g_assert_cmpfloat_with_epsilon(stage_when(stage, "a:finished") - started, 0.96 + 0.2, 0.02);
}

static void test_waiting_for_greta(void) {
    g_autoptr(Stage) stage = connected_stage("wait-timeout='2'");
    stage_submit(stage, "a", BLEND, SPEECH);
    stage_run(stage, 2);
    stage_submit(stage, "b", BLEND, SPEECH);
    stage_submit(stage, "c", BLEND, SPEECH);
    stage_run(stage, 3.5);
    g_assert_cmpstr(stage->story->str, ==, "a:accepted b:accepted c:accepted a:failed ");
    g_assert_nonnull(strstr(stage_detail(stage, "a:failed"), "command port"));
    stage_notify(stage, AB_NOTICE_COMMAND_UP);
    stage_notify(stage, AB_NOTICE_UNSENT);
    g_assert_cmpstr(stage->orders->str, ==, "forget:a play:b ");
    stage_notify(stage, AB_NOTICE_COMMAND_UP);
    stage_run(stage, 9); /* a slow synthesis is no reason to fail */
    stage_notify(stage, AB_NOTICE_REPLIED);
    g_assert_cmpstr(stage->orders->str, ==, "forget:a play:b play:b play:c ");
}

static void test_queue_limit(void) {
    g_autoptr(Stage) stage = connected_stage("");
    for (int i = 0; i < AB_MAX_WAITING_REQUESTS; i++) {
        stage_submit(stage, "a", BLEND, SPEECH);
    }
    g_autoptr(GError) error = NULL;
    g_assert_false(ab_greta_driver_notify(stage->driver, stage_now_us(stage),
                                          &(AbGretaNotice){AB_NOTICE_SUBMITTED, .name = "b"},
                                          &error));
    assert_error_says(error, "limit of 256 waiting requests");
    stage_command(stage, "stop");
    stage_submit(stage, "b", BLEND, SPEECH);
}

static void test_failures(void) {
    static const struct {
        AbGretaNoticeKind answer;
        AbContent content;
        double after;
        const char *detail;
    } CASES[] = {
        {AB_NOTICE_REPLIED, SPEECH, 3, "Likely causes"},
        {AB_NOTICE_REPLIED, AB_CONTENT_UNKNOWN, 3, "Likely causes"},
        {AB_NOTICE_REPLIED, AB_CONTENT_NOTHING, 3, "nothing that GRETA plays"},
        {AB_NOTICE_REPLIED, AB_CONTENT_FACE, 3, "the face did not change"},
        {AB_NOTICE_EXCEPTION, AB_CONTENT_FACE, 1, "exception (the cause)"},
        {AB_NOTICE_FAILED, SPEECH, 0, "the cause"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Stage) stage = connected_stage("");
        stage_notify(stage, AB_NOTICE_COMMAND_UP);
        stage_submit(stage, "a", BLEND, CASES[i].content);
        stage_express(stage, "AU Interpolation_7", 2.4, 0.4, 19, 500);
        stage_run(stage, 2);
        stage_notify(stage, CASES[i].answer);
        stage_run(stage, 6);
        g_assert_cmpstr(stage->story->str, ==, "a:accepted a:failed ");
        g_assert_cmpfloat_with_epsilon(stage_when(stage, "a:failed"), 2 + CASES[i].after, 0.04);
        g_assert_nonnull(strstr(stage_detail(stage, "a:failed"), CASES[i].detail));
    }
}

static void test_plays_despite_its_answer(void) {
    static const AbGretaNoticeKind ANSWERS[] = {AB_NOTICE_EXCEPTION, AB_NOTICE_FAILED};
    for (gsize i = 0; i < G_N_ELEMENTS(ANSWERS); i++) {
        g_autoptr(Stage) stage = connected_stage("");
        stage_notify(stage, AB_NOTICE_COMMAND_UP);
        stage_submit(stage, "a", BLEND, MOTION);
        stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 3, .angle = 1});
        stage_run(stage, 2);
        stage_notify(stage, ANSWERS[i]);
        stage_run(stage, 5);
        g_assert_cmpstr(stage->story->str, ==, "a:accepted a:started a:finished ");
    }
}

static void test_append(void) {
    g_autoptr(Stage) stage = connected_stage("");
    stage_ask(stage, "a", BLEND, SPEECH);
    stage_ask(stage, "b", AB_COMPOSITION_APPEND, SPEECH);
    stage_ask(stage, "c", AB_COMPOSITION_APPEND, MOTION);
    stage_perform(stage, (StageRequest){"a", .start = 1, .late = 0.2, .gesture = 4, .speech = 4});
    stage_perform(stage, (StageRequest){"b", .start = 5, .late = -3.5, .gesture = 1, .speech = 1});
    stage_perform(stage, (StageRequest){"c", .start = 6.08, .gesture = 1});
    stage_run(stage, 8);
    g_assert_cmpstr(stage->story->str, ==,
                    "a:accepted b:accepted c:accepted a:started a:finished b:started b:finished "
                    "c:started c:finished ");
    g_assert_cmpfloat_with_epsilon(stage_audio(stage, 1)->start, stage_audio(stage, 0)->end, 1e-6);
    g_assert_true(isinf(stage_audio(stage, 0)->cancelled));
}

static void test_speech_over_speech(void) {
    static const AbComposition COMPOSITIONS[] = {AB_COMPOSITION_REPLACE, BLEND};
    for (gsize i = 0; i < G_N_ELEMENTS(COMPOSITIONS); i++) {
        g_autoptr(Stage) stage = connected_stage("");
        stage_ask(stage, "a", BLEND, SPEECH);
        stage_perform(stage,
                      (StageRequest){"a", .start = 1, .gesture = 5, .speech = 5, .cut = 2.1});
        stage_run(stage, 1.9);
        stage_ask(stage, "b", COMPOSITIONS[i], SPEECH);
        stage_perform(stage,
                      (StageRequest){"b", .start = 2, .late = 0.12, .gesture = 1, .speech = 1});
        stage_run(stage, 4);
        g_assert_cmpstr(stage->story->str, ==,
                        "a:accepted a:started b:accepted a:interrupted b:started b:finished ");
        g_assert_cmpfloat(stage_audio(stage, 0)->cancelled, ==, stage_audio(stage, 1)->start);
        g_assert_true(isinf(stage_audio(stage, 1)->cancelled));
        g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, 4), <, 0.01);
    }
}

static void test_gesture_replaces_speech(void) {
    static const AbComposition COMPOSITIONS[] = {AB_COMPOSITION_REPLACE, AB_COMPOSITION_UNKNOWN};
    for (gsize i = 0; i < G_N_ELEMENTS(COMPOSITIONS); i++) {
        g_autoptr(Stage) stage = connected_stage("");
        stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 5, .speech = 5, .cut = 2});
        stage_run(stage, 1.9);
        stage_ask(stage, "b", COMPOSITIONS[i], i == 0 ? MOTION : AB_CONTENT_UNKNOWN);
        stage_perform(stage, (StageRequest){"b", .start = 2, .gesture = 1});
        stage_run(stage, 4);
        g_assert_cmpfloat(stage_when(stage, "a:interrupted"), <, 2.4);
        g_assert_cmpfloat(stage_audio(stage, 0)->cancelled, <, 2.4);
        g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, 2.7), <, 0.01);
        g_assert_true(g_str_has_suffix(stage->story->str, "b:finished "));
    }
}

static void test_blended_gesture(void) {
    g_autoptr(Stage) stage = connected_stage("");
    stage_ask(stage, "a", BLEND, MOTION);
    stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 1, .angle = 1});
    stage_perform(stage, (StageRequest){"b", .start = 2, .gesture = 1, .angle = 0.5});
    stage_perform(stage, (StageRequest){"a", .start = 3, .gesture = 1, .angle = 1});
    stage_run(stage, 1.9);
    stage_ask(stage, "b", BLEND, MOTION);
    stage_run(stage, 5);
    g_assert_cmpstr(stage->story->str, ==,
                    "a:accepted a:started b:accepted b:started b:finished a:finished ");
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 2.8), 0.5, 1e-3);
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 3.8), 1, 1e-3);
}

static void test_face_only(void) {
    static const AbContent CONTENTS[] = {AB_CONTENT_FACE, AB_CONTENT_UNKNOWN};
    for (gsize i = 0; i < G_N_ELEMENTS(CONTENTS); i++) {
        g_autoptr(Stage) stage = connected_stage("");
        stage_ask(stage, "a", BLEND, CONTENTS[i]);
        stage_express(stage, "AU Interpolation_7", 1.2, 5, STAGE_BROW_FAP, 200);
        stage_run(stage, 7);
        g_assert_cmpstr(stage->story->str, ==, "a:accepted a:started a:finished ");
        g_assert_cmpfloat_with_epsilon(stage_when(stage, "a:finished"), 6.44, 0.02);
        g_assert_cmpfloat(stage_face(stage, AB_PART_BROWS, 7), >, 0.1);
    }
}

static void test_held_expression_blocks_nothing(void) {
    g_autoptr(Stage) stage = connected_stage("");
    stage_ask(stage, "hold", BLEND, AB_CONTENT_FACE);
    stage_express(stage, "AU Interpolation_7", 1.2, 20, STAGE_BROW_FAP, 200);
    stage_run(stage, 4.9);
    stage_ask(stage, "a", BLEND, SPEECH);
    stage_perform(stage, (StageRequest){"a", .start = 5, .speech = 1});
    stage_run(stage, 7);
    g_assert_cmpstr(stage->story->str, ==,
                    "hold:accepted hold:started a:accepted hold:finished a:started a:finished ");
}

/* A file on GRETA's machine has the same name each time. */
static void test_same_name_again(void) {
    g_autoptr(Stage) stage = connected_stage("");
    stage_perform(stage, (StageRequest){"a", 1, .start = 1, .gesture = 1, .speech = 1});
    stage_perform(stage, (StageRequest){"a", 2, .start = 2.4, .gesture = 1, .speech = 1});
    stage_perform(stage, (StageRequest){"a", 2, .start = 8, .gesture = 1});
    stage_run(stage, 10);
    g_assert_cmpstr(stage->story->str, ==,
                    "a:accepted a:started a:finished a:accepted a:started a:finished "
                    "a:accepted a:started a:finished ");
    g_assert_cmpstr(stage_detail(stage, "a:accepted"), ==, "begun in GRETA");
}

static void test_stop(void) {
    g_autoptr(Stage) stage = connected_stage("");
    stage_ask(stage, "a", BLEND, SPEECH);
    stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 4, .angle = 1, .speech = 4});
    stage_express(stage, "AU Interpolation_7", 1.2, 3, STAGE_BROW_FAP, 200);
    stage_run(stage, 2);
    stage_notify(stage, AB_NOTICE_COMMAND_DOWN);
    stage_submit(stage, "b", BLEND, SPEECH);
    stage_command(stage, "stop");
    stage_perform(stage, (StageRequest){"ab-hush-1", .start = 2.2, .gesture = 0.5, .angle = 1,
                                        .speech = 0.5});
    stage_run(stage, 6);
    g_assert_cmpstr(stage->story->str, ==,
                    "a:accepted a:started b:accepted a:interrupted b:interrupted ");
    g_assert_cmpstr(stage->orders->str, ==, "play:a hush forget:a forget:b ");
    g_assert_cmpuint(stage->audio->len, ==, 1);
    g_assert_cmpfloat(stage_audio(stage, 0)->cancelled, ==, stage_when(stage, "a:interrupted"));
    g_assert_cmpfloat(stage_elbow_jolt(stage, 1.8, 6), <, 6 / (0.3 * 0.3) + 1);
    g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, 2.1), >, 0.1);
    for (int i = 0; i < 30; i++) {
        double time = 2.35 + i * 0.1;
        g_assert_true(stage_elbow_rests(stage, time));
        g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, time), <, 1e-3);
        g_assert_cmpfloat(stage_face(stage, AB_PART_BROWS, time), <, 1e-3);
    }
}

/* GRETA goes on with the old request for a while, under the new one. */
static void test_request_with_stop(void) {
    for (int same_name = 0; same_name < 2; same_name++) {
        const char *name = same_name ? "a" : "b";
        AbContent content = same_name ? AB_CONTENT_UNKNOWN : SPEECH;
        g_autoptr(Stage) stage = connected_stage("");
        stage_ask(stage, "a", BLEND, content);
        stage_perform(stage,
                      (StageRequest){"a", 1, .start = 1, .gesture = 2, .angle = 1.5, .speech = 2});
        stage_run(stage, 2);
        stage_command(stage, "stop");
        stage_submit(stage, name, BLEND, content);
        g_assert_cmpstr(stage->orders->str, ==, "play:a hush forget:a ");
        stage_notify(stage, AB_NOTICE_REPLIED);
        stage_perform(
            stage, (StageRequest){name, 2, .start = 2.2, .gesture = 2, .angle = 0.5, .speech = 2});
        stage_run(stage, 5);
        g_autofree char *finished = g_strconcat(name, ":finished", NULL);
        g_assert_cmpfloat_with_epsilon(stage_when(stage, finished), 4.5, 0.05);
        g_assert_true(isinf(stage_audio(stage, 1)->cancelled));
        for (int i = 0; i < 15; i++) {
            g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 2.7 + i * 0.1), 0.5, 1e-3);
            g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, 2.7 + i * 0.1), >, 0.1);
        }
    }
}

static void test_stop_during_synthesis(void) {
    g_autoptr(Stage) stage = connected_stage("");
    stage_notify(stage, AB_NOTICE_COMMAND_UP);
    stage_submit(stage, "a", BLEND, SPEECH);
    stage_command(stage, "stop");
    stage_perform(stage, (StageRequest){"a", .start = 2, .gesture = 1, .angle = 1, .speech = 1});
    stage_run(stage, 2.1);
    g_assert_cmpstr(stage->orders->str, ==, "play:a ");
    stage_notify(stage, AB_NOTICE_REPLIED);
    stage_run(stage, 4);
    g_assert_cmpstr(stage->orders->str, ==, "play:a hush forget:a ");
    g_assert_cmpstr(stage->story->str, ==, "a:accepted a:interrupted ");
    g_assert_cmpuint(stage->audio->len, ==, 0);
    g_assert_true(stage_elbow_rests(stage, 2.8));
}

static void test_blink_across_a_hush(void) {
    g_autoptr(Stage) stage = connected_stage("");
    stage_express(stage, "AU Interpolation_7", 1.2, 0.08, 19, 1024);
    stage_express(stage, "ab-hush-1_2", 1.28, 0.08, 19, 0);
    stage_run(stage, 2);
    g_assert_cmpfloat(stage_face(stage, AB_PART_EYES, 1.3), >, 0.9);
    g_assert_cmpfloat(stage_face(stage, AB_PART_EYES, 2), <, 1e-3);
    g_assert_cmpstr(stage->story->str, ==, "");
}

static void test_stop_while_reading(void) {
    g_autoptr(Stage) stage = connected_stage("");
    stage_notify(stage, AB_NOTICE_COMMAND_UP);
    stage_command(stage, "stop");
    g_assert_cmpuint(ab_greta_driver_stop_count(stage->driver), ==, 1);
    AbGretaNotice notice = {AB_NOTICE_SUBMITTED, .id = "mine", .name = "a", .stopped = TRUE};
    ab_greta_driver_notify(stage->driver, stage_now_us(stage), &notice, NULL);
    stage_run(stage, 1);
    g_assert_cmpstr(stage->story->str, ==, "mine:accepted mine:interrupted ");
    g_assert_cmpstr(stage->orders->str, ==, "forget:a ");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/requests/whole-life", test_whole_life);
    g_test_add_func("/requests/waiting-for-greta", test_waiting_for_greta);
    g_test_add_func("/requests/queue-limit", test_queue_limit);
    g_test_add_func("/requests/failures", test_failures);
    g_test_add_func("/requests/plays-despite-its-answer", test_plays_despite_its_answer);
    g_test_add_func("/requests/append", test_append);
    g_test_add_func("/requests/speech-over-speech", test_speech_over_speech);
    g_test_add_func("/requests/gesture-replaces-speech", test_gesture_replaces_speech);
    g_test_add_func("/requests/blended-gesture", test_blended_gesture);
    g_test_add_func("/requests/face-only", test_face_only);
    g_test_add_func("/requests/held-expression", test_held_expression_blocks_nothing);
    g_test_add_func("/requests/same-name-again", test_same_name_again);
    g_test_add_func("/requests/stop", test_stop);
    g_test_add_func("/requests/request-with-stop", test_request_with_stop);
    g_test_add_func("/requests/stop-during-synthesis", test_stop_during_synthesis);
    g_test_add_func("/requests/blink-across-a-hush", test_blink_across_a_hush);
    g_test_add_func("/requests/stop-while-reading", test_stop_while_reading);
    return g_test_run();
}
