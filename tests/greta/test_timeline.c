/* Frames in, poses out: the clock, merging, coverage, and what must not pop. */
#include <string.h>

#include "animblend/greta/session.h"
#include "support/greta_stage.h"

#define ALWAYS "<layer name='greta' source='greta' when='always'/>"
#define PLAIN_DELAY 0.08
#define FADE AB_DEFAULT_FADE

/* The most acceleration that one hand-over may cause in a source that has none of its own. */
static double allowed_jolt(double gap, double gap_rate) {
    return 6 * gap / (FADE * FADE) + 4.5 * gap_rate / FADE + 1;
}

static void assert_speed(const Stage *stage, double from, double to, double least, double most) {
    for (int i = 0; from + i * STAGE_TICK < to; i++) {
        double time = from + i * STAGE_TICK;
        double speed =
            (stage_elbow(stage, time + STAGE_TICK) - stage_elbow(stage, time)) * STAGE_RATE;
        g_assert_cmpfloat(speed, >=, least);
        g_assert_cmpfloat(speed, <=, most);
    }
}

/* How far behind GRETA a gesture of that start and speed is shown. */
static double delay_at(const Stage *stage, double time, double start, double speed) {
    return time - start - stage_elbow(stage, time) / speed;
}

static void test_jitter(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage,
                  (StageRequest){"a", .start = 1, .gesture = 8, .speed = 0.25, .jitter = 0.015});
    stage_run(stage, 9);
    assert_speed(stage, 1.5, 8.9, 0.25 * 0.96, 0.25 * 1.04);
    g_assert_cmpfloat_with_epsilon(delay_at(stage, 8, 1, 0.25), PLAIN_DELAY - 0.015, 0.005);
}

static void test_fixed_delay(void) {
    g_autoptr(Stage) stage = stage_new("delay='0.3'", NULL);
    stage_perform(stage, (StageRequest){"a", .start = 1, .late = 0.2, .gesture = 2, .speed = 0.5,
                                        .speech = 2});
    stage_run(stage, 3);
    g_assert_cmpfloat_with_epsilon(stage_audio(stage, 0)->start, 1.3, 0.001);
    g_assert_cmpfloat_with_epsilon(delay_at(stage, 2, 1, 0.5), 0.3, 0.001);
}

/* GRETA's clock runs 0.5% slow: the delay would otherwise be used up in a few seconds. */
static void test_drift(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    for (int i = 0; i < 500; i++) {
        stage->clock = 100 - i * STAGE_FRAME * 0.005;
        double due = 1 + i * STAGE_FRAME * 1.005;
        AbBaps *baps = &stage_script(stage, due, AB_GRETA_BAP, "a_1", due, 1)->frames[0].baps;
        baps->mask[STAGE_ELBOW_BAP] = TRUE;
        baps->values[STAGE_ELBOW_BAP] = i * 400;
    }
    stage_run(stage, 21);
    assert_speed(stage, 1.5, 20.9, 0.095, 0.105);
    g_assert_cmpfloat(stage_status(stage, "late_frames"), ==, 0);
}

static void test_coverage(void) {
    const StageRequest request = {"a", .start = 1, .gesture = 1, .angle = 1.5};
    g_autoptr(Stage) active = stage_new("", NULL);
    g_autoptr(Stage) always = stage_new("", ALWAYS);
    stage_perform(active, request);
    stage_perform(always, request);
    stage_run(active, 1.5);
    g_assert_cmpfloat(active->character->greta_weights[AB_PART_LEFT_ARM], ==, 1);
    g_assert_cmpfloat(active->character->greta_weights[AB_PART_RIGHT_ARM], ==, 0);
    g_assert_cmpfloat(active->character->greta_weights[AB_PART_MOUTH], ==, 0);
    stage_run(active, 3);
    stage_run(always, 3);
    g_assert_cmpfloat_with_epsilon(stage_elbow(active, 1.5), 1.5, 1e-3);
    g_assert_true(stage_elbow_rests(active, 3));
    g_assert_cmpfloat(stage_elbow_jolt(active, 0.5, 3), <, allowed_jolt(1.5, 0));
    g_assert_cmpfloat_with_epsilon(stage_elbow(always, 3), 1.5, 1e-3);
    g_assert_true(AB_GRETA_CONTROLLER.is_quiet(active->driver));

    stage_command(always, "reset");
    stage_run(always, 4);
    g_assert_true(stage_elbow_rests(always, 4));
}

