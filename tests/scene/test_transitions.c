/* Nothing pops. Each case runs twice: with its fades, and with every fade 0, which shows the
 * motion that the fades lead to. */
#include "support/data.h"
#include "support/humanoid.h"
#include "support/pop.h"
#include "support/stage.h"

#define RATE 60
#define MOST_JOINTS 128

typedef struct {
    int tick;
    float fade;
    gboolean by_greta; /* so it is faded in both runs */
} HandOver;

typedef struct {
    TestStage *faded, *cut;
    TestTrace *faded_trace, *cut_trace;
    GArray *hand_overs;
    float source_peaks[MOST_JOINTS];
} Pair;

static void expect_hand_over(Pair *pair, int ticks_ahead, float fade, gboolean by_greta) {
    HandOver hand_over = {(int)pair->faded->tick + ticks_ahead, fade, by_greta};
    g_array_append_val(pair->hand_overs, hand_over);
}

/* Notes the hand-overs that no command asks for. */
static void note_events(Pair *pair, const char *events) {
    if (strstr(events, " action finished ")) {
        expect_hand_over(pair, 0, 0.3F, FALSE);
    }
    if (g_regex_match_simple("^request .* (finished|interrupted) ", events, G_REGEX_MULTILINE, 0)) {
        expect_hand_over(pair, 0, 0.3F, TRUE);
    }
}

static void pair_run(Pair *pair, int ticks) {
    for (; ticks > 0; ticks--) {
        gsize seen = pair->faded->events->len;
        test_stage_step(pair->faded);
        if (pair->faded->events->len > seen) {
            note_events(pair, pair->faded->events->str + seen);
        }
        test_stage_step(pair->cut);
        test_trace_add(pair->faded_trace, test_stage_view(pair->faded));
        test_trace_add(pair->cut_trace, test_stage_view(pair->cut));
    }
}

static Pair pair_new(const char *avatar, const char *xml) {
    Pair pair = {test_stage_new(avatar, xml),
                 test_stage_new(avatar, xml),
                 test_trace_new(RATE),
                 test_trace_new(RATE),
                 g_array_new(FALSE, FALSE, sizeof(HandOver)),
                 {0}};
    test_trace_add(pair.faded_trace, test_stage_view(pair.faded));
    test_trace_add(pair.cut_trace, test_stage_view(pair.cut));
    return pair;
}

