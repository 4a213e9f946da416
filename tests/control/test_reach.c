/* Reaching and pointing: where the hand gets to, how it moves, and what is said of it. */
#include <string.h>

#include "support/arms.h"
#include "support/data.h"
#include "support/humanoid.h"

#define MOST_JOLT 2
#define AHEAD ((AbVec3){-0.15F, 1.25F, 0.45F})

static const char *const HANDS[] = {"left", "right"};

static void send_place(TestStage *stage, const char *command, AbVec3 place, const char *rest) {
    test_stage_send(stage, "%s %f %f %f%s", command, place.x, place.y, place.z, rest);
}

static void move_object(TestStage *stage, AbVec3 place) {
    send_place(stage, "/object/o", place, " 0 0 0 1");
}

/* Asserts the states of the `reach` events since the last call. */
static void assert_states(TestStage *stage, const char *expected) {
    g_autoptr(GRegex) regex =
        g_regex_new("^(?:reach a \\w+ (\\w+ ))?.*\n", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *states = g_regex_replace(regex, stage->events->str, -1, 0, "\\1", 0, NULL);
    g_assert_cmpstr(g_strchomp(states), ==, expected);
    g_string_truncate(stage->events, 0);
}

static AbVec3 direction(float outward, float upward, AbSide side) {
    outward *= side == AB_SIDE_LEFT ? AB_DEGREE : -AB_DEGREE;
    upward *= AB_DEGREE;
    return (AbVec3){sinf(outward) * cosf(upward), sinf(upward), cosf(outward) * cosf(upward)};
}

static float between(GRand *random, float low, float high) {
    return (float)g_rand_double_range(random, low, high);
}

/* Some of the orders interrupt the one before. The lowest places need the trunk. */
static void check_random_orders(TestStage *stage, AbSide side, float lowest, GRand *random) {
    static const char *const GRIPS[] = {"", " touch", " shake", " offer"};
    const AbCharacterView *character = test_stage_view(stage);
    AbVec3 shoulder = test_joint(character, AB_ROLE_LEFT_UPPER_ARM, side);
    float length = test_arm_length(character);
    TestArmMeter meter = {0};
    for (int i = 0; i < 25; i++) {
        gboolean points = i % 5 == 4;
        float outward = between(random, -20, 90);
        float upward = between(random, lowest, 45);
        float far = points ? between(random, 2, 12)
                           : between(random, 0.75F, upward < 0 && outward < 45 ? 1.3F : 1);
        AbVec3 place =
            ab_vec3_add(shoulder, ab_vec3_scale(direction(outward, upward, side), far * length));
        g_autofree char *command = g_strconcat(points ? "point/" : "reach/", HANDS[side], NULL);
        send_place(stage, command, place, points ? "" : GRIPS[i % 5]);
        if (between(random, 0, 1) < 0.3F) {
            test_meter_run(&meter, stage, between(random, 0.05F, 0.7F));
            continue;
        }
        test_meter_run(&meter, stage, 1.8);
        if (points) {
            g_assert_cmpfloat(test_ray_miss(character, side, place), <, 2);
        } else {
            assert_vec3_near(test_palm(character, side), place, 0.01);
        }
    }
    test_stage_send(stage, "reach/%s", HANDS[side]);
    test_meter_run(&meter, stage, 2);
    g_test_message("orders: jolt %.2f", meter.jolt);
    g_assert_cmpfloat(meter.jolt, <, MOST_JOLT);
}

/* A spiral over the whole sphere, through the body too. An elbow that flipped would jolt. */
static void check_sweep(TestStage *stage, float radius) {
    const AbCharacterView *character = test_stage_view(stage);
    AbVec3 shoulder = test_joint(character, AB_ROLE_LEFT_UPPER_ARM, AB_SIDE_RIGHT);
    float length = test_arm_length(character);
    TestArmMeter meter = {0};
    for (int tick = 0; tick < 1200; tick++) {
        AbVec3 way = direction(1.2F * (float)tick, 85 - (float)tick / 7, AB_SIDE_RIGHT);
        move_object(stage, ab_vec3_add(shoulder, ab_vec3_scale(way, radius * length)));
        if (tick == 0) {
            test_stage_send(stage, "reach/right o");
        }
        test_meter_run(&meter, stage, 1.0 / 60);
    }
    AbVec3 ahead = ab_vec3_add(shoulder, (AbVec3){0, -0.2F * length, 0.8F * length});
    move_object(stage, ahead);
    test_meter_run(&meter, stage, 2);
    assert_vec3_near(test_palm(character, AB_SIDE_RIGHT), ahead, 0.01);
    test_stage_send(stage, "reach/right");
    test_meter_run(&meter, stage, 2);
    g_test_message("sweep: jolt %.2f", meter.jolt);
    g_assert_cmpfloat(meter.jolt, <, MOST_JOLT);
}

static void test_workspace(gconstpointer adult) {
    g_autoptr(AbBlueprint) blueprint = test_adult_blueprint(adult);
    if (!blueprint) {
        return;
    }
    g_autoptr(TestStage) stage = test_stage_of(blueprint);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    check_random_orders(stage, AB_SIDE_LEFT, -45, random);
    check_random_orders(stage, AB_SIDE_RIGHT, -45, random);
    check_sweep(stage, 0.55F);
    check_sweep(stage, 0.9F);
    check_sweep(stage, 1.5F);
    test_stage_sit(stage);
    check_random_orders(stage, AB_SIDE_RIGHT, -20, random);
    check_sweep(stage, 0.8F);
}

/* It has one peak of speed near the middle, and is bowed but not an arc. */
static void test_path(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    AbVec3 start = test_palm(test_stage_view(stage), AB_SIDE_RIGHT);
    AbVec3 line = ab_vec3_normalize(ab_vec3_sub(AHEAD, start));
    float distance = ab_vec3_distance(AHEAD, start);
    send_place(stage, "reach/right", AHEAD, "");
    AbVec3 last = start;
    float fastest = 0;
    float bow = 0;
    gint64 peak = 0;
    while (!strstr(stage->events->str, "arrived") && stage->tick < 120) {
        test_stage_step(stage);
        AbVec3 palm = test_palm(test_stage_view(stage), AB_SIDE_RIGHT);
        peak = ab_vec3_distance(palm, last) > fastest ? stage->tick : peak;
        fastest = MAX(fastest, ab_vec3_distance(palm, last));
        bow = MAX(bow, ab_vec3_length(ab_vec3_cross(ab_vec3_sub(palm, start), line)));
        last = palm;
    }
    g_assert_cmpfloat_with_epsilon((double)stage->tick / 60, 0.5 + 0.4 * distance, 0.1);
    g_assert_cmpfloat_with_epsilon((double)peak / (double)stage->tick, 0.5, 0.15);
    g_assert_cmpfloat_with_epsilon(bow / distance, 0.12, 0.08);
    AbVec3 elbow = test_stage_world(stage, AB_ROLE_RIGHT_LOWER_ARM);
    g_assert_cmpfloat(elbow.y, <, AHEAD.y);
    g_assert_cmpfloat(elbow.x, <, AHEAD.x);
}

static float fingertip_to_wrist(const TestStage *stage, AbRole distal) {
    return ab_vec3_distance(test_stage_world(stage, distal),
                            test_stage_world(stage, AB_ROLE_RIGHT_HAND));
}

/* The way that the right palm faces. */
static AbVec3 facing(const TestStage *stage) {
    AbVec3 wrist = test_stage_world(stage, AB_ROLE_RIGHT_HAND);
    return ab_vec3_normalize(
        ab_vec3_cross(ab_vec3_sub(test_stage_world(stage, AB_ROLE_RIGHT_INDEX_PROXIMAL), wrist),
                      ab_vec3_sub(test_stage_world(stage, AB_ROLE_RIGHT_RING_PROXIMAL), wrist)));
}

static void test_grips(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    send_place(stage, "reach/right", AHEAD, "");
    test_stage_run(stage, 2);
    float flat = fingertip_to_wrist(stage, AB_ROLE_RIGHT_MIDDLE_DISTAL);
    float straight = fingertip_to_wrist(stage, AB_ROLE_RIGHT_INDEX_DISTAL);
    g_assert_cmpfloat(facing(stage).y, <, -0.7);
    send_place(stage, "reach/right", AHEAD, " offer");
    test_stage_run(stage, 2);
    g_assert_cmpfloat(facing(stage).y, >, 0.9);
    send_place(stage, "reach/right", AHEAD, " shake");
    test_stage_run(stage, 2);
    g_assert_cmpfloat(facing(stage).x, >, 0.8);
    g_assert_cmpfloat(fingertip_to_wrist(stage, AB_ROLE_RIGHT_MIDDLE_DISTAL), <, 0.96 * flat);
    test_stage_send(stage, "point/right 0 1.5 4");
    test_stage_run(stage, 2);
    g_assert_cmpfloat(fingertip_to_wrist(stage, AB_ROLE_RIGHT_MIDDLE_DISTAL), <, 0.7 * flat);
    g_assert_cmpfloat(fingertip_to_wrist(stage, AB_ROLE_RIGHT_INDEX_DISTAL), >, 0.98 * straight);
}

static void test_trunk_helps_and_feet_stay(void) {
    const AbVec3 far = {-0.1F, 1.1F, 0.85F};
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    AbVec3 foot = test_stage_world(stage, AB_ROLE_LEFT_FOOT);
    AbVec3 neck = test_stage_world(stage, AB_ROLE_NECK);
    send_place(stage, "reach/right", far, "");
    test_stage_run(stage, 2);
    assert_states(stage, "arrived");
    assert_vec3_near(test_palm(test_stage_view(stage), AB_SIDE_RIGHT), far, 0.01);
    assert_vec3_near(test_stage_world(stage, AB_ROLE_LEFT_FOOT), foot, 0.002);
    g_assert_cmpfloat(test_stage_world(stage, AB_ROLE_NECK).z, >, neck.z + 0.1);
}

static void test_out_of_range(void) {
    const AbVec3 far = {-1, 1.6F, 3};
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    move_object(stage, far);
    test_stage_send(stage, "reach/right o");
    test_stage_run(stage, 2);
    assert_states(stage, "unreachable");
    AbVec3 shoulder = test_stage_world(stage, AB_ROLE_RIGHT_UPPER_ARM);
    AbVec3 arm = ab_vec3_sub(test_palm(test_stage_view(stage), AB_SIDE_RIGHT), shoulder);
    g_assert_cmpfloat(ab_vec3_angle(arm, ab_vec3_sub(far, shoulder)), <, 5 * AB_DEGREE);
    g_assert_cmpfloat(ab_vec3_length(arm), >, 0.95 * test_arm_length(test_stage_view(stage)));
    move_object(stage, AHEAD);
    test_stage_run(stage, 2);
    assert_states(stage, "arrived");
}

/* A tracker reports at 90 Hz, with a millimetre of noise. */
static void test_tracked_hand(gconstpointer grip) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    TestArmMeter meter = {0};
    AbVec3 place = AHEAD;
    move_object(stage, place);
    test_stage_send(stage, "reach/right o %s", (const char *)grip);
    test_meter_run(&meter, stage, 1);
    for (int tick = 0; tick < 240; tick++) {
        float time = floorf((float)tick * 1.5F) / 90;
        place = ab_vec3_add(AHEAD, (AbVec3){0.12F * sinf(3 * time), 0.1F * (cosf(4 * time) - 1),
                                            between(random, -0.001F, 0.001F)});
        move_object(stage, place);
        test_meter_run(&meter, stage, 1.0 / 60);
        assert_vec3_near(test_palm(test_stage_view(stage), AB_SIDE_RIGHT), place, 0.04);
    }
    test_meter_run(&meter, stage, 0.25);
    assert_vec3_near(test_palm(test_stage_view(stage), AB_SIDE_RIGHT), place, 0.01);
    assert_states(stage, "arrived");
    g_assert_cmpfloat(meter.jolt, <, MOST_JOLT);
}

