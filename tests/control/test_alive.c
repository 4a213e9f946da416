/* One character's idle life. */
#include "animblend/control/alive.h"
#include "control/head/head.h"
#include "support/data.h"
#include "support/life.h"
#include "support/pop.h"

#define NONE "breath='0' blink='0' eyes='0' sway='0' nod='0' avert='0'"

static TestStage *stage_at(int rate, const char *inside) {
    g_autofree char *xml = g_strdup_printf(
        "<animblend rate='%d'><character name='a'>%s</character></animblend>", rate, inside);
    return test_stage_new(NULL, xml);
}

static TestStage *seeded(int seed) {
    g_autofree char *element = g_strdup_printf("<alive seed='%d'/>", seed);
    return stage_at(30, element);
}

static float at(const GArray *times, guint index) {
    return g_array_index(times, float, index);
}

static void assert_human_intervals(const GArray *times) {
    float mean = (at(times, times->len - 1) - at(times, 0)) / (times->len - 1);
    float variance = 0;
    for (guint i = 1; i < times->len; i++) {
        variance += powf(at(times, i) - at(times, i - 1) - mean, 2) / (times->len - 1);
    }
    g_assert_cmpfloat(sqrtf(variance), >, 0.3 * mean);
}

static float share_coinciding(const GArray *these, const GArray *those) {
    int count = 0;
    for (guint i = 0; i < these->len; i++) {
        gboolean any = FALSE;
        for (guint j = 0; j < those->len; j++) {
            any |= fabsf(at(these, i) - at(those, j)) < 0.2F;
        }
        count += any;
    }
    return (float)count / these->len;
}

static void test_blinks(void) {
    g_autoptr(GArray) others = NULL;
    for (int seed = 0; seed < 6; seed++) {
        g_autoptr(TestStage) stage = seeded(seed);
        g_auto(TestLife) life = test_life_watch(stage, 180);
        GArray *times = test_life_blinks(&life);
        g_assert_cmpuint(times->len, >=, 3 * 12);
        g_assert_cmpuint(times->len, <=, 3 * 22);
        assert_human_intervals(times);
        if (others) {
            g_assert_cmpfloat(share_coinciding(times, others), <, 0.25);
            g_array_unref(others);
        }
        others = times;
    }
}

/* The least, over lags of 3 to 60 s, of the mean distance between the path and itself. */
static float closest_repeat(const TestLife *life) {
    const AbVec3 *path = (const AbVec3 *)(void *)life->heads->data;
    float closest = INFINITY;
    for (guint lag = 3 * (guint)life->rate; lag <= 60 * (guint)life->rate; lag += 2) {
        float sum = 0;
        int count = 0;
        for (guint tick = lag; tick < life->heads->len; tick += 10, count++) {
            sum += ab_vec3_distance(path[tick], path[tick - lag]);
        }
        closest = MIN(closest, sum / count);
    }
    return closest;
}

static void test_the_head_never_repeats(void) {
    static const char *const SCENES[] = {"<alive/>", "<alive/><layer name='l' motion='sit'/>", ""};
    for (guint i = 0; i < G_N_ELEMENTS(SCENES); i++) {
        g_autoptr(TestStage) stage = stage_at(30, SCENES[i]);
        g_auto(TestLife) life = test_life_watch(stage, 150);
        g_test_message("%s repeats within %.1f mm", SCENES[i], 1000 * closest_repeat(&life));
        g_assert_cmpint(closest_repeat(&life) > 0.003F, ==, *SCENES[i] != 0);
    }
}

