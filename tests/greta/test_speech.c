/* Audio and lips in step, and a GRETA that comes and goes. */
#include "support/greta_stage.h"

/* When the mouth is first half open. A scripted one is, half a frame before 0.2 s. */
static double mouth_opens(const Stage *stage, double from, double open) {
    double half = stage_face(stage, AB_PART_MOUTH, open) / 2;
    double time = round(from * STAGE_RATE) / STAGE_RATE;
    g_assert_cmpfloat(half, >, 0.05);
    while (stage_face(stage, AB_PART_MOUTH, time + STAGE_TICK) < half) {
        time += STAGE_TICK;
    }
    double before = stage_face(stage, AB_PART_MOUTH, time);
    double after = stage_face(stage, AB_PART_MOUTH, time + STAGE_TICK);
    return time + STAGE_TICK * (half - before) / (after - before);
}

static void assert_in_step(const Stage *stage, const StageAudio *audio) {
    g_assert_cmpfloat(audio->start, >=, audio->told);
    g_assert_cmpfloat_with_epsilon(mouth_opens(stage, audio->start, audio->start + 0.6),
                                   audio->start + 0.2 - STAGE_FRAME / 2, 0.002);
}

static void test_late_audio(void) {
    static const double CASES[][2] = {{0, 0}, {0.05, 0}, {0.2, 0.03}, {-0.07, 0.3}, {0.8, 0}};
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        double late = CASES[i][0] + CASES[i][1];
        g_autoptr(Stage) stage = stage_new("", NULL);
        stage_express(stage, "AU Interpolation_1", 0.8, 0.4, 19, 300);
        stage_perform(stage, (StageRequest){"a", .start = 1, .late = CASES[i][0], .speech = 1,
                                            .audio_late = CASES[i][1]});
        stage_perform(stage, (StageRequest){"b", .start = 3.2, .gesture = 1});
        stage_run(stage, 4);
        const StageAudio *audio = stage_audio(stage, 0);
        assert_in_step(stage, audio);
        g_assert_cmpfloat(audio->start, <=, 1 + MAX(late + STAGE_TICK, 0.08) + 1e-6);
        g_assert_cmpfloat_with_epsilon(stage_when(stage, "a:started"), audio->start, STAGE_TICK);
        g_assert_cmpfloat(stage_when(stage, "b:started"), <=, 3.2 + 0.1);
    }
}

/* The body is under way before anything tells of speech. It slows down, and the next request
 * catches up. */
static void test_body_eases_into_step(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 5, .speed = 0.25});
    stage_perform(stage,
                  (StageRequest){"b", .start = 6, .gesture = 3, .angle = 1.25, .speed = 0.25});
    stage_perform(stage, (StageRequest){"a", .start = 2, .late = 0.25, .speech = 3});
    stage_run(stage, 9);
    assert_in_step(stage, stage_audio(stage, 0));
    for (int tick = 90; tick < 360; tick++) {
        double step =
            stage_elbow(stage, (tick + 1) * STAGE_TICK) - stage_elbow(stage, tick * STAGE_TICK);
        g_assert_cmpfloat_with_epsilon(step * STAGE_RATE, 0.25, 0.25 * 0.3);
    }
    g_assert_cmpfloat(stage_elbow_jolt(stage, 1.5, 6), <, 1);
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 6), (5 - 0.25) * 0.25, 0.002);
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 8.5), (7.5 - 0.08) * 0.25, 0.002);
}

static void test_body_waits_for_known_speech(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_ask(stage, "a", AB_COMPOSITION_BLEND, AB_CONTENT_SPEECH);
    stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 2, .speed = 0.5});
    stage_perform(stage, (StageRequest){"a", .start = 1, .late = 0.25, .speech = 2});
    stage_run(stage, 2);
    g_assert_cmpfloat(stage_when(stage, "a:started"), ==, stage_audio(stage, 0)->start);
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 1.6), 0.35 * 0.5, 0.001);
}

static void test_audio_without_samples(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage,
                  (StageRequest){"a", .start = 1, .speech = 3, .no_samples = TRUE, .cut = 1.1});
    stage_run(stage, 5);
    g_assert_cmpuint(stage->audio->len, ==, 0);
    g_assert_cmpfloat_with_epsilon(stage_when(stage, "a:finished"), 4.28, 0.02);
}

static void test_lips_that_stop_short(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage, (StageRequest){"a", .start = 1, .speech = 2, .cut = 2});
    stage_run(stage, 4);
    g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, 2), >, 0.1);
    g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, 4), <, 1e-3);
}