static void test_while_walking(void) {
    const AbVec3 handle = {-0.25F, 1.1F, 4.4F};
    const AbVec3 sign = {3, 2, 6};
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    TestArmMeter meter = {0};
    test_stage_send(stage, "walk 0 4");
    test_meter_run(&meter, stage, 0.7);
    send_place(stage, "reach/right", handle, "");
    send_place(stage, "point/left", sign, "");
    test_meter_run(&meter, stage, 1.3);
    for (int tick = 0; tick < 240; tick++) {
        test_meter_run(&meter, stage, 1.0 / 60);
        g_assert_cmpfloat(test_ray_miss(test_stage_view(stage), AB_SIDE_LEFT, sign), <, 2);
    }
    assert_vec3_near(test_palm(test_stage_view(stage), AB_SIDE_RIGHT), handle, 0.01);
    g_assert_cmpfloat(meter.jolt, <, MOST_JOLT);
}

static void test_while_talking(void) {
    g_autofree char *demo = test_source_path("config/demo/push-demo.abrec");
    g_autoptr(TestStage) stage = test_stage_new(NULL, "<alive/>");
    g_autoptr(TestStage) talker = test_stage_new(NULL, "<alive/>");
    test_stage_play(stage, demo);
    test_stage_play(talker, demo);
    test_stage_run(stage, 3);
    send_place(stage, "reach/right", AHEAD, " offer");
    test_stage_run(stage, 1.2);
    for (int tick = 0; tick < 240; tick++) {
        test_stage_step(stage);
        assert_vec3_near(test_palm(test_stage_view(stage), AB_SIDE_RIGHT), AHEAD, 0.01);
    }
    test_stage_send(stage, "reach/right");
    test_stage_run(stage, 2.8);
    test_stage_run(talker, 11);
    g_assert_cmpfloat(test_stage_difference(stage, talker, AB_PARTS_BODY), <, 0.5);
}

