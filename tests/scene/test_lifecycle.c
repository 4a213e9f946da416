/* Reset, spawn, remove and reload, and any sequence of commands. */
#include "support/data.h"
#include "support/gym.h"
#include "support/humanoid.h"
#include "support/pop.h"
#include "support/stage.h"

static const char LAYERS[] = "<layer name='base' motion='sway' offset='0.25'/><layer name='top'/>";

static void test_reset(void) {
    static const char *const COMMANDS[] = {"layer/top/play slow",
                                           "layer/base/weight 0.5",
                                           "layer/base/part/Arms 0",
                                           "layer/base/speed 3",
                                           "shape/blush 1",
                                           "look 5 1 0",
                                           "walk 9 9"};
    g_autoptr(TestStage) stage = test_stage_new("gym", LAYERS);
    g_autoptr(TestStage) fresh = test_stage_new("gym", LAYERS);
    for (guint i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        test_stage_send(stage, "%s", COMMANDS[i]);
    }
    test_stage_run(stage, 1);
    test_stage_send(stage, "reset 0");
    test_stage_step(stage);
    for (int tick = 0; tick < 30; tick++, test_stage_step(stage), test_stage_step(fresh)) {
        g_assert_cmpfloat(test_stage_difference(stage, fresh, AB_PARTS_ALL), <, 1e-3);
    }
    g_assert_cmpfloat(test_stage_shape(stage, "blush"), ==, 0);
    assert_vec3_near(test_stage_view(stage)->position, AB_VEC3_ZERO, 0);
    g_assert_cmpstr(stage->events->str, ==,
                    "motion a top started slow @1\nwalk a  interrupted  @61\nmotion a top "
                    "interrupted slow @61\n");
}

static void note_added(const AbCharacterView *character, gpointer log) {
    g_string_append_printf(log, "+%s#%u ", character->name, character->id);
}

static void note_removed(const AbCharacterView *character, gpointer log) {
    g_string_append_printf(log, "-%s#%u ", character->name, character->id);
}

static void test_host_hears_of_characters(void) {
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(AbBlueprint) first =
        test_blueprint_new(NULL,
                           "<animblend><character name='a' avatar='gym'/><character name='b' "
                           "avatar='gym'/></animblend>",
                           NULL);
    g_autoptr(AbBlueprint) second =
        test_blueprint_new(NULL,
                           "<animblend><character name='c' avatar='gym'/><character name='a' "
                           "avatar='strays'/></animblend>",
                           NULL);
    g_autoptr(AbScene) scene = ab_scene_new(
        first, &(AbSceneListener){
                   .character_added = note_added, .character_removed = note_removed, .data = log});
    TestStage stage = {.scene = scene, .tick = -1};
    test_stage_send(&stage, "/spawn of-a a");
    test_stage_send(&stage, "/spawn of-b b");
    test_stage_send(&stage, "/remove of-a");
    test_stage_send(&stage, "/spawn of-a a");
    g_assert_cmpstr(log->str, ==, "+a#1 +b#2 +of-a#3 +of-b#4 -of-a#3 +of-a#5 ");
    g_string_truncate(log, 0);
    ab_scene_reload(scene, 0, second);
    test_stage_run(&stage, 0.1);
    g_assert_cmpstr(log->str, ==, "+a#1 -b#2 -of-b#4 +of-a#5 +c#6 ");
    g_assert_cmpstr(ab_scene_configured_character(scene, 1)->name, ==, "a");
    g_assert_true(ab_scene_find_character(scene, "of-a")->spawned);
}

static void reload(TestStage *stage, const char *avatar, const char *xml) {
    g_autoptr(AbBlueprint) blueprint = test_blueprint_new(avatar, xml, NULL);
    ab_scene_reload(stage->scene, ab_scene_tick_time_us(stage->scene, stage->tick + 1), blueprint);
}

static void test_same_reload_changes_nothing(void) {
    static const char *const COMMANDS[] = {"param/speed 0.7",
                                           "layer/action/hold wave",
                                           "layer/action/weight 0.8",
                                           "layer/greta/part/LeftArm 0.5",
                                           "look 2 1 3",
                                           "walk 3 9"};
    g_autofree char *demo = test_source_path("config/demo/push-demo.abrec");
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    g_autoptr(TestStage) left_alone = test_stage_new(NULL, "");
    test_stage_play(stage, demo);
    test_stage_play(left_alone, demo);
    for (guint i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        test_stage_send(stage, "%s", COMMANDS[i]);
        test_stage_send(left_alone, "%s", COMMANDS[i]);
    }
    for (int tick = 1; tick < 500; tick++) {
        if (tick % 150 == 0) {
            test_stage_send(stage, "/status");
            reload(stage, NULL, "");
        }
        test_stage_step(stage);
        test_stage_step(left_alone);
        g_assert_cmpfloat(test_stage_difference(stage, left_alone, AB_PARTS_ALL), <, 0.1);
    }
    g_assert_cmpstr(stage->events->str, ==, left_alone->events->str);
}

static void test_reload_fades(void) {
    static const char AFTER[] = "<layer name='other' motion='y90'/>";
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='base' motion='x90'/>");
    g_autoptr(TestStage) after = test_stage_new("gym", AFTER);
    g_autoptr(TestTrace) trace = test_trace_new(60);
    for (int tick = 0; tick < 40; tick++, test_stage_step(stage)) {
        test_trace_add(trace, test_stage_view(stage));
        if (tick == 10) {
            reload(stage, "gym", AFTER);
        }
    }
    float gap = 120 * AB_DEGREE;
    g_assert_cmpfloat(test_trace_peak(trace, AB_ROLE_LEFT_UPPER_ARM), <, 6 * gap / 0.09F + 1);
    g_assert_cmpfloat(test_stage_difference(stage, after, AB_PARTS_ALL), <, 1e-3);
}