static void check_weight_shifts(const char *avatar) {
    g_autoptr(TestStage) stage = test_stage_new(avatar, "<alive/>");
    float size = test_joint_of(stage, 0, AB_ROLE_LEFT_UPPER_LEG).t.y / 0.89F;
    float glide = 0;
    float low = INFINITY;
    float high = -INFINITY;
    for (int tick = 0; tick < 60 * 60; tick++) {
        AbVec3 left = test_joint_of(stage, 0, AB_ROLE_LEFT_FOOT).t;
        AbVec3 right = test_joint_of(stage, 0, AB_ROLE_RIGHT_FOOT).t;
        test_stage_step(stage);
        glide += MAX(ab_vec3_distance(left, test_joint_of(stage, 0, AB_ROLE_LEFT_FOOT).t),
                     ab_vec3_distance(right, test_joint_of(stage, 0, AB_ROLE_RIGHT_FOOT).t));
        low = MIN(low, test_joint_of(stage, 0, AB_ROLE_LEFT_UPPER_LEG).t.x);
        high = MAX(high, test_joint_of(stage, 0, AB_ROLE_LEFT_UPPER_LEG).t.x);
    }
    g_test_message("%s: the feet glide %.2f cm as the hips move %.1f",
                   avatar ? avatar : "mannequin", 100 * glide / size, 100 * (high - low) / size);
    g_assert_cmpfloat(glide / size, <, 0.01);
    g_assert_cmpfloat((high - low) / size, >, 0.03);
}

static void test_weight_shifts_on_still_feet(void) {
    check_weight_shifts(NULL);
    check_weight_shifts("strays");
}

static AbFaceReading read_face(const AbCharacterView *view, const AbFace *face) {
    AbTroupe troupe;
    AbFaceReading reading;
    ab_troupe_begin(&troupe, ab_mixer_workspace(view->binding->mixer), view->layout);
    ab_troupe_add(&troupe, (float *)view->pose, NULL, 0);
    ab_troupe_close(&troupe);
    AB_CHOSEN(ab_face_read)(&troupe, face, &reading);
    ab_troupe_flush(&troupe);
    return reading;
}

static void test_other_avatars(void) {
    static const char *const AVATARS[] = {"rigs/rpm-brunette-t.glb", "vrm/Godette-vrm0.vrm",
                                          "fbx/rocketbox-Female_Adult_01.fbx", "autodesk/Paul.fbx"};
    for (guint i = 0; i < G_N_ELEMENTS(AVATARS); i++) {
        g_autofree char *name = g_strconcat("assets/", AVATARS[i], NULL);
        g_autofree char *path = test_data_path(name);
        if (!path) {
            return;
        }
        check_weight_shifts(path);
        g_autoptr(TestStage) stage = test_stage_new(path, "<alive/>");
        const AbCharacterView *view = test_stage_view(stage);
        const AbFace *face = ab_head_face(ab_character_controller(view, &AB_HEAD_CONTROLLER));
        float deepest = 0;
        for (int tick = 0; tick < 600; tick++, test_stage_step(stage)) {
            deepest = MAX(deepest, read_face(view, face).lids);
        }
        g_assert_cmpfloat(deepest, >, 0.99);
    }
}

static void test_rates_agree(void) {
    g_autoptr(TestStage) slow = stage_at(30, "<alive/>");
    g_auto(TestLife) wanted = test_life_watch(slow, 60);
    for (int factor = 2; factor <= 4; factor *= 2) {
        g_autoptr(TestStage) stage = stage_at(30 * factor, "<alive/>");
        g_auto(TestLife) life = test_life_watch(stage, 60);
        for (guint tick = 0; tick < wanted.lids->len; tick++) {
            guint own = (tick + 1) * factor - 1;
            g_assert_cmpfloat_with_epsilon(at(life.lids, own), at(wanted.lids, tick), 0.02);
            g_assert_cmpfloat(ab_vec3_distance(g_array_index(life.heads, AbVec3, own),
                                               g_array_index(wanted.heads, AbVec3, tick)),
                              <, 1e-4);
        }
    }
}

static gboolean same_bytes(const TestStage *a, const TestStage *b) {
    const AbCharacterView *view = test_stage_view(a);
    return memcmp(view->pose, test_stage_view(b)->pose, view->layout->size * sizeof(float)) == 0;
}