static void test_boxes(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    const AbCharacterView *character = test_stage_view(stage);
    test_stage_send(stage, "/object/screen 0 1.4 0.5 0 0 0 1 1 0.6 0.1");
    test_stage_send(stage, "reach/right screen");
    test_stage_run(stage, 2);
    g_assert_cmpfloat_with_epsilon(test_palm(character, AB_SIDE_RIGHT).z, 0.45, 0.01);
    g_assert_cmpfloat(facing(stage).z, >, 0.8);
    test_stage_send(stage, "point/right screen");
    test_stage_send(stage, "/object/screen 1 2 3 0 0 0 1 1 0.6 0.1");
    test_stage_run(stage, 2);
    g_assert_cmpfloat(test_ray_miss(character, AB_SIDE_RIGHT, (AbVec3){1, 2, 3}), <, 2);
    test_stage_send(stage, "reach/right");
    test_stage_run(stage, 2);
    assert_states(stage, "arrived arrived released");

    /* The hand starts below the top, and close to the side. */
    test_stage_send(stage, "/object/table 0 0.5 0.65 0 0 0 1 1.4 1 0.7");
    test_stage_send(stage, "/object/table/solid 1");
    test_stage_send(stage, "reach/right table");
    test_stage_run(stage, 2);
    assert_states(stage, "arrived");
    g_assert_cmpfloat_with_epsilon(test_palm(character, AB_SIDE_RIGHT).y, 1.015, 0.01);
    g_assert_cmpfloat(facing(stage).y, <, -0.9);
}

