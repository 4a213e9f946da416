/* `finished` means that it happened, and what is over stays over. */
#include <string.h>

#include "support/greta_stage.h"

#define BLEND AB_COMPOSITION_BLEND
#define SPEECH AB_CONTENT_SPEECH
#define MOTION AB_CONTENT_MOTION
#define FACE AB_CONTENT_FACE

static void assert_fails(const Stage *stage, const char *cause) {
    g_assert_null(strstr(stage->story->str, "a:finished"));
    g_assert_nonnull(strstr(stage_detail(stage, "a:failed"), cause));
}

static void connect_sender(Stage *stage, AbGretaStream stream) {
    stage_tell(stage, (AbGretaNotice){AB_NOTICE_STREAM_OPENED, .stream = stream});
}

static Stage *stage_with_waiting(const char *attributes, AbContent content) {
    Stage *stage = stage_new(attributes, NULL);
    stage_notify(stage, AB_NOTICE_COMMAND_UP);
    stage_tell(stage, (AbGretaNotice){AB_NOTICE_SUBMITTED, .name = "a", .awaits_senders = TRUE,
                                      .outline = {BLEND, .content = content}});
    return stage;
}

static void test_waits_for_senders(void) {
    g_autoptr(Stage) stage = stage_with_waiting("", SPEECH);
    for (AbGretaStream stream = AB_GRETA_AUDIO; stream >= AB_GRETA_FAP; stream--) {
        stage_run(stage, 4 - stream);
        g_assert_cmpstr(stage->orders->str, ==, "");
        connect_sender(stage, stream);
    }
    stage_run(stage, 3 + STAGE_TICK);
    g_assert_cmpstr(stage->orders->str, ==, "play:a ");
}

static void test_sender_that_never_connects(void) {
    static const struct {
        const char *attributes;
        AbContent content;
        double sent; /* 0 for never */
    } CASES[] = {{"", SPEECH, 0},
                 {"", MOTION, 0.1},
                 {"audio='off'", SPEECH, 0.1},
                 {"", AB_CONTENT_UNKNOWN, 3.1}};
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Stage) stage = stage_with_waiting(CASES[i].attributes, CASES[i].content);
        connect_sender(stage, AB_GRETA_FAP);
        connect_sender(stage, AB_GRETA_BAP);
        stage_run(stage, CASES[i].sent > 0 ? CASES[i].sent : 10.1);
        g_assert_cmpstr(stage->orders->str, ==, CASES[i].sent > 0 ? "play:a " : "forget:a ");
        if (CASES[i].sent == 0) {
            assert_fails(stage, "audio sender did not connect");
        }
    }
}

static void test_lips_without_sound(void) {
    for (int off = 0; off < 2; off++) {
        g_autoptr(Stage) stage = stage_new(off ? "audio='off'" : "", NULL);
        stage_ask(stage, "a", BLEND, SPEECH);
        stage_perform(stage, (StageRequest){"a", .start = 0.2, .speech = 1, .audio_late = 100});
        stage_run(stage, 2);
        if (off) {
            g_assert_true(g_str_has_suffix(stage->story->str, "a:finished "));
        } else {
            assert_fails(stage, "no audio came");
        }
    }
}

static void test_frames_that_set_nothing(void) {
    static const AbGretaNoticeKind ANSWERS[] = {AB_NOTICE_EXCEPTION, AB_NOTICE_REPLIED};
    for (gsize i = 0; i < G_N_ELEMENTS(ANSWERS); i++) {
        g_autoptr(Stage) stage = stage_with_waiting("fap='off' bap='off'", MOTION);
        stage_notify(stage, ANSWERS[i]);
        stage_script(stage, 0.2, AB_GRETA_BAP, "a_1", 0.2, 2);
        stage_script(stage, 0.4, AB_GRETA_BAP, "foreign_2", 0.4, 2);
        stage_run(stage, 4);
        g_assert_cmpstr(stage->story->str, ==, "a:accepted greta:connected a:failed ");
        assert_fails(stage, i == 0 ? "exception" : "played nothing");
    }
}

/* GRETA's blinks set much of the face, to what it already is. */
static void test_blink_is_no_emotion(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_ask(stage, "a", BLEND, FACE);
    stage_express(stage, "AU Interpolation_1", 1, 0.4, 19, 1024);
    stage_express(stage, "AU Interpolation_1", 1, 0.4, STAGE_BROW_FAP, 0);
    stage_run(stage, 4);
    assert_fails(stage, "the face did not change");
}

static void test_slow_emotion(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_ask(stage, "a", BLEND, FACE);
    stage_express(stage, "a_1", 1.7, 1, STAGE_BROW_FAP, 200);
    stage_run(stage, 4);
    g_assert_cmpfloat(stage_when(stage, "a:started"), >, 1.7);
    g_assert_cmpfloat(stage_when(stage, "a:finished"), >, 2.7);
}