static void test_the_seed_decides(void) {
    g_autoptr(TestStage) one = seeded(7);
    g_autoptr(TestStage) same = seeded(7);
    g_autoptr(TestStage) other = seeded(8);
    for (int tick = 0; tick < 600; tick++) {
        test_stage_step(one);
        test_stage_step(same);
        test_stage_step(other);
        g_assert_true(same_bytes(one, same));
        g_assert_false(same_bytes(one, other));
    }
}

static void test_skipped_ticks_change_nothing(void) {
    g_autoptr(TestStage) watched = seeded(3);
    g_autoptr(TestStage) unseen = seeded(3);
    test_stage_run(watched, 100);
    unseen->tick = watched->tick - 1;
    test_stage_step(unseen);
    g_assert_cmpfloat(test_stage_difference(watched, unseen, AB_PARTS_ALL), <, 0.01);
}

static void test_a_reset_repeats_the_trial(void) {
    g_autoptr(TestStage) fresh = seeded(5);
    g_autoptr(TestStage) again = seeded(5);
    test_stage_send(again, "alive 2");
    test_stage_run(again, 13);
    test_stage_send(again, "reset 0");
    test_stage_step(again);
    for (int tick = 0; tick < 600; tick++) {
        test_stage_step(fresh);
        test_stage_step(again);
        g_assert_cmpfloat(test_stage_difference(fresh, again, AB_PARTS_ALL), <, 0.01);
        g_assert_cmpfloat_with_epsilon(test_stage_shape(fresh, "eyeBlinkLeft"),
                                       test_stage_shape(again, "eyeBlinkLeft"), 0.01);
    }
}

static void assert_still(TestStage *stage) {
    const AbCharacterView *view = test_stage_view(stage);
    gsize size = view->layout->size * sizeof(float);
    g_autofree float *before = g_memdup2(view->pose, size);
    for (int tick = 0; tick < 900; tick++, test_stage_step(stage)) {
        g_assert_cmpmem(before, size, view->pose, size);
    }
}

static void test_0_is_perfectly_still(void) {
    g_autoptr(TestStage) stage = seeded(1);
    test_stage_run(stage, 9);
    test_stage_send(stage, "alive 0 1");
    test_stage_run(stage, 1.1);
    assert_still(stage);
    test_stage_send(stage, "alive 1");
    g_auto(TestLife) life = test_life_watch(stage, 20);
    g_autoptr(GArray) blinks = test_life_blinks(&life);
    g_assert_cmpuint(blinks->len, >, 2);

    g_autoptr(TestStage) none = stage_at(30, "<alive " NONE "/>");
    test_stage_run(none, 2);
    assert_still(none);
}

/* With every other amount at 0, one behaviour moves its own part alone. */
static void test_each_amount_is_separate(void) {
    static const struct {
        const char *name;
        gboolean lids, eyes, trunk, legs;
    } CASES[] = {
        {"breath", 0, 0, 1, 0}, {"blink", 1, 0, 0, 0}, {"eyes", 0, 1, 0, 0}, {"sway", 0, 1, 1, 1}};
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GString) element = g_string_new("<alive " NONE "/>");
        g_autofree char *off = g_strconcat(CASES[i].name, "='0'", NULL);
        g_string_replace(element, off, "", 1);
        g_autoptr(TestStage) stage = stage_at(30, element->str);
        g_autoptr(TestStage) still = stage_at(30, "<alive " NONE "/>");
        g_auto(TestLife) life = test_life_watch(stage, 20.5);
        g_autoptr(GArray) blinks = test_life_blinks(&life);
        g_assert_cmpint(blinks->len > 0, ==, CASES[i].lids);
        g_assert_cmpint(test_stage_difference(stage, still, AB_PART_BIT(AB_PART_EYES)) > 0.01, ==,
                        CASES[i].eyes);
        g_assert_cmpint(test_stage_difference(stage, still, AB_PART_BIT(AB_PART_TRUNK)) > 0.001, ==,
                        CASES[i].trunk);
        g_assert_cmpint(test_stage_difference(stage, still, AB_PARTS_LEGS) > 0.01, ==,
                        CASES[i].legs);
    }
}