/* As GRETA does it: an empty frame, then most of the way, then the rest. */
static void test_opening_jump(void) {
    static const int ANGLES[] = {0, 90000, 150000, 150000, 150000};
    g_autoptr(Stage) stage = stage_new("", NULL);
    for (int i = 0; i < 20; i++) {
        double due = 1 + i * STAGE_FRAME;
        AbBaps *baps = &stage_script(stage, due, AB_GRETA_BAP, "a_1", due, 1)->frames[0].baps;
        baps->mask[STAGE_ELBOW_BAP] = i > 0 && i < 5;
        baps->values[STAGE_ELBOW_BAP] = i < 5 ? ANGLES[i] : 0;
    }
    stage_run(stage, 1.8);
    g_assert_cmpfloat(stage_elbow_jolt(stage, 0.5, 1.8), <, allowed_jolt(1.5, 2));
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 1.8), 1.5, 1e-3);
}

static void test_switch(void) {
    static const char *const SECOND_NAMES[] = {"b", "a"};
    for (gsize i = 0; i < G_N_ELEMENTS(SECOND_NAMES); i++) {
        g_autoptr(Stage) stage = stage_new("", NULL);
        stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 1, .speed = 0.5});
        stage_perform(stage,
                      (StageRequest){SECOND_NAMES[i], .start = 2, .gesture = 1, .angle = 1.5});
        stage_run(stage, 2.8);
        g_assert_cmpfloat(stage_elbow_jolt(stage, 1.5, 2.8), <, allowed_jolt(1, 0.5));
        g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 2.8), 1.5, 1e-3);
    }
}

/* The other arm jumps into place in the middle of the elbow's stroke, and later jumps again. */
static void test_jump_leaves_other_joints_alone(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    for (int i = 0; i < 50; i++) {
        double due = 1 + i * STAGE_FRAME;
        AbBaps *baps = &stage_script(stage, due, AB_GRETA_BAP, "a_1", due, 1)->frames[0].baps;
        baps->mask[STAGE_ELBOW_BAP] = TRUE;
        baps->values[STAGE_ELBOW_BAP] = i * 4000;
        baps->mask[STAGE_ELBOW_BAP + 1] = i >= 20;
        baps->values[STAGE_ELBOW_BAP + 1] = i < 35 ? 150000 : 0;
    }
    stage_run(stage, 3);
    assert_speed(stage, 1.6, 2.9, 0.999, 1.001);
    g_assert_cmpfloat(stage->character->greta_weights[AB_PART_RIGHT_ARM], ==, 1);
}

/* Each reply repeats the last ten frames, and names no request. */
static void test_pulled_windows(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_ask(stage, "a", AB_COMPOSITION_BLEND, AB_CONTENT_MOTION);
    for (int last = 0; last < 75; last++) {
        int first = MAX(last - 9, 0);
        AbGretaMessage *reply = stage_script(stage, 1 + last * STAGE_FRAME, AB_GRETA_BAP, "4.456",
                                             1 + first * STAGE_FRAME, last - first + 1);
        for (int i = 0; i < reply->frame_count; i++) {
            reply->frames[i].baps.mask[STAGE_ELBOW_BAP] = TRUE;
            reply->frames[i].baps.values[STAGE_ELBOW_BAP] = (first + i) * 2000;
        }
    }
    stage_run(stage, 3);
    assert_speed(stage, 1.6, 2.9, 0.499, 0.501);
    stage_command(stage, "stop");
    stage_run(stage, 3.8);
    g_assert_true(stage_elbow_rests(stage, 3.8));
    g_assert_cmpstr(stage->story->str, ==, "a:accepted greta:connected a:started a:interrupted ");
}

static void test_body_leaves_lips_alone(void) {
    g_autoptr(Stage) still = stage_new("", NULL);
    g_autoptr(Stage) jumping = stage_new("", NULL);
    stage_perform(still, (StageRequest){"a", .start = 1, .speech = 1});
    stage_perform(jumping, (StageRequest){"a", .start = 1, .speech = 1});
    stage_perform(jumping, (StageRequest){"a", .start = 1.2, .gesture = 0.2, .angle = 1.5});
    stage_run(still, 2.5);
    stage_run(jumping, 2.5);
    g_assert_cmpfloat(stage_face(still, AB_PART_MOUTH, 1.4), >, 0.1);
    for (guint tick = 0; tick < still->poses->len; tick++) {
        g_assert_cmpfloat_with_epsilon(stage_face(jumping, AB_PART_MOUTH, tick * STAGE_TICK),
                                       stage_face(still, AB_PART_MOUTH, tick * STAGE_TICK), 1e-5);
    }
}

