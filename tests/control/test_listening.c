/* Idle life among others: speakers, GRETA and a face tracker. */
#include "support/data.h"
#include "support/life.h"

#define GROUP(alive)                                                                               \
    "<animblend><character name='a' z='-1'><alive " alive "/></character>"                         \
    "<character name='b' x='0.87' z='0.5' yaw='-120'><alive " alive "/></character>"               \
    "<character name='c' x='-0.87' z='0.5' yaw='120'><alive " alive "/></character></animblend>"

/* Phrases of 1.6 s with pauses of 0.5 s, as the voice controller would report them. */
static void step_with_speaker(TestStage *stage, int speaker) {
    for (int i = 0; i < ab_scene_character_count(stage->scene); i++) {
        AbCharacterView *view = (AbCharacterView *)ab_scene_character(stage->scene, i);
        view->voice =
            (AbVoiceState){i == speaker, (float)(i == speaker && stage->tick % 126 < 96), 0};
    }
    test_stage_step(stage);
}

static float gaze_miss(const TestStage *stage, int who, int whom) {
    return test_miss(stage, who, AB_ROLE_LEFT_EYE, test_joint_of(stage, whom, AB_ROLE_LEFT_EYE).t);
}

static void test_listeners_turn_to_the_speaker(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, GROUP("avert='0'"));
    for (int speaker = 0; speaker < 3; speaker++) {
        int turned[3] = {0};
        for (int tick = 0; tick < 150; tick++) {
            step_with_speaker(stage, speaker);
            for (int i = 0; i < 3; i++) {
                turned[i] = i != speaker && gaze_miss(stage, i, speaker) > 6 ? tick : turned[i];
            }
        }
        int one = turned[(speaker + 1) % 3];
        int other = turned[(speaker + 2) % 3];
        g_assert_cmpint(MAX(one, other), <, 75);
        g_assert_cmpint(MAX(one, other), >, 12);
        g_assert_cmpint(one, !=, other);
        g_assert_cmpfloat(MIN(gaze_miss(stage, speaker, (speaker + 1) % 3),
                              gaze_miss(stage, speaker, (speaker + 2) % 3)),
                          <, 6);
    }
    for (int tick = 0; tick < 60 * 14; tick++) {
        step_with_speaker(stage, -1);
    }
    AbVec3 speaker = test_joint_of(stage, 2, AB_ROLE_HEAD).t;
    g_assert_cmpfloat(test_miss(stage, 0, AB_ROLE_HEAD, speaker), >, 18);
}

static void test_look_and_attend_off_win(void) {
    g_autoptr(TestStage) looking = test_stage_new(NULL, GROUP(""));
    g_autoptr(TestStage) aloof = test_stage_new(NULL, GROUP("attend='off' eyes='0'"));
    test_stage_send(looking, "look -1 1.5 2");
    for (int tick = 0; tick < 60 * 30; tick++) {
        step_with_speaker(looking, 1);
        step_with_speaker(aloof, 1);
        g_assert_cmpfloat(gaze_miss(aloof, 0, 1), >, 20);
        g_assert_true(tick < 90 ||
                      test_miss(looking, 0, AB_ROLE_LEFT_EYE, (AbVec3){-1, 1.5F, 2}) < 1);
    }
}

static float share_averted(int speaker) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, GROUP(""));
    int averted = 0;
    test_stage_send(stage, "look b");
    for (int tick = 0; tick < 60 * 120; tick++) {
        step_with_speaker(stage, speaker);
        averted += gaze_miss(stage, 0, 1) > 7;
    }
    return averted / (60 * 120.0F);
}

static void test_speakers_glance_away_more(void) {
    g_assert_cmpfloat_with_epsilon(share_averted(1), 1.1 / 7, 0.05);
    g_assert_cmpfloat_with_epsilon(share_averted(0), 2.0 / 5, 0.07);
}

static float head_pitch(const TestStage *stage) {
    return -asinf(ab_quat_rotate(test_joint_of(stage, 0, AB_ROLE_HEAD).r, AB_VEC3_Z).y) / AB_DEGREE;
}

static void test_nods_come_in_pauses(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, GROUP("sway='0' avert='0' breath='0'"));
    g_auto(TestLife) life = test_life_new(60);
    int nods = 0;
    gint64 last = -1000;
    float level = NAN;
    while (stage->tick < 60 * 120) {
        step_with_speaker(stage, 1);
        test_life_add(&life, stage, 0);
        level = stage->tick == 95 ? head_pitch(stage) : level;
        if (head_pitch(stage) > level + 2.5F && stage->tick > last + 90) {
            g_assert_cmpint(stage->tick % 126, >=, 96);
            g_assert_cmpint(stage->tick - last, >=, 180);
            g_assert_cmpfloat(gaze_miss(stage, 0, 1), <, 4);
            last = stage->tick;
            nods++;
        }
    }
    g_assert_cmpint(nods, >=, 8); /* of 57 pauses */
    g_assert_cmpint(nods, <=, 24);
    g_autoptr(GArray) blinks = test_life_blinks(&life);
    g_assert_cmpuint(blinks->len, >=, 2 * 18);
    g_assert_cmpuint(blinks->len, <=, 2 * 28);
}