static AbModel *load_without_clips(const char *path, const xmlNode *humanoid, GError **error) {
    AbModel *model = test_gym_load(path, humanoid, error);
    g_ptr_array_set_size(model->clips, 0);
    return model;
}

static void test_reload_fades_what_nothing_moves_any_more(void) {
    static const char XML[] =
        "<animblend><character name='a' avatar='gym'><layer name='l'/></character></animblend>";
    g_autoptr(TestStage) stage = test_stage_new("gym", "<layer name='l' motion='x90'/>");
    g_autoptr(GBytes) bytes = g_bytes_new_static(XML, strlen(XML));
    AbBlueprintOptions options = {.previous = ab_scene_blueprint(stage->scene),
                                  .load_model = load_without_clips};
    g_autoptr(AbBlueprint) bare =
        ab_blueprint_new(ab_config_parse(bytes, "bare.xml", NULL), &options, NULL);
    ab_scene_reload(stage->scene, 1, bare);
    test_stage_run(stage, 0.15 + 1 / 60.0);
    assert_quat_near(test_stage_local(stage, AB_ROLE_LEFT_UPPER_ARM).r,
                     ab_quat_about(AB_VEC3_X, AB_PI / 4), 0.01);
}

static char *random_command(GRand *random) {
    static const char *const FORMS[] = {"layer/L/play M F",
                                        "layer/L/loop M F",
                                        "layer/L/hold M F",
                                        "layer/L/then M F",
                                        "layer/L/seek N F",
                                        "layer/L/stop F",
                                        "layer/L/speed N F",
                                        "layer/L/weight W F",
                                        "param/x N F",
                                        "param/y N F",
                                        "param/speed N F",
                                        "layer/L/part/Arms W F",
                                        "shape/blush W F",
                                        "look N N N",
                                        "look",
                                        "layer/L/part/Hips W F",
                                        "walk N N",
                                        "place N N N N",
                                        "reset F",
                                        "halt F"};
    static const char *const CHOICES[][12] = {
        {"L", "a", "b", "c", "d"},
        {"M", "sway", "pose", "roll", "march", "curve", "smile", "flat", "polar", "sum"},
        {"F", "0", "1e-30", "0.002", "0.3", "3600"},
        {"W", "0", "1e-30", "0.5", "1"},
        {"N", "0", "1e-30", "-1e-6", "0.5", "-1", "1.3", "100", "-100", "1e6", "-1e6"}};
    GString *text = g_string_new(NULL);
    for (const char *c = FORMS[g_rand_int_range(random, 0, G_N_ELEMENTS(FORMS))]; *c; c++) {
        guint kind = 0;
        while (kind < G_N_ELEMENTS(CHOICES) && *CHOICES[kind][0] != *c) {
            kind++;
        }
        if (kind == G_N_ELEMENTS(CHOICES)) {
            g_string_append_c(text, *c);
        } else {
            int count = (int)g_strv_length((char **)CHOICES[kind]);
            g_string_append(text, CHOICES[kind][g_rand_int_range(random, 1, count)]);
        }
    }
    return g_string_free(text, FALSE);
}

static void assert_sound(const AbCharacterView *view) {
    const AbLayout *layout = view->layout;
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        AbQuat q = ab_lanes_get_quat(view->pose, lane);
        g_assert_cmpfloat_with_epsilon(ab_quat_dot(q, q), 1, 1e-4);
    }
    for (int i = 0; i < layout->size - layout->scalar_offset; i++) {
        float value = view->pose[layout->scalar_offset + i];
        g_assert_true(i < layout->rig->shape_count ? value >= 0 && value <= 1 : isfinite(value));
    }
    g_assert_true(isfinite(ab_vec3_length(view->position)) && isfinite(view->rotation.w));
}

static void test_any_commands_give_sound_poses(gconstpointer avatar) {
    g_autoptr(TestStage) stage = test_stage_new(
        avatar, "<blend1d name='flat' parameter='speed'><child motion='pose' at='0'/>"
                "<child motion='march' at='1'/><child motion='roll' at='2' sync='off'/></blend1d>"
                "<blend2d name='polar' x='x' y='y' type='freeform-directional'>"
                "<child motion='flat' x='0' y='0'/><child motion='curve' x='1' y='0'/>"
                "<child motion='jog' x='-1' y='0'/></blend2d>"
                "<direct name='sum'><child motion='polar' parameter='x'/>"
                "<child motion='sway' parameter='y'/></direct>"
                "<layer name='a' motion='flat' root-motion='on'/><layer name='b' space='model'/>"
                "<layer name='c' blend='additive'/><layer name='d' match-stride='on'/>");
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(avatar));
    for (int i = 0; i < 10000; i++) {
        g_autofree char *command = random_command(random);
        test_stage_try(stage, command, NULL);
        stage->tick += i % 500 == 0 ? 100000 : 0;
        for (int ticks = g_rand_int_range(random, 0, 3); ticks > 0; ticks--) {
            test_stage_step(stage);
            assert_sound(test_stage_view(stage));
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lifecycle/reset", test_reset);
    g_test_add_func("/lifecycle/host-hears", test_host_hears_of_characters);
    g_test_add_func("/lifecycle/same-reload", test_same_reload_changes_nothing);
    g_test_add_func("/lifecycle/reload-fades", test_reload_fades);
    g_test_add_func("/lifecycle/reload-without-clips",
                    test_reload_fades_what_nothing_moves_any_more);
    g_test_add_data_func("/lifecycle/any-commands/gym", "gym", test_any_commands_give_sound_poses);
    g_test_add_data_func("/lifecycle/any-commands/strays", "strays",
                         test_any_commands_give_sound_poses);
    return g_test_run();
}