/* A slow reply holds the stream up, and the frames then come together. */
static void test_stall(void) {
    static const double STALLS[] = {0.08, 0.12, 0.2, 0.6};
    for (gsize i = 0; i < G_N_ELEMENTS(STALLS); i++) {
        g_autoptr(Stage) stage = stage_new("", NULL);
        stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 1, .speed = 0.5});
        stage_perform(stage, (StageRequest){"a", .start = 2, .late = STALLS[i], .gesture = 2,
                                            .angle = 0.5, .speed = 0.5});
        stage_run(stage, 3.5);
        g_assert_cmpfloat(stage_elbow_jolt(stage, 1.5, 3.5), <,
                          allowed_jolt(STALLS[i] * 1.3, 2.5 * STALLS[i] + 0.5));
        g_assert_cmpfloat_with_epsilon(delay_at(stage, 3.5, 1, 0.5), PLAIN_DELAY, 0.002);
        g_assert_cmpstr(stage->story->str, ==,
                        STALLS[i] < 0.3 ? "greta:connected a:accepted a:started "
                                        : "greta:connected a:accepted a:started a:finished ");
    }
}

static void test_burst(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage,
                  (StageRequest){"a", .start = -29, .late = 30, .gesture = 32, .speed = 0.04});
    stage_run(stage, 4);
    g_assert_cmpfloat_with_epsilon(delay_at(stage, 2, -29, 0.04), PLAIN_DELAY, 0.01);
    g_assert_cmpfloat(stage_elbow_jolt(stage, 0.5, 4), <, allowed_jolt(1.3, 0.04));
    g_assert_cmpstr(stage->story->str, ==, "greta:connected a:accepted a:started a:finished ");
}

static void test_clock_jumps(void) {
    static const double JUMPS[] = {3600, 1, -1, -50};
    for (gsize i = 0; i < G_N_ELEMENTS(JUMPS); i++) {
        g_autoptr(Stage) stage = stage_new("", NULL);
        stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 1, .speed = 0.5});
        stage->clock += JUMPS[i];
        stage_perform(stage,
                      (StageRequest){"a", .start = 2, .gesture = 2, .angle = 0.5, .speed = 0.5});
        stage_run(stage, 3.9);
        assert_speed(stage, 1.5, 3.8, 0.49, 0.51);
        g_assert_cmpstr(stage->story->str, ==,
                        "greta:connected a:accepted a:started greta:jumped ");
    }
}

static void script_ramp(Stage *stage, double time, int count, int step) {
    AbGretaMessage *message = stage_script(stage, time, AB_GRETA_BAP, "a_1", time, count);
    for (int i = 0; i < count; i++) {
        message->frames[i].baps.mask[STAGE_ELBOW_BAP] = TRUE;
        message->frames[i].baps.values[STAGE_ELBOW_BAP] = i * step;
    }
}

/* Its sender may hang up at once, as a replay of a file does. */
static void test_one_long_message(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_notify(stage, AB_NOTICE_STREAM_OPENED);
    script_ramp(stage, 1, 1500, 100);
    stage_run(stage, 1.1);
    stage_notify(stage, AB_NOTICE_STREAM_CLOSED);
    stage_run(stage, 62);
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 60), (59 - PLAIN_DELAY) * 0.025, 1e-3);
    g_assert_cmpfloat_with_epsilon(stage_when(stage, "a:finished"), 61.25, 0.05);
}

static void test_limit(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    script_ramp(stage, 1, AB_MAX_QUEUED_FRAMES + 10, 0);
    g_test_expect_message(G_LOG_DOMAIN, G_LOG_LEVEL_WARNING, "*limit is 30000 frames*");
    stage_run(stage, 1);
    g_test_assert_expected_messages();
    g_assert_cmpfloat(stage_status(stage, "dropped_frames"), ==, 10);
}