static void test_the_body_never_pops(void) {
    static const char *const COMMANDS[] = {"alive 0.2", "alive 2 1", "reset",
                                           "nod 2",     "alive 0 1", "reset"};
    g_autoptr(TestStage) stage = stage_at(60, "<alive/>");
    g_autoptr(TestTrace) trace = test_trace_new(60);
    for (int tick = 0; tick < 60 * 80; tick++, test_stage_step(stage)) {
        if (tick % 700 == 699) {
            test_stage_send(stage, "%s", COMMANDS[tick / 700]);
        }
        test_trace_add(trace, test_stage_view(stage));
    }
    for (int joint = 0; joint < trace->joint_count; joint++) {
        if (test_stage_view(stage)->layout->rig->joints[joint].part != AB_PART_EYES) {
            g_assert_cmpfloat(test_trace_peak(trace, joint), <, 36); /* a jump of 0.01 rad */
        }
    }
}

static void test_loops_start_out_of_phase(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<alive " NONE "/><layer name='l' motion='slow'/>");
    test_stage_send(stage, "/spawn b a");
    test_stage_send(stage, "/spawn c a");
    test_stage_step(stage);
    AbQuat b = test_joint_of(stage, 1, AB_ROLE_LEFT_HAND).r;
    g_assert_cmpfloat(ab_quat_angle(b, test_joint_of(stage, 2, AB_ROLE_LEFT_HAND).r), >, 0.01);

    static const char OFFSET[] = "<layer name='l' motion='slow' offset='0.5'/>";
    g_autofree char *alive = g_strconcat("<alive " NONE "/>", OFFSET, NULL);
    g_autoptr(TestStage) given = test_stage_new("gym", alive);
    g_autoptr(TestStage) plain = test_stage_new("gym", OFFSET);
    g_assert_cmpfloat(test_stage_difference(given, plain, AB_PARTS_ALL), <, 1e-3);
}

static void test_refusals(void) {
    g_autoptr(GError) error = NULL;
    g_assert_null(test_blueprint_new(NULL, "\n\n<alive blink='3'/>", &error));
    g_assert_true(g_str_has_prefix(error->message, "stage.xml:3:"));
    g_autoptr(TestStage) stage = test_stage_new("gym", "");
    g_assert_false(test_stage_try(stage, "alive 2.5", NULL));
    g_assert_false(test_stage_try(stage, "nod 1.5", NULL));
    g_assert_false(ab_mapper_can_blink(test_stage_view(stage)->info->mapper));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/alive/blinks", test_blinks);
    g_test_add_func("/alive/no-repeat", test_the_head_never_repeats);
    g_test_add_func("/alive/weight", test_weight_shifts_on_still_feet);
    g_test_add_func("/alive/avatars", test_other_avatars);
    g_test_add_func("/alive/rates", test_rates_agree);
    g_test_add_func("/alive/seed", test_the_seed_decides);
    g_test_add_func("/alive/skipped-ticks", test_skipped_ticks_change_nothing);
    g_test_add_func("/alive/reset", test_a_reset_repeats_the_trial);
    g_test_add_func("/alive/still", test_0_is_perfectly_still);
    g_test_add_func("/alive/amounts", test_each_amount_is_separate);
    g_test_add_func("/alive/no-pops", test_the_body_never_pops);
    g_test_add_func("/alive/phase", test_loops_start_out_of_phase);
    g_test_add_func("/alive/refusals", test_refusals);
    return g_test_run();
}