static void test_lips_without_audio(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage, (StageRequest){"a", .start = 1, .speech = 2, .audio_late = 100});
    stage_run(stage, 4);
    g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, 1.7), >, 0.1);
    g_assert_cmpstr(stage->story->str, ==, "greta:connected a:accepted a:started a:finished ");
}

static void test_lips_that_stop_short_without_audio(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_express(stage, "frown_1", 0.2, 0.2, STAGE_BROW_FAP, 200);
    stage_perform(stage, (StageRequest){"a", .start = 1, .speech = 2, .audio_late = 100, .cut = 2});
    stage_run(stage, 3);
    g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, 2), >, 0.1);
    g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, 3), <, 0.01);
    g_assert_cmpfloat(stage_face(stage, AB_PART_BROWS, 3), >, 0.1);
}

static void test_audio_before_any_frame(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage, (StageRequest){"a", .start = 1, .speech = 1, .audio_late = -0.4});
    stage_run(stage, 3);
    assert_in_step(stage, stage_audio(stage, 0));
}

static void test_audio_first_after_a_jump(void) {
    static const double JUMPS[] = {-30, 3600};
    for (gsize i = 0; i < G_N_ELEMENTS(JUMPS); i++) {
        g_autoptr(Stage) stage = stage_new("", NULL);
        stage->clock = 100;
        stage_perform(stage, (StageRequest){"a", .start = 1, .speech = 1});
        stage->clock += JUMPS[i];
        stage_perform(stage, (StageRequest){"b", .start = 3.2, .speech = 1, .audio_late = -0.1});
        stage_run(stage, 5);
        assert_in_step(stage, stage_audio(stage, 1));
        g_assert_true(g_str_has_suffix(stage->story->str, "greta:jumped b:started b:finished "));
    }
}

/* As when a file is sent twice from GRETA's own window: only the counter tells the two apart. */
static void test_same_name_replaces_itself(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage, (StageRequest){"a", 1, .start = 1, .speech = 3, .cut = 2});
    stage_perform(stage, (StageRequest){"a", 2, .start = 2.08, .speech = 1, .audio_late = 0.1});
    stage_run(stage, 5);
    double start = stage_audio(stage, 1)->start;
    g_assert_cmpfloat_with_epsilon(mouth_opens(stage, start + 0.1, start + 0.6),
                                   start + 0.2 - STAGE_FRAME / 2, 0.002);
    g_assert_cmpstr(stage->story->str, ==,
                    "greta:connected a:accepted a:started a.2:accepted a:interrupted a.2:started "
                    "a.2:finished ");
    g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, 5), <, 1e-3);
}

static void test_speech_over_a_gesture(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 4, .speed = 0.2});
    stage_perform(stage, (StageRequest){"b", .start = 2, .speech = 1});
    stage_run(stage, 6);
    g_assert_cmpstr(stage->story->str, ==,
                    "greta:connected a:accepted a:started b:accepted b:started b:finished "
                    "a:finished ");
    g_assert_cmpfloat(stage_when(stage, "a:finished"), >, 5);
}

static void test_audio_without_frames(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    AbGretaMessage *audio = stage_script(stage, 1, AB_GRETA_AUDIO, "a", 1, 0);
    audio->last_frame = audio->first_frame + AB_MPEG4_RATE;
    audio->data = g_bytes_new_static("ID3", 3);
    g_test_expect_message(G_LOG_DOMAIN, G_LOG_LEVEL_WARNING, "*speech of \"a\": not a sound file*");
    stage_run(stage, 3);
    g_test_assert_expected_messages();
    g_assert_cmpfloat_with_epsilon(stage_when(stage, "a:failed") - stage_when(stage, "a:started"),
                                   1.2, 0.02);
    g_assert_cmpfloat(stage_status(stage, "dropped_audio_clips"), ==, 1);
}

static void test_two_speeches_in_a_request(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage, (StageRequest){"a", .start = 1, .late = 0.1, .speech = 1});
    stage_perform(stage, (StageRequest){"a", .start = 4, .late = -2.85, .speech = 1});
    stage_run(stage, 6);
    assert_in_step(stage, stage_audio(stage, 1));
    g_assert_cmpstr(stage->story->str, ==, "greta:connected a:accepted a:started a:finished ");
}

static void test_replaced_connection(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_notify(stage, AB_NOTICE_STREAM_OPENED);
    stage_perform(stage, (StageRequest){"a", .start = 1, .speech = 2});
    stage_run(stage, 1.5);
    stage_notify(stage, AB_NOTICE_STREAM_OPENED);
    stage_notify(stage, AB_NOTICE_STREAM_CLOSED);
    stage_run(stage, 2);
    stage_notify(stage, AB_NOTICE_STREAM_CLOSED);
    stage_run(stage, 2.1);
    stage_notify(stage, AB_NOTICE_STREAM_OPENED);
    stage_run(stage, 4);
    g_assert_cmpstr(stage->story->str, ==, "greta:connected a:accepted a:started a:finished ");
}

