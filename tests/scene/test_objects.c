/* Objects, targets, and finding things by place. */
#include "support/stage.h"

#define ROOM(objects) "<animblend>" objects "<character name='a' avatar='gym'/></animblend>"
#define TABLE                                                                                      \
    "<object id='table' y='0.4' z='2' yaw='90' width='2' height='0.8' depth='1' solid='on'/>"

static const AbObject *object_of(const TestStage *stage, const char *id) {
    return ab_world_find_object(ab_scene_world(stage->scene), id);
}

static void assert_near(AbVec3 point, float x, float y, float z) {
    g_assert_cmpfloat(ab_vec3_distance(point, (AbVec3){x, y, z}), <, 1e-5);
}

static void test_boxes(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, ROOM(TABLE));
    const AbObject *table = object_of(stage, "table");
    AbVec3 normal;
    assert_near(ab_object_nearest(table, (AbVec3){3, 0.5F, 2.2F}, &normal), 0.5F, 0.5F, 2.2F);
    assert_near(normal, 1, 0, 0);
    assert_near(ab_object_nearest(table, (AbVec3){0.1F, 0.7F, 2}, &normal), 0.1F, 0.8F, 2);
    assert_near(normal, 0, 1, 0);
    assert_near(ab_object_nearest(table, (AbVec3){-2, 3, -5}, NULL), -0.5F, 0.8F, 1);

    test_stage_send(stage, "/object/table 5 0.4 2");
    assert_near(ab_object_nearest(table, (AbVec3){0, 0.5F, 2}, NULL), 4.5F, 0.5F, 2);
    g_assert_true(table->solid);
    test_stage_send(stage, "/object/table 5 0.4 2 0 0 0 1 -1 1 1");
    assert_near(table->size, 1, 1, 1);
    test_stage_send(stage, "/object/cup 1 1 1");
    g_assert_true(ab_object_is_point(object_of(stage, "cup")));
}

static void test_refusals(void) {
    static const char *const CASES[][2] = {
        {ROOM(TABLE "\n" TABLE), "stage.xml:2: a second object with the id \"table\""},
        {ROOM("\n<object id='wall' solid='on'/>"), "stage.xml:2: object \"wall\" is solid but has"},
        {ROOM("\n<object id='wall' width='-1'/>"), "stage.xml:2: "},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(test_blueprint_new(NULL, CASES[i][0], &error));
        g_assert_true(g_str_has_prefix(error->message, CASES[i][1]));
    }
    static const char *const COMMANDS[][2] = {
        {"/object/tabel/solid 1", "did you mean \"table\""},
        {"/object/tabel/remove", "\"table\""},
        {"look tabel", "did you mean \"table\""},
        {"look a.leftHnd", "\"leftHand\""},
        {"look zed.leftHand", "character \"zed\""},
        {"look a.head", "at itself"},
    };
    g_autoptr(TestStage) stage = test_stage_new(NULL, ROOM(TABLE));
    for (guint i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(test_stage_try(stage, COMMANDS[i][0], &error));
        g_assert_nonnull(strstr(error->message, COMMANDS[i][1]));
    }
}

static void test_targets_follow_and_let_go(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, ROOM(TABLE));
    const AbWorld *world = ab_scene_world(stage->scene);
    AbTarget hand;
    AbTarget table;
    test_stage_send(stage, "/spawn dr.who a");
    g_assert_true(ab_target_find(world, "dr.who.leftHand", &hand, NULL));
    g_assert_true(ab_target_find(world, "table", &table, NULL));
    AbVec3 before = hand.point;
    test_stage_send(stage, "/character/dr.who/place 0 0 3 180");
    g_assert_true(ab_target_follow(&hand, world));
    assert_near(hand.point, -before.x, before.y, 3 - before.z);

    test_stage_send(stage, "/remove dr.who");
    test_stage_send(stage, "/object/table/remove");
    test_stage_send(stage, "/object/table 0 0 0");
    g_assert_false(ab_target_follow(&hand, world));
    g_assert_false(ab_target_follow(&table, world));
}