static void test_late_frames_are_played_whole(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_ask(stage, "a", BLEND, MOTION);
    stage_perform(stage, (StageRequest){"a", .start = 0.2, .late = 1.5, .gesture = 1, .speed = 1});
    stage_run(stage, 4);
    double started = stage_when(stage, "a:started");
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, started + 0.6), 0.6, 0.02);
    g_assert_cmpfloat_with_epsilon(stage_when(stage, "a:finished") - started, 1.16, 0.03);
}

static void test_too_late(void) {
    static const struct {
        const char *attributes;
        StageRequest request;
        const char *cause;
    } CASES[] = {
        {"delay='0.1'", {"a", .start = 0.2, .late = 1.5, .gesture = 1}, "0.4 s too late"},
        {"", {"a", .start = -2, .late = 2.52, .speech = 4}, "the first 2.5 s were not heard"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Stage) stage = stage_new(CASES[i].attributes, NULL);
        stage_ask(stage, "a", BLEND, CASES[i].request.speech > 0 ? SPEECH : MOTION);
        stage_perform(stage, CASES[i].request);
        stage_run(stage, 4);
        assert_fails(stage, CASES[i].cause);
    }
}

/* GRETA goes on with a request that another's speech was blended over. */
static void test_interrupted_stays_over(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_ask(stage, "a", BLEND, SPEECH);
    stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 6, .angle = 1, .speech = 6});
    stage_express(stage, "a_0", 1.2, 3, STAGE_BROW_FAP, 200);
    stage_express(stage, "AU Interpolation_1", 4.2, 2, STAGE_BROW_FAP, 200);
    stage_run(stage, 1.9);
    stage_ask(stage, "b", BLEND, SPEECH);
    stage_perform(stage, (StageRequest){"b", .start = 2, .speech = 1});
    stage_run(stage, 8);
    g_assert_cmpfloat(stage_face(stage, AB_PART_BROWS, 2), >, 0.1);
    for (int i = 0; i < 50; i++) {
        g_assert_true(stage_elbow_rests(stage, 2.8 + i * 0.1));
        g_assert_cmpfloat(stage_face(stage, AB_PART_BROWS, 2.8 + i * 0.1), <, 1e-3);
    }
    g_assert_cmpstr(stage->speech->str, ==, "a:started() a:cut(1.00) b:started() b:ended(1.00) ");
}

/* Three sentences of one name, whose audio comes `apart` from each other and long before the lips.
 */
static Stage *stage_with_sentences(double apart) {
    Stage *stage = stage_new("", NULL);
    for (int i = 0; i < 3; i++) {
        stage_perform(stage, (StageRequest){"s", i + 1, .start = 1 + i, .late = -0.07, .speech = 1,
                                            .audio_late = i * (apart - 1)});
    }
    return stage;
}

static void test_sentences_in_order(void) {
    g_autoptr(Stage) stage = stage_with_sentences(0.3);
    stage_run(stage, 5);
    g_assert_cmpstr(stage->story->str, ==,
                    "greta:connected s:accepted s:started s.2:accepted s.3:accepted s:finished "
                    "s.2:started s.2:finished s.3:started s.3:finished ");
}

static void test_stop_silences_queued_sentences(void) {
    static const double APART[] = {0.02, 0.25, 0.4};
    for (gsize i = 0; i < G_N_ELEMENTS(APART); i++) {
        g_autoptr(Stage) stage = stage_with_sentences(APART[i]);
        stage_run(stage, 1.6);
        stage_command(stage, "stop");
        stage_run(stage, 5);
        g_assert_cmpstr(stage->speech->str, ==, "s:started() s:cut(0.54) ");
        for (int tenth = 20; tenth < 50; tenth++) {
            g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, tenth / 10.0), <, 1e-3);
        }
    }
}

/* The audio of a request that was stopped at its first frames is known to be that request's. */
static void test_audio_after_a_stop(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage, (StageRequest){"a", .start = 1, .speech = 2, .audio_late = 0.3});
    stage_run(stage, 1.1);
    stage_command(stage, "stop");
    stage_run(stage, 4);
    g_assert_cmpuint(stage->audio->len, ==, 0);
    g_assert_cmpstr(stage->story->str, ==, "greta:connected a:accepted a:interrupted ");

    /* But not audio of that name which comes over a second after the last of it. */
    g_autoptr(Stage) later = stage_new("", NULL);
    stage_perform(later, (StageRequest){"a", .start = 1, .gesture = 0.2});
    stage_run(later, 1.1);
    stage_command(later, "stop");
    stage_perform(later, (StageRequest){"a", 1, .start = 2.6, .speech = 1, .audio_late = -0.1});
    stage_run(later, 4);
    g_assert_cmpuint(later->audio->len, ==, 1);
}