static void test_eyes_go_first(void) {
    const AbVec3 place = {-2, 1.6F, 3};
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    AbVec3 palm = test_palm(test_stage_view(stage), AB_SIDE_RIGHT);
    send_place(stage, "point/right", place, "");
    test_stage_run(stage, 0.25);
    AbQuat eye = ab_quat_mul(
        test_stage_model(stage, AB_ROLE_LEFT_EYE).r,
        ab_quat_inverse(
            test_stage_view(stage)
                ->layout->rig
                ->joints[test_stage_view(stage)->layout->rig->role_joints[AB_ROLE_LEFT_EYE]]
                .model.r));
    AbVec3 way = ab_vec3_sub(place, test_stage_world(stage, AB_ROLE_LEFT_EYE));
    g_assert_cmpfloat(ab_vec3_angle(ab_quat_rotate(eye, AB_VEC3_Z), way), <, 8 * AB_DEGREE);
    assert_vec3_near(test_palm(test_stage_view(stage), AB_SIDE_RIGHT), palm, 0.05);
}

/* However it ends, the body is afterwards as if it had never reached. */
static void test_endings(gconstpointer command) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    g_autoptr(TestStage) idle = test_stage_new(NULL, "");
    move_object(stage, (AbVec3){-0.1F, 1.1F, 0.8F});
    test_stage_send(stage, "reach/right o");
    test_stage_run(stage, 2);
    g_autofree char *status = test_stage_status(stage);
    g_assert_nonnull(
        strstr(status, "\"right\":{\"state\":\"arrived\",\"grip\":\"touch\",\"target\":\"o\"}"));
    test_stage_run(idle, 2);
    test_stage_send(stage, "%s", (const char *)command);
    if (g_str_has_prefix(command, "reset")) {
        test_stage_send(idle, "%s", (const char *)command);
    }
    test_stage_run(stage, 3);
    test_stage_run(idle, 3);
    assert_states(stage, "arrived released");
    g_assert_cmpfloat(test_stage_difference(stage, idle, AB_PARTS_ALL), <, 0.01);
    g_assert_true(ab_scene_is_quiet(stage->scene));
}