static void test_face_merging(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_express(stage, "AU Interpolation_1", 1.2, 0.2, STAGE_BROW_FAP, 200);
    stage_express(stage, "AU Interpolation_2", 1.6, 0.2, STAGE_LIP_FAP, 0);
    stage_perform(stage, (StageRequest){"a", .start = 1, .speech = 1});
    stage_run(stage, 3);
    g_assert_cmpfloat(stage_face(stage, AB_PART_BROWS, 2.2), >, 0.1);
    g_assert_cmpfloat_with_epsilon(stage_face(stage, AB_PART_MOUTH, 1.8),
                                   stage_face(stage, AB_PART_MOUTH, 2), 0.02);
    g_assert_cmpfloat(stage_face(stage, AB_PART_MOUTH, 1.8), >, 0.1);
}

/* A blink is over before a fade would be. */
static void test_blink(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_express(stage, "AU Interpolation_1", 1, 0.08, 19, 1024);
    stage_express(stage, "AU Interpolation_1", 1.08, 0.04, 19, 0);
    stage_run(stage, 2);
    g_assert_cmpfloat(stage_face(stage, AB_PART_EYES, 1.1), >, 0.9);
    g_assert_cmpfloat(stage_face(stage, AB_PART_EYES, 1.2), <, 0.01);
    g_assert_cmpstr(stage->story->str, ==, "greta:connected ");
}

static void test_exact(void) {
    g_autoptr(Stage) stage = stage_new_exact();
    stage->clock = 0;
    script_ramp(stage, 0, 3, 100000);
    stage_express(stage, "a_1", 0, STAGE_FRAME, 19, 1024);
    stage_express(stage, "a_1", STAGE_FRAME, STAGE_FRAME, 19, 0);
    stage_run(stage, 1);
    g_assert_cmpfloat(stage_face(stage, AB_PART_EYES, 0), >, 0.9);
    g_assert_cmpfloat(stage_face(stage, AB_PART_EYES, 0.05), <, 0.01);
    for (int tick = 0; tick < 10; tick++) {
        g_assert_cmpfloat_with_epsilon(stage_elbow(stage, tick * STAGE_TICK),
                                       MIN(tick * STAGE_TICK / STAGE_FRAME, 2), 1e-3);
    }
    g_assert_cmpfloat_with_epsilon(stage_elbow(stage, 1), 2, 1e-4);
}

static void test_reload(void) {
    g_autoptr(Stage) stage = stage_new("", NULL);
    stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 2, .speed = 0.5, .speech = 2});
    stage_run(stage, 2);
    g_autoptr(AbBlueprint) blueprint = stage_blueprint("", ALWAYS, FALSE);
    ab_scene_reload(stage->scene, stage_now_us(stage), blueprint);
    stage_run(stage, 4);
    assert_speed(stage, 1.5, 2.9, 0.49, 0.51);
    g_assert_cmpfloat_with_epsilon(stage_face(stage, AB_PART_MOUTH, 2.1),
                                   stage_face(stage, AB_PART_MOUTH, 1.9), 1e-4);
    g_assert_cmpstr(stage->story->str, ==, "greta:connected a:accepted a:started a:finished ");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/timeline/jitter", test_jitter);
    g_test_add_func("/timeline/fixed-delay", test_fixed_delay);
    g_test_add_func("/timeline/drift", test_drift);
    g_test_add_func("/timeline/coverage", test_coverage);
    g_test_add_func("/timeline/opening-jump", test_opening_jump);
    g_test_add_func("/timeline/switch", test_switch);
    g_test_add_func("/timeline/body-leaves-lips-alone", test_body_leaves_lips_alone);
    g_test_add_func("/timeline/jump-leaves-other-joints-alone",
                    test_jump_leaves_other_joints_alone);
    g_test_add_func("/timeline/pulled-windows", test_pulled_windows);
    g_test_add_func("/timeline/stall", test_stall);
    g_test_add_func("/timeline/burst", test_burst);
    g_test_add_func("/timeline/clock-jumps", test_clock_jumps);
    g_test_add_func("/timeline/one-long-message", test_one_long_message);
    g_test_add_func("/timeline/limit", test_limit);
    g_test_add_func("/timeline/face-merging", test_face_merging);
    g_test_add_func("/timeline/blink", test_blink);
    g_test_add_func("/timeline/exact", test_exact);
    g_test_add_func("/timeline/reload", test_reload);
    return g_test_run();
}
