/* Controllers and masks, from small projects written here. */
#include <libxml/tree.h>

#include "animblend/base/names.h"
#include "animblend/unity/controller.h"
#include "support/data.h"
#include "support/machines.h"

#define CONTROLLER(layers)                                                                         \
    "91 1 m_AnimatorParameters: [{m_Name: x, m_Type: 1},"                                          \
    "{m_Name: y, m_Type: 1, m_DefaultFloat: 1}, {m_Name: n, m_Type: 3, m_DefaultInt: 2},"          \
    "{m_Name: b, m_Type: 4}, {m_Name: go, m_Type: 9}],"                                            \
    "m_AnimatorLayers: [{m_Name: l, m_StateMachine: #2}, " layers "]\n"
#define PLAIN CONTROLLER("")
#define ONE_STATE                                                                                  \
    "1107 2 m_ChildStates: [{m_State: #3}], m_DefaultState: #3\n1102 3 m_Name: only, m_Motion: "

/* Writes an asset in which "#4" refers to an object, "@c1" to a clip, and "if(n 6 2)" is a
 * condition with its parameter, mode and threshold. */
static const char *write_asset(const char *name, const char *objects) {
    static const char *const SHORTHANDS[][2] = {
        {"#(\\d+)", "{fileID: \\1}"},
        {"@(\\w+)", "{fileID: 7400000, guid: \\1.anim}"},
        {"if\\((\\w+) (\\d) (\\d)\\)",
         "m_Conditions: [{m_ConditionEvent: \\1, m_ConditionMode: \\2, m_EventTreshold: \\3}]"},
    };
    g_autofree char *text = g_strdup(objects);
    for (guint i = 0; i < G_N_ELEMENTS(SHORTHANDS); i++) {
        g_autoptr(GRegex) shorthand = g_regex_new(SHORTHANDS[i][0], 0, 0, NULL);
        g_autofree char *before = text;
        text = g_regex_replace(shorthand, before, -1, 0, SHORTHANDS[i][1], 0, NULL);
    }
    return test_write_asset(name, text);
}

/* Each holds the head at a tenth of a radian times its number, to Unity's left. */
static void write_clips(void) {
    for (int i = 1; i <= 4; i++) {
        g_autofree char *name = g_strdup_printf("Far/Away/c%d.anim", i);
        g_autofree char *object = g_strdup_printf(
            "74 7400000 m_AnimationClipSettings: {m_StopTime: 2}, m_FloatCurves: [{classID: 95, "
            "attribute: Head Turn Left-Right, curve: {m_Curve: [{value: %f}]}}]",
            -0.1 * i / (40 * AB_DEGREE));
        test_write_asset(name, object);
    }
}

static char *element_for(const char *path) {
    return g_strdup_printf("<controller file='%s'/>", path);
}

static TestStage *run_file(const char *path) {
    g_autofree char *xml = element_for(path);
    return test_stage_new("gym", xml);
}

static TestStage *run(const char *objects) {
    return run_file(write_asset("Here/a.controller", objects));
}

static void assert_warns(const TestStage *stage, const char *text) {
    const GPtrArray *warnings = ab_blueprint_warnings(ab_scene_blueprint(stage->scene));
    for (guint i = 0; i < warnings->len; i++) {
        if (strstr(warnings->pdata[i], text)) {
            return;
        }
    }
    g_test_fail_printf("no warning says %s", text);
}

static void test_nested_machines(void) {
    g_autoptr(TestStage) stage =
        run(PLAIN "1107 2 m_Name: Top, m_DefaultState: #3, m_ChildStates: [{m_State: #3},"
                  "{m_State: #4}], m_ChildStateMachines: [{m_StateMachine: #5}],"
                  "m_StateMachineTransitions: {data: {first: #5, second: [#23]}}\n"
                  "1102 3 m_Name: Idle, m_Transitions: [#19, #20]\n"
                  "1102 4 m_Name: \"After \\uD83D\\uDE00\"\n"
                  "1107 5 m_Name: Sub, m_DefaultState: #6, m_EntryTransitions: [#21],"
                  "m_ChildStates: [{m_State: #6}, {m_State: #7}]\n"
                  "1102 6 m_Name: Idle, m_Transitions: [#22]\n"
                  "1102 7 m_Name: Two, m_Motion: @c2, m_Transitions: [#22]\n"
                  "1101 19 m_Mute: 1, m_DstState: #4, if(go 1 0)\n"
                  "1101 20 m_DstStateMachine: #5, m_TransitionDuration: 0.1, if(go 1 0)\n"
                  "1109 21 m_DstState: #7, if(n 6 2)\n"
                  "1101 22 m_IsExit: 1, m_HasExitTime: 1, m_ExitTime: 0.5\n"
                  "1109 23 m_DstState: #4, if(b 1 0)\n");
    test_stage_send(stage, "trigger/go");
    test_stage_run(stage, 0.5);
    assert_head(stage, 0.2);
    test_stage_run(stage, 1.5);
    test_stage_send(stage, "param/n 1");
    test_stage_send(stage, "param/b 1");
    test_stage_send(stage, "trigger/go");
    test_stage_run(stage, 2);
    assert_entered(stage, "Two@1 Idle@61 Sub.Idle@121 After 😀@151");
}