static void test_every_order_is_answered(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    test_stage_send(stage, "reach/right");
    test_stage_step(stage);
    assert_states(stage, "released");
    test_stage_send(stage, "point/right 3 1 1");
    test_stage_run(stage, 0.2);
    g_assert_true(ab_scene_has_work(stage->scene));
    for (int i = 0; i < 2; i++) {
        send_place(stage, "reach/right", AHEAD, "");
        test_stage_run(stage, 2);
        assert_states(stage, i == 0 ? "released arrived" : "arrived");
    }
    g_assert_false(ab_scene_has_work(stage->scene));
}

static void test_reload_and_place(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    g_autoptr(AbBlueprint) same = test_blueprint_new(NULL, "<alive/>", NULL);
    g_autoptr(AbBlueprint) other = test_blueprint_new("gym", "", NULL);
    send_place(stage, "reach/right", AHEAD, "");
    test_stage_run(stage, 2);
    ab_scene_reload(stage->scene, ab_scene_tick_time_us(stage->scene, stage->tick + 1), same);
    for (int tick = 0; tick < 60; tick++) {
        test_stage_step(stage);
        assert_vec3_near(test_palm(test_stage_view(stage), AB_SIDE_RIGHT), AHEAD, 0.01);
    }
    ab_scene_reload(stage->scene, ab_scene_tick_time_us(stage->scene, stage->tick + 1), other);
    test_stage_send(stage, "place -0.3 0 0 30");
    test_stage_run(stage, 2);
    assert_vec3_near(test_palm(test_stage_view(stage), AB_SIDE_RIGHT), AHEAD, 0.01);
}

static void test_refusals(void) {
    static const char *const CASES[][2] = {
        {"reach/right tabel", "did you mean \"table\""},
        {"point/right a.lefthnd", "leftHand"},
        {"reach/rihgt table", "did you mean \"right\""},
        {"reach/right table shaek", "did you mean \"shake\""},
        {"reach/right a.rightHand", "cannot go to itself"},
        {"point/left a", "cannot go to itself"},
        {"reach/right 1 2", "x y z"},
    };
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    test_stage_send(stage, "/object/table 0 1 1 0 0 0 1");
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(test_stage_try(stage, CASES[i][0], &error));
        assert_error_says(error, CASES[i][1]);
    }
    test_stage_run(stage, 2);
    assert_states(stage, "");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    test_add_for_adults("/reach/workspace", test_workspace);
    g_test_add_func("/reach/path", test_path);
    g_test_add_func("/reach/grips", test_grips);
    g_test_add_func("/reach/trunk", test_trunk_helps_and_feet_stay);
    g_test_add_func("/reach/out-of-range", test_out_of_range);
    g_test_add_data_func("/reach/tracked/touch", "touch", test_tracked_hand);
    g_test_add_data_func("/reach/tracked/shake", "shake", test_tracked_hand);
    g_test_add_func("/reach/walking", test_while_walking);
    g_test_add_func("/reach/talking", test_while_talking);
    g_test_add_func("/reach/boxes", test_boxes);
    g_test_add_func("/reach/eyes-first", test_eyes_go_first);
    g_test_add_data_func("/reach/ends/release", "reach/right", test_endings);
    g_test_add_data_func("/reach/ends/point", "point/right", test_endings);
    g_test_add_data_func("/reach/ends/removal", "/object/o/remove", test_endings);
    g_test_add_data_func("/reach/ends/reset", "reset", test_endings);
    g_test_add_data_func("/reach/ends/cut", "reset 0", test_endings);
    g_test_add_func("/reach/answers", test_every_order_is_answered);
    g_test_add_func("/reach/reload", test_reload_and_place);
    g_test_add_func("/reach/refusals", test_refusals);
    return g_test_run();
}