/* GRETA dies at 2 s with its eyes shut. */
static Stage *stage_with_death(double speech) {
    Stage *stage = stage_new("", NULL);
    stage_notify(stage, AB_NOTICE_STREAM_OPENED);
    stage_ask(stage, "a", AB_COMPOSITION_BLEND, speech > 0 ? AB_CONTENT_SPEECH : AB_CONTENT_MOTION);
    stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 9, .angle = 1, .speech = speech,
                                        .cut = 2});
    stage_express(stage, "AU Interpolation_1", 1.8, 0.2, 19, 1024);
    stage_run(stage, 2);
    g_assert_cmpfloat(stage_face(stage, AB_PART_EYES, 2), >, 0.9);
    stage->clock = -2.2;
    return stage;
}

static void assert_at_ease(const Stage *stage, double time) {
    g_assert_cmpfloat(stage_face(stage, AB_PART_EYES, time), <, 1e-3);
    g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, time), <, 1e-3);
    g_assert_true(stage_elbow_rests(stage, time));
}

static void test_lost_and_back(void) {
    for (int speech = 0; speech <= 9; speech += 9) {
        g_autoptr(Stage) stage = stage_with_death(speech);
        stage_notify(stage, AB_NOTICE_STREAM_CLOSED);
        stage_run(stage, 3);
        assert_at_ease(stage, 2.7);
        g_assert_cmpfloat(stage_elbow_jolt(stage, 1.8, 3), <, 6 / (0.3 * 0.3) + 1);
        g_assert_cmpfloat(stage_when(stage, "greta:lost"), <, 2.3);
        g_assert_cmpstr(stage_detail(stage, "a:failed"), ==, "GRETA went away");
        g_assert_true(!speech || stage_audio(stage, 0)->cancelled < 2.4);

        g_string_truncate(stage->story, 0);
        stage_notify(stage, AB_NOTICE_STREAM_OPENED);
        stage_perform(
            stage, (StageRequest){"b", .start = 6, .late = 0.1, .speech = 1, .audio_late = -0.05});
        stage_run(stage, 8);
        assert_in_step(stage, stage_audio(stage, stage->audio->len - 1));
        g_assert_cmpstr(stage->story->str, ==, "greta:connected b:accepted b:started b:finished ");
    }
}

static void test_restart_without_notice(void) {
    g_autoptr(Stage) stage = stage_with_death(9);
    g_string_truncate(stage->story, 0);
    stage_perform(stage, (StageRequest){"b", .start = 4, .late = 0.1, .speech = 1});
    stage_run(stage, 6);
    g_assert_cmpstr(stage->story->str, ==,
                    "greta:lost greta:connected a:failed b:accepted b:started b:finished ");
    g_assert_cmpfloat(stage_audio(stage, 0)->cancelled, <=, stage_audio(stage, 1)->start);
    assert_at_ease(stage, 6);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/speech/late-audio", test_late_audio);
    g_test_add_func("/speech/body-eases-into-step", test_body_eases_into_step);
    g_test_add_func("/speech/body-waits-for-known-speech", test_body_waits_for_known_speech);
    g_test_add_func("/speech/audio-without-samples", test_audio_without_samples);
    g_test_add_func("/speech/lips-that-stop-short", test_lips_that_stop_short);
    g_test_add_func("/speech/lips-without-audio", test_lips_without_audio);
    g_test_add_func("/speech/lips-that-stop-short-without-audio",
                    test_lips_that_stop_short_without_audio);
    g_test_add_func("/speech/audio-before-any-frame", test_audio_before_any_frame);
    g_test_add_func("/speech/audio-first-after-a-jump", test_audio_first_after_a_jump);
    g_test_add_func("/speech/same-name-replaces-itself", test_same_name_replaces_itself);
    g_test_add_func("/speech/over-a-gesture", test_speech_over_a_gesture);
    g_test_add_func("/speech/audio-without-frames", test_audio_without_frames);
    g_test_add_func("/speech/two-in-a-request", test_two_speeches_in_a_request);
    g_test_add_func("/source/replaced-connection", test_replaced_connection);
    g_test_add_func("/source/lost-and-back", test_lost_and_back);
    g_test_add_func("/source/restart-without-notice", test_restart_without_notice);
    return g_test_run();
}