static void test_trees(void) {
    static const struct {
        int type;
        const char *x;
        double head;
    } CASES[] = {{0, "0.25", 0.125}, {1, "1", 0.25}, {2, "1", 0.25}, {3, "1", 0.25}, {4, "1", 0.2}};
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *objects = g_strdup_printf(
            PLAIN ONE_STATE
            "#4\n206 4 m_BlendType: %d, m_BlendParameter: x, m_BlendParameterY: y,"
            "m_NormalizedBlendValues: 1, m_Childs: ["
            "{m_Motion: @c1, m_Threshold: 0, m_Position: {x: -4, y: -4}, m_DirectBlendParameter: "
            "x},"
            "{m_Motion: @c2, m_Threshold: 1, m_Position: {x: 1, y: 0}, m_DirectBlendParameter: b},"
            "{m_Motion: @c3, m_Threshold: 1, m_Position: {x: 0, y: 1}, m_DirectBlendParameter: y}]",
            CASES[i].type);
        g_autoptr(TestStage) stage = run(objects);
        test_stage_send(stage, "param/x %s 0", CASES[i].x);
        test_stage_step(stage);
        assert_head(stage, CASES[i].head);
    }
}

static void test_layers(void) {
    test_write_asset("arms.mask", "319 9 m_Mask: 0000000000000000000000000000000000000000");
    g_autoptr(TestStage) stage =
        run(CONTROLLER("{m_Name: greta, m_SyncedLayerIndex: 0, m_DefaultWeight: 0.5,"
                       " m_Motions: [{m_State: #3, m_Motion: @c3}]},"
                       "{m_Name: masked, m_SyncedLayerIndex: 0, m_DefaultWeight: 1,"
                       " m_Mask: {fileID: 9, guid: arms.mask},"
                       " m_Motions: [{m_State: #3, m_Motion: @c4}]}") ONE_STATE "@c1");
    assert_head(stage, 0.2);
    test_stage_send(stage, "layer/greta.2/weight 1 0");
    test_stage_step(stage);
    assert_head(stage, 0.3);
    test_stage_send(stage, "layer/masked/part/Head 1 0");
    test_stage_step(stage);
    assert_head(stage, 0.4);
}

static void test_mask_file(void) {
    g_autofree char *xml = g_strdup_printf(
        "<mask name='m' file='%s'/><layer name='l' motion='pose' mask='m'/>",
        test_write_asset("left.mask", "319 9 m_Mask: 00000000000000000000000000000000000000000100"
                                      "0000000000000100000000000000"));
    g_autoptr(TestStage) stage = test_stage_new("gym", xml);
    g_autoptr(TestStage) posed = test_stage_new("gym", "<layer name='l' motion='pose'/>");
    g_autoptr(TestStage) resting = test_stage_new("gym", "<layer name='l'/>");
    AbPartSet on = AB_PART_BIT(AB_PART_LEFT_ARM) | AB_PART_BIT(AB_PART_LEFT_HAND);
    g_assert_cmpfloat(test_stage_difference(stage, resting, on), >, 1);
    g_assert_cmpfloat(test_stage_difference(stage, posed, on), <, 0.01);
    g_assert_cmpfloat(test_stage_difference(stage, resting, AB_PARTS_ALL & ~on), <, 0.01);
}

static void test_overrides(void) {
    write_asset("base.controller", PLAIN ONE_STATE "@c1");
    g_autoptr(TestStage) inner = run_file(write_asset(
        "inner.overrideController", "221 5 m_Controller: {fileID: 1, guid: base.controller},"
                                    "m_Clips: [{m_OriginalClip: @c1, m_OverrideClip: @c4}]"));
    assert_head(inner, 0.4);
    g_autoptr(TestStage) outer =
        run_file(write_asset("outer.overrideController",
                             "221 5 m_Controller: {fileID: 5, guid: inner.overrideController},"
                             "m_Clips: [{m_OriginalClip: @c1, m_OverrideClip: #0}]"));
    assert_head(outer, 0.4);
}

static void test_names_what_is_left_out(void) {
    test_write_asset("Blink.cs", "");
    test_write_asset("odd.anim",
                     "74 7400000 m_FloatCurves: [{classID: 95, attribute: Height},"
                     "{classID: 95, attribute: Jaw Left-Right, curve: {m_Curve: [{}, {time: 1}]}},"
                     "{classID: 95, attribute: Jaw Close, curve: {m_Curve: [{}, {value: 1}]}}]");
    g_autoptr(TestStage) stage =
        run(PLAIN "1107 2 m_ChildStates: [{m_State: #3}, {m_State: #7}]\n"
                  "1102 3 m_Name: s, m_Motion: @lost, m_StateMachineBehaviours: [#4],"
                  "m_Transitions: [#5, #6]\n"
                  "114 4 m_Script: {fileID: 11500000, guid: Blink.cs}\n"
                  "1101 5 m_DstState: #3\n"
                  "1101 6 m_DstState: #3, if(gone 1 0)\n"
                  "1102 7 m_Name: t, m_Motion: @odd, m_WriteDefaultValues: 0");
    assert_warns(stage, "the Animator's parameters are left out (1): \"Height\"");
    assert_warns(stage, "the jaw's muscles are left out (1): \"Jaw Close\"");
    assert_warns(stage, "Write Defaults");
    assert_warns(stage, "a clip of \"s\" is left out: it is missing");
    assert_warns(stage, "the behaviour script Blink.cs of \"s\"");
    assert_warns(stage, "no condition and no exit time");
    assert_warns(stage, "the parameter \"gone\", which does not exist");
    test_stage_run(stage, 3);
    assert_entered(stage, "");
}