static void test_speech_ends_before_its_gesture(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_notify(stage, AB_NOTICE_COMMAND_UP);
    stage_tell(stage, (AbGretaNotice){AB_NOTICE_SUBMITTED, .name = "a", .words = "Hello",
                                      .outline = {BLEND, .content = SPEECH}});
    stage_notify(stage, AB_NOTICE_REPLIED);
    stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 4, .speech = 1.2});
    stage_run(stage, 2);
    g_assert_true(stage->character->voice.speaking);
    stage_run(stage, 3);
    g_assert_false(stage->character->voice.speaking);
    stage_run(stage, 6);
    g_assert_cmpstr(stage->speech->str, ==, "a:started(Hello) a:ended(1.20) ");
    g_assert_cmpfloat_with_epsilon(stage_when(stage, "speech:a:ended"), stage_audio(stage, 0)->end,
                                   STAGE_TICK);
    g_assert_cmpfloat(stage_when(stage, "a:finished"), >, 5);
}

static void test_idle_modules(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_ask(stage, "a", BLEND, FACE);
    for (int i = 0; i < 4; i++) {
        stage_perform(stage, (StageRequest){"BodyAnimationBapBlender", i, .start = 1 + i,
                                            .gesture = 1, .angle = 0.5});
        stage_express(stage, "idle_Microsaccard_9", 1 + i, 0.2, 23, 900);
        stage_express(stage, "AU Interpolation_3", 1.2 + i, 0.8, 23, 900);
    }
    stage_run(stage, 6);
    g_assert_cmpstr(stage->story->str, ==, "a:accepted greta:connected a:failed ");
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 4), 0.5, 1e-3);
    g_assert_true(stage_elbow_rests(stage, 6));
}

static void test_exact_across_a_restart(void) {
    g_autoptr(Stage) stage = stage_new_exact();
    for (int run = 0; run < 2; run++) {
        double start = -20 + run * 10;
        stage->clock = 5 - start; /* both runs give the same numbers */
        stage_perform(stage, (StageRequest){"a", 1, .start = start, .gesture = 1, .angle = 1 + run,
                                            .speech = 1});
    }
    stage_run(stage, 4);
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 0.5), 1, 1e-3);
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 2.5), 2, 1e-3);
    g_assert_cmpstr(stage->speech->str, ==, "a:started() a:ended(1.00) a:started() a:ended(1.00) ");
    g_assert_cmpint(ab_greta_driver_exact_length_us(stage->driver), >=, 3 * G_USEC_PER_SEC);
}

/* A host that saw a quiet session would stop stepping, and these would never be told. */
static void test_not_quiet_until_told(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    static const double CLOCKS[] = {100, 200, -2.9};
    static const char *const STORIES[] = {"greta:connected ", "greta:jumped ",
                                          "greta:lost greta:connected "};
    for (gsize i = 0; i < G_N_ELEMENTS(CLOCKS); i++) {
        stage_run(stage, 1.0 + i);
        g_string_truncate(stage->story, 0);
        g_assert_true(ab_greta_session_is_quiet(ab_greta_driver_session(stage->driver)));
        AbGretaMessage *reading = g_new(AbGretaMessage, 1);
        *reading = (AbGretaMessage){AB_GRETA_FAP, .id = g_strdup(""),
                                    .time = llround((1.0 + i + CLOCKS[i]) * 1000)};
        ab_greta_driver_receive(stage->driver, stage_now_us(stage), reading);
        g_assert_false(ab_greta_session_is_quiet(ab_greta_driver_session(stage->driver)));
        stage_run(stage, 1.1 + i);
        g_assert_cmpstr(stage->story->str, ==, STORIES[i]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outcomes/waits-for-senders", test_waits_for_senders);
    g_test_add_func("/outcomes/sender-that-never-connects", test_sender_that_never_connects);
    g_test_add_func("/outcomes/lips-without-sound", test_lips_without_sound);
    g_test_add_func("/outcomes/frames-that-set-nothing", test_frames_that_set_nothing);
    g_test_add_func("/outcomes/blink-is-no-emotion", test_blink_is_no_emotion);
    g_test_add_func("/outcomes/slow-emotion", test_slow_emotion);
    g_test_add_func("/outcomes/late-frames-are-played-whole", test_late_frames_are_played_whole);
    g_test_add_func("/outcomes/too-late", test_too_late);
    g_test_add_func("/outcomes/interrupted-stays-over", test_interrupted_stays_over);
    g_test_add_func("/outcomes/sentences-in-order", test_sentences_in_order);
    g_test_add_func("/outcomes/stop-silences-queued-sentences",
                    test_stop_silences_queued_sentences);
    g_test_add_func("/outcomes/audio-after-a-stop", test_audio_after_a_stop);
    g_test_add_func("/outcomes/speech-ends-before-its-gesture",
                    test_speech_ends_before_its_gesture);
    g_test_add_func("/outcomes/idle-modules", test_idle_modules);
    g_test_add_func("/outcomes/exact-across-a-restart", test_exact_across_a_restart);
    g_test_add_func("/outcomes/not-quiet-until-told", test_not_quiet_until_told);
    return g_test_run();
}