static void test_the_nod_command(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "<look replace-head='on'/>");
    test_stage_send(stage, "look 1 1.6 3");
    test_stage_run(stage, 2);
    float level = head_pitch(stage);
    int dips = 0;
    test_stage_send(stage, "nod 3");
    g_assert_true(ab_scene_has_work(stage->scene));
    for (int tick = 0; tick < 120; tick++) {
        gboolean was_down = head_pitch(stage) > level + 4;
        test_stage_step(stage);
        dips += !was_down && head_pitch(stage) > level + 4;
        g_assert_cmpfloat(test_miss(stage, 0, AB_ROLE_LEFT_EYE, (AbVec3){1, 1.6F, 3}), <, 1);
    }
    g_assert_cmpint(dips, ==, 3);
    g_assert_false(ab_scene_has_work(stage->scene));
}

static GArray *blinks_under_the_demo(const char *element) {
    g_autofree char *path = test_source_path("config/demo/push-demo.abrec");
    g_autoptr(TestStage) stage = test_stage_new(NULL, element);
    test_stage_play(stage, path);
    g_auto(TestLife) life = test_life_watch(stage, 14.2);
    for (guint i = 0; i < life.lids->len; i++) {
        /* GRETA's blinks peak for one frame, which ticks may miss. */
        float *lid = &g_array_index(life.lids, float, i);
        *lid = *lid >= 0.5F ? 1 : *lid;
    }
    return test_life_blinks(&life);
}

static void test_gretas_blinks_win(void) {
    g_autoptr(GArray) alone = blinks_under_the_demo("");
    g_assert_cmpuint(alone->len, >=, 3);
    for (int seed = 0; seed < 4; seed++) {
        g_autofree char *element = g_strdup_printf("<alive seed='%d'/>", seed);
        g_autoptr(GArray) times = blinks_under_the_demo(element);
        g_assert_cmpuint(times->len, ==, alone->len);
        for (guint i = 0; i < times->len; i++) {
            g_assert_cmpfloat_with_epsilon(g_array_index(times, float, i),
                                           g_array_index(alone, float, i), 0.04);
        }
    }
}

static void test_a_tracker_has_the_eyes_until_it_is_lost(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "<alive/>");
    g_autoptr(TestStage) tracked = test_stage_new(NULL, "");
    for (int tick = 0; tick < 60 * 20; tick++) {
        for (TestStage **each = (TestStage *[]){stage, tracked, NULL}; *each; each++) {
            test_stage_send(*each, "/avatar/parameters/v2/EyeLid 0.75");
            test_stage_send(*each, "/avatar/parameters/v2/EyeX 0.2");
            test_stage_step(*each);
        }
        if (tick > 60) {
            g_assert_cmpfloat(test_stage_shape(stage, "eyeBlinkLeft"), <, 1e-3);
            g_assert_cmpfloat(test_stage_difference(stage, tracked, AB_PART_BIT(AB_PART_EYES)), <,
                              0.01);
        }
    }
    g_auto(TestLife) life = test_life_watch(stage, 20);
    g_autoptr(GArray) blinks = test_life_blinks(&life);
    g_assert_cmpuint(blinks->len, >=, 2);
}

static void test_a_held_lid_stays(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "<alive/>");
    test_stage_send(stage, "shape/eyeBlinkLeft 0.3 0");
    for (int tick = 0; tick < 60 * 20; tick++) {
        test_stage_step(stage);
        g_assert_cmpfloat(test_stage_shape(stage, "eyeBlinkLeft"), ==, 0.3F);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/listening/attention", test_listeners_turn_to_the_speaker);
    g_test_add_func("/listening/look-wins", test_look_and_attend_off_win);
    g_test_add_func("/listening/aversion", test_speakers_glance_away_more);
    g_test_add_func("/listening/nods", test_nods_come_in_pauses);
    g_test_add_func("/listening/nod-command", test_the_nod_command);
    g_test_add_func("/listening/greta", test_gretas_blinks_win);
    g_test_add_func("/listening/tracker", test_a_tracker_has_the_eyes_until_it_is_lost);
    g_test_add_func("/listening/held-lid", test_a_held_lid_stays);
    return g_test_run();
}