static void test_a_reload_applies_what_changed(void) {
    g_autoptr(TestStage) stage =
        test_stage_new(NULL, ROOM("<object id='moved'/><object id='edited'/><object id='dropped'/>"
                                  "<object id='removed'/>"));
    test_stage_send(stage, "/object/moved 1 0 0");
    test_stage_send(stage, "/object/edited 1 0 0");
    test_stage_send(stage, "/object/sent 1 0 0");
    test_stage_send(stage, "/object/removed/remove");
    g_autoptr(AbBlueprint) blueprint = test_blueprint_new(
        NULL, ROOM("<object id='moved'/><object id='edited' x='7'/><object id='removed'/>"), NULL);
    ab_scene_reload(stage->scene, 1, blueprint);
    g_assert_cmpfloat(object_of(stage, "moved")->centre.x, ==, 1);
    g_assert_cmpfloat(object_of(stage, "edited")->centre.x, ==, 7);
    g_assert_cmpfloat(object_of(stage, "sent")->centre.x, ==, 1);
    g_assert_nonnull(object_of(stage, "removed"));
    g_assert_null(object_of(stage, "dropped"));
}

static void test_home(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "");
    test_stage_send(stage, "home 1 0 2 90");
    assert_near(test_stage_view(stage)->position, 0, 0, 0);
    g_autoptr(AbBlueprint) same = test_blueprint_new("gym", "", NULL);
    ab_scene_reload(stage->scene, 1, same);
    test_stage_send(stage, "reset");
    assert_near(test_stage_view(stage)->position, 1, 0, 2);
    assert_near(ab_quat_rotate(test_stage_view(stage)->rotation, AB_VEC3_Z), 1, 0, 0);
}

static void count_character(G_GNUC_UNUSED const AbCharacterView *character, gpointer count) {
    ++*(int *)count;
}

static void count_solid(G_GNUC_UNUSED const AbObject *object, gpointer count) {
    ++*(int *)count;
}

static float apart(AbVec3 a, AbVec3 b) {
    return hypotf(a.x - b.x, a.z - b.z);
}

static void compare_with_a_full_search(const TestStage *stage, AbVec3 centre, float radius) {
    const AbWorld *world = ab_scene_world(stage->scene);
    const GPtrArray *objects = ab_world_objects(world);
    int missing = 0;
    ab_world_visit_characters(world, centre, radius, count_character, &missing);
    for (int i = 0; i < ab_scene_character_count(stage->scene); i++) {
        missing -= apart(ab_scene_character(stage->scene, i)->position, centre) <= radius;
    }
    g_assert_cmpint(missing, ==, 0);
    ab_world_visit_solids(world, centre, radius, count_solid, &missing);
    for (guint i = 0; i < objects->len; i++) {
        const AbObject *object = objects->pdata[i];
        missing -= object->solid &&
                   apart(object->centre, centre) <= radius + ab_vec3_length(object->size) / 2;
    }
    g_assert_cmpint(missing, ==, 0);
}

static void test_searches_by_place(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l'/>");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        int id = g_rand_int_range(random, 0, 200);
        double x = g_rand_double_range(random, -20, 20);
        double z = g_rand_double_range(random, -20, 20);
        g_autofree char *spawn = g_strdup_printf("/spawn c%d a", id);
        test_stage_try(stage, spawn, NULL);
        test_stage_send(stage, "/character/c%d/place %f 0 %f", id, x, z);
        test_stage_send(stage, "/object/o%d %f 0 %f 0 0 0 1 %d 1 1", id, z, x, round % 7);
        test_stage_send(stage, "/object/o%d/solid %d", id, round % 5 > 0);
        if (round % 9 == 0) {
            test_stage_send(stage, "/remove c%d", id);
            test_stage_send(stage, "/object/o%d/remove", id);
        }
        compare_with_a_full_search(stage, (AbVec3){(float)z, 0, (float)-x}, round % 50 ? 4 : 30);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/objects/boxes", test_boxes);
    g_test_add_func("/objects/refusals", test_refusals);
    g_test_add_func("/objects/targets", test_targets_follow_and_let_go);
    g_test_add_func("/objects/reload", test_a_reload_applies_what_changed);
    g_test_add_func("/objects/home", test_home);
    g_test_add_func("/objects/searches", test_searches_by_place);
    return g_test_run();
}