static void assert_refused(const char *path, const char *cause) {
    g_autofree char *xml = element_for(path);
    g_autoptr(GError) error = NULL;
    g_assert_null(test_blueprint_new("gym", xml, &error));
    assert_error_says(error, cause);
    assert_error_says(error, path);
}

static void test_refusals(void) {
    static const char *const OBJECTS[][2] = {
        {PLAIN ONE_STATE "#4\n206 4 m_Name: T, m_Childs: [{m_Motion: #4}]",
         "\"T\" contains itself"},
        {PLAIN "1107 2 m_Name: M, m_ChildStateMachines: [{m_StateMachine: #2}]",
         "\"M\" contains itself"},
        {"221 5 m_Controller: #5", "overrides itself"},
        {"221 5 m_Controller: {fileID: 1, guid: lost}", "it is missing"},
        {"91 1 m_Layers: [{m_Name: l}]", "from Unity 4"},
        {"91 1 m_AnimatorLayers: [{m_StateMachineMotionSetIndex: 0}]", "from Unity 4"},
        {"74 7400000 m_Name: clip", "holds no animator controller"},
        {"91 1 a: &a [1], b: *a", ":4: an alias"},
        {"91 1 a: 1\n91 2 a: [", ":6: damaged YAML"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(OBJECTS); i++) {
        assert_refused(write_asset("bad.controller", OBJECTS[i][0]), OBJECTS[i][1]);
    }
    g_autofree char *brackets = g_strnfill(1000000, '[');
    g_autofree char *deep = g_strconcat("91 1 a: ", brackets, NULL);
    assert_refused(write_asset("bad.controller", deep), "deeper than the limit of 64");
    static const char *const TEXTS[][2] = {
        {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"%YAML 1.1\n<<<<<<< HEAD\n", "merge conflict"},
        {"hello", "not one of Unity's assets"},
        {"", "empty"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        g_autofree char *path = test_write_file("text.controller", TEXTS[i][0], -1);
        assert_refused(path, TEXTS[i][1]);
    }
    g_autofree char *binary = test_write_file("binary.controller", "\0\0\0\x9f\0\0\x24", 7);
    assert_refused(binary, "Force Text");
}

static const char *name_clip(const AbRawClip *clip, G_GNUC_UNUSED const AbRig *rig,
                             G_GNUC_UNUSED const char *wanted_name, G_GNUC_UNUSED gboolean mirrored,
                             G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GError **error) {
    return clip->name;
}

/* So whatever a controller can say, a configuration can. */
static void test_translation_is_a_configuration(void) {
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(AbUnityLibrary) library = ab_unity_library_new(NULL, NULL, NULL, warnings);
    g_autoptr(GHashTable) names = ab_name_set_new();
    g_autofree char *path = test_source_path("tests/fuzz/seeds/unity/all.controller");
    g_autoptr(GError) error = NULL;
    g_autoptr(xmlDoc) document =
        ab_unity_translate(path, &(AbUnityHost){library, names, name_clip, NULL}, &error);
    g_assert_no_error(error);
    xmlNode *root = xmlNewNode(NULL, (const xmlChar *)"animblend");
    xmlNode *character = xmlAddChild(root, xmlDocSetRootElement(document, root));
    xmlSetProp(character, (const xmlChar *)"name", (const xmlChar *)"a");
    g_assert_nonnull(ab_xml_child(character, "blend2d"));
    xmlChar *text = NULL;
    int size = 0;
    xmlDocDumpMemory(document, &text, &size);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(text, size, xmlFree, text);
    g_autoptr(xmlDoc) valid = ab_xml_parse_valid(bytes, path, "animblend.xsd", &error);
    g_assert_no_error(error);
    g_assert_nonnull(valid);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    write_clips();
    g_test_add_func("/controllers/nested-machines", test_nested_machines);
    g_test_add_func("/controllers/trees", test_trees);
    g_test_add_func("/controllers/layers", test_layers);
    g_test_add_func("/controllers/mask-file", test_mask_file);
    g_test_add_func("/controllers/overrides", test_overrides);
    g_test_add_func("/controllers/left-out", test_names_what_is_left_out);
    g_test_add_func("/controllers/refusals", test_refusals);
    g_test_add_func("/controllers/configuration", test_translation_is_a_configuration);
    return g_test_run();
}