static void pair_clear(Pair *pair) {
    test_stage_free(pair->faded);
    test_stage_free(pair->cut);
    test_trace_free(pair->faded_trace);
    test_trace_free(pair->cut_trace);
    g_array_unref(pair->hand_overs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static void pair_send(Pair *pair, const char *command, float fade) {
    test_stage_send(pair->faded, "%s %f", command, fade);
    test_stage_send(pair->cut, "%s 0", command);
    expect_hand_over(pair, 1, fade, FALSE);
}

/* Plays a source alone, for its peak accelerations. */
static void add_source(Pair *pair, const char *avatar, const char *layer, const char *recording,
                       int ticks) {
    g_autoptr(TestStage) stage = test_stage_new(avatar, layer);
    g_autoptr(TestTrace) trace = test_trace_new(RATE);
    if (recording) {
        test_stage_play(stage, recording);
    }
    for (; ticks > 0; ticks--, test_stage_step(stage)) {
        test_trace_add(trace, test_stage_view(stage));
    }
    for (int joint = 0; joint < trace->joint_count; joint++) {
        float peak = test_trace_peak(trace, joint);
        pair->source_peaks[joint] = MAX(pair->source_peaks[joint], peak);
    }
}

static void add_clips(Pair *pair, const char *avatar, const char *const *names) {
    for (; *names; names++) {
        g_autofree char *layer = g_strdup_printf("<layer name='l' motion='%s'/>", *names);
        add_source(pair, avatar, layer, NULL, 5 * RATE);
    }
}

static float allowance_of(const Pair *pair, const TestTrace *shown, HandOver at, int joint) {
    if (!at.by_greta) {
        return test_pop_allowance(shown, pair->cut_trace, at.tick, joint, at.fade);
    }
    /* Neither run shows what the parts are given back to until the fade is over. */
    int end = MIN(at.tick + (int)(at.fade * RATE), shown->tick_count - 1);
    float gap = ab_quat_angle(test_trace_rotation(shown, at.tick, joint),
                              test_trace_rotation(pair->cut_trace, end, joint));
    return 6 * gap / (at.fade * at.fade);
}

/* The largest ratio of acceleration to its bound. Only hand-overs whose fade is running count. */
static float worst_pop(const Pair *pair, const TestTrace *shown) {
    float worst = 0;
    g_autofree float *allowances = g_new(float, shown->tick_count);
    for (int joint = 0; joint < shown->joint_count; joint++) {
        memset(allowances, 0, shown->tick_count * sizeof(float));
        for (guint i = 0; i < pair->hand_overs->len; i++) {
            HandOver at = g_array_index(pair->hand_overs, HandOver, i);
            float allowance = allowance_of(pair, shown, at, joint);
            int end = MIN(at.tick + (int)(at.fade * RATE) + 2, shown->tick_count);
            for (int tick = MAX(at.tick - 1, 0); tick < end; tick++) {
                allowances[tick] = MAX(allowances[tick], allowance);
            }
        }
        for (int tick = 0; tick < shown->tick_count; tick++) {
            float ratio = test_trace_acceleration(shown, tick, joint) /
                          test_pop_bound(pair->source_peaks[joint], allowances[tick]);
            if (ratio > MAX(worst, 1) && shown == pair->faded_trace) {
                g_test_message("%s pops at tick %d: %.2f of its bound",
                               test_stage_view(pair->faded)->layout->rig->joints[joint].name, tick,
                               ratio);
            }
            worst = MAX(worst, ratio);
        }
    }
    return worst;
}

static void assert_smooth_and_settled(Pair *pair) {
    pair_run(pair, 2 * RATE);
    float faded = worst_pop(pair, pair->faded_trace);
    float cut = worst_pop(pair, pair->cut_trace);
    g_test_message("worst acceleration: %.2f of its bound when faded, %.1f when cut", faded, cut);
    g_assert_cmpfloat(faded, <=, 1);
    g_assert_cmpfloat(cut, >, 1);
    g_assert_cmpfloat(test_stage_difference(pair->faded, pair->cut, AB_PARTS_ALL), <, 0.01);
}

static void test_interrupted_fade(gconstpointer third) {
    g_auto(Pair) pair = pair_new("gym", "<layer name='l' motion='sway'/>");
    add_clips(&pair, "gym", (const char *const[]){"sway", "jog", "slow", NULL});
    pair_run(&pair, 20);
    pair_send(&pair, "layer/l/loop jog", 1);
    pair_run(&pair, 24);
    pair_send(&pair, third, 1);
    assert_smooth_and_settled(&pair);
}

/* Still sources leave the bound no slack. */
static void test_still_sources(void) {
    g_auto(Pair) pair = pair_new("gym", "<layer name='l' motion='x90'/><layer name='top'/>");
    pair_run(&pair, 5);
    pair_send(&pair, "layer/top/loop y90", 0.3F);
    pair_run(&pair, 7);
    pair_send(&pair, "layer/top/weight 0.3", 0.3F);
    pair_run(&pair, 11);
    pair_send(&pair, "layer/top/part/LeftArm 0", 0.5F);
    assert_smooth_and_settled(&pair);
}

/* The ramp ends far from where it began, and at speed. */
static void test_ends_of_motions(gconstpointer start) {
    g_auto(Pair) pair = pair_new("gym", "<layer name='l'/>");
    pair_run(&pair, 5);
    pair_send(&pair, start, 0.3F);
    expect_hand_over(&pair, RATE + 1, 0.3F, FALSE);
    assert_smooth_and_settled(&pair);
}

static void test_stop_seek_speed_and_reset(void) {
    static const char *const COMMANDS[] = {"layer/l/stop", "layer/l/seek 0.1", "layer/l/speed 0",
                                           "layer/l/speed -0.5", "reset"};
    for (guint i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        g_auto(Pair) pair = pair_new("gym", "<layer name='l'/>");
        pair_run(&pair, 5);
        pair_send(&pair, "layer/l/hold ramp", 0.3F);
        pair_run(&pair, 40);
        pair_send(&pair, COMMANDS[i], 0.3F);
        pair_run(&pair, 25);
        g_assert_cmpfloat(worst_pop(&pair, pair.faded_trace), <=, 1);
        g_assert_cmpfloat(test_stage_difference(pair.faded, pair.cut, AB_PARTS_ALL), <, 0.01);
    }
}

static void test_other_parts_never_differ(void) {
    static const char XML[] = "<mask name='none'/><layer name='base' motion='sway'/>"
                              "<layer name='top' motion='jog' mask='none'/>";
    g_autoptr(TestStage) one = test_stage_new("gym", XML);
    g_autoptr(TestStage) two = test_stage_new("gym", XML);
    test_stage_send(one, "layer/top/part/Legs 1 1");
    test_stage_send(two, "layer/top/part/Legs 1 1");
    for (int tick = 0; tick < 90; tick++) {
        if (tick % 20 == 10) {
            test_stage_send(two, "layer/top/part/LeftArm %d %f", tick / 20 % 2, tick / 200.0);
        }
        test_stage_step(one);
        test_stage_step(two);
        AbPartSet others = AB_PARTS_ALL & ~AB_PART_BIT(AB_PART_LEFT_ARM);
        g_assert_cmpfloat(test_stage_difference(one, two, others), <, 1e-4);
    }
}

/* Half-way to a half turn is a quarter turn one way or the other, and the ways change places. */
static void test_short_arc_changes_sides(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<layer name='l' motion='roll' weight='0.5'/>");
    g_autoptr(TestTrace) trace = test_trace_new(RATE);
    for (int tick = 0; tick <= 78; tick++, test_stage_step(stage)) {
        test_trace_add(trace, test_stage_view(stage));
    }
    int arm = AB_ROLE_LEFT_UPPER_ARM;
    g_assert_cmpfloat(test_trace_peak(trace, arm), <, test_pop_bound(4, 6 * AB_PI / (0.3F * 0.3F)));
    g_assert_cmpfloat(ab_quat_twist(test_trace_rotation(trace, 3, arm), AB_VEC3_X), <, -1);
    assert_quat_near(test_trace_rotation(trace, 66, arm), ab_quat_about(AB_VEC3_X, 80 * AB_DEGREE),
                     0.02);
}

static const char *pick(GRand *random, const char *const *choices) {
    return choices[g_rand_int_range(random, 0, (int)g_strv_length((char **)choices))];
}

static void send_random_command(Pair *pair, GRand *random, const char *const *clips) {
    static const char *const LAYERS[] = {"greta", "action", NULL};
    static const char *const WEIGHTS[] = {"0", "1", "1", "0.5", "0.2", NULL};
    static const char *const PARTS[] = {"Head", "Trunk",   "Arms",      "Hands", "Legs",
                                        "Face", "LeftArm", "RightHand", "Hips",  NULL};
    const char *layer = pick(random, LAYERS);
    const char *weight = pick(random, WEIGHTS);
    const char *part = pick(random, PARTS);
    const char *clip = pick(random, clips);
    int kind = g_rand_int_range(random, 0, 10);
    g_autofree char *command = kind < 2 ? g_strdup_printf("layer/%s/weight %s", layer, weight)
                               : kind < 6
                                   ? g_strdup_printf("layer/%s/part/%s %s", layer, part, weight)
                               : kind < 7 ? g_strdup_printf("layer/action/loop %s", clip)
                               : kind < 8 ? g_strdup_printf("layer/action/play %s", clip)
                               : kind < 9 ? g_strdup_printf("param/speed %s", weight)
                                          : g_strdup("layer/action/stop");
    pair_send(pair, command, 0.3F);
}

static void run_random_commands(const char *path, int seconds, int count, guint32 seed) {
    static const char *const CLIPS[] = {"idle", "walk", "wave", "sit", NULL};
    g_auto(Pair) pair = pair_new(NULL, TEST_PLAIN_HANDS);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    add_clips(&pair, NULL, CLIPS);
    add_source(&pair, NULL, "", path, (seconds + 10) * RATE);
    test_stage_play(pair.faded, path);
    test_stage_play(pair.cut, path);
    pair_run(&pair, 5);
    for (int i = 0; i < count; i++) {
        send_random_command(&pair, random, CLIPS);
        pair_run(&pair, g_rand_int_range(random, 2, 2 * seconds * RATE / count));
    }
    pair_send(&pair, "layer/action/stop", 0.3F);
    pair_run(&pair, 5 * RATE);
    assert_smooth_and_settled(&pair);
}

static void test_random_commands_over_the_demo(void) {
    g_autofree char *path = test_source_path("config/demo/push-demo.abrec");
    for (guint32 seed = 1; seed <= 10; seed++) {
        run_random_commands(path, 15, 100, seed);
    }
}

/* In degrees a tick: how far a joint's change of speed passes the greatest that it has in `plain`
 * within a tenth of a second. */
static float worst_added_jolt(const TestTrace *careful, const TestTrace *plain) {
    float worst = 0;
    for (int joint = 0; joint < careful->joint_count; joint++) {
        for (int tick = 0; tick < careful->tick_count; tick++) {
            float own = test_trace_acceleration(careful, tick, joint);
            float added = own;
            for (int near = MAX(tick - 6, 0);
                 added > worst && near <= MIN(tick + 6, plain->tick_count - 1); near++) {
                added = MIN(added, own - test_trace_acceleration(plain, near, joint));
            }
            worst = MAX(worst, added);
        }
    }
    return worst / AB_DEGREE / (RATE * RATE);
}

/* A hand that lands on the body has to slow, so the fades' bound is not for it. */
static void test_careful_hands_add_no_jolt(void) {
    static const char *const CLIPS[] = {"idle", "walk", "wave", "sit", NULL};
    g_autofree char *path = test_source_path("config/demo/push-demo.abrec");
    for (guint32 seed = 1; seed <= 10; seed++) {
        g_auto(Pair) careful = pair_new(NULL, "");
        g_auto(Pair) plain = pair_new(NULL, TEST_PLAIN_HANDS);
        Pair *pairs[] = {&careful, &plain};
        for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
            g_autoptr(GRand) random = g_rand_new_with_seed(seed);
            test_stage_play(pairs[i]->faded, path);
            for (int count = 0; count < 100; count++) {
                send_random_command(pairs[i], random, CLIPS);
                pair_run(pairs[i], g_rand_int_range(random, 2, 18));
            }
        }
        float added = worst_added_jolt(careful.faded_trace, plain.faded_trace);
        g_test_message("seed %u: %.1f degrees", seed, added);
        g_assert_cmpfloat(added, <, 4);
    }
}

static void test_random_commands_over_recordings(void) {
    static const struct {
        const char *name;
        int seconds, count;
    } RECORDINGS[] = {{"long-speech", 45, 400}, {"replace", 15, 150},
                      {"append", 15, 150},      {"bml", 15, 100},
                      {"emotions", 15, 100},    {"gaze-head-torso", 12, 100}};
    for (guint i = 0; i < G_N_ELEMENTS(RECORDINGS); i++) {
        g_autofree char *name = g_strdup_printf("recordings/push-%s.abrec", RECORDINGS[i].name);
        g_autofree char *path = test_data_path(name);
        if (!path) {
            return;
        }
        run_random_commands(path, RECORDINGS[i].seconds, RECORDINGS[i].count, i);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/transitions/back-again", "layer/l/loop sway", test_interrupted_fade);
    g_test_add_data_func("/transitions/on-to-a-third", "layer/l/loop slow", test_interrupted_fade);
    g_test_add_func("/transitions/still-sources", test_still_sources);
    g_test_add_data_func("/transitions/end-of-play", "layer/l/play ramp", test_ends_of_motions);
    g_test_add_data_func("/transitions/end-of-hold", "layer/l/hold ramp", test_ends_of_motions);
    g_test_add_func("/transitions/stop-seek-speed-reset", test_stop_seek_speed_and_reset);
    g_test_add_func("/transitions/other-parts", test_other_parts_never_differ);
    g_test_add_func("/transitions/short-arc", test_short_arc_changes_sides);
    g_test_add_func("/transitions/random/demo", test_random_commands_over_the_demo);
    g_test_add_func("/transitions/random/recordings", test_random_commands_over_recordings);
    g_test_add_func("/transitions/random/careful-hands", test_careful_hands_add_no_jolt);
    return g_test_run();
}
