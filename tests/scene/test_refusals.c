/* Wrong commands and configurations are refused by name, and change nothing. */
#include "support/data.h"
#include "support/stage.h"

static void test_commands(void) {
    static const char *const CASES[][2] = {
        {"layer/action/play swya", "unknown motion \"swya\"; did you mean \"sway\"?"},
        {"layer/acton/play sway", "unknown layer \"acton\"; did you mean \"action\"?"},
        {"layer/greta/part/Tail 1", "unknown part \"Tail\"; expected one of: Hips"},
        {"param/sped 1", "unknown parameter \"sped\"; did you mean \"speed\"?"},
        {"shape/jawopen 1", "did you mean \"jawOpen\"?"},
        {"/character/nobody/stop", "unknown character \"nobody\""},
        {"layer/base/wieght 1", "did you mean \"/character/a/layer/base/weight\"?"},
        {"/character//stop", "unknown address"},
        {"/", "unknown address"},
        {"layer/base/weight/and/more 1", "unknown address"},
        {"param/speed nan", "argument 1 is not finite; expected: value [fade]"},
        {"walk 1 inf", "argument 2 is not finite"},
        {"place 1e300 0 0", "argument 1 is 1e+300"},
        {"layer/base/weight 1.5", "a weight goes from 0 to 1"},
        {"layer/base/weight 0.5 -1", "a fade in seconds goes from 0"},
        {"layer/base/weight much", "argument 1 is not a weight"},
        {"layer/base/weight", "got 0 arguments; expected: weight [fade]"},
        {"layer/base/stop 1 2", "got 2 arguments"},
        {"layer/base/loop 3", "argument 1 is not a UTF-8 string"},
        {"layer/greta/play sway", "plays no motions"},
        {"layer/action/seek 1", "is playing nothing"},
        {"walk 1 1 0", "a speed in m/s"},
        {"look 1 2", "got 2 arguments"},
        {"look cup", "unknown object or character \"cup\""},
        {"look a", "cannot look at itself"},
        {"/object/cup 0 0 0 0 0 0 0", "the quaternion is zero"},
        {"/object/cup 0 0 0 1", "got 4 arguments"},
        {"/spawn a a", "already a character \"a\""},
        {"/spawn b\x01 a", "U+0001, which a configuration cannot hold"},
        {"/object/%EF%BF%BE 0 0 0", "U+FFFE, which a configuration cannot hold"},
        {"/spawn b c", "unknown configured character \"c\""},
        {"/remove b", "unknown character \"b\""},
        {"/reload now", "expected: none"},
    };
    g_autoptr(TestStage) stage = test_stage_new("gym", "");
    g_autoptr(TestStage) untouched = test_stage_new("gym", "");
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(test_stage_try(stage, CASES[i][0], &error));
        assert_error_says(error, CASES[i][1]);
        test_stage_step(stage);
        test_stage_step(untouched);
        g_assert_cmpfloat(test_stage_difference(stage, untouched, AB_PARTS_ALL), <, 1e-4);
    }
    g_assert_cmpstr(stage->events->str, ==, "");
}

static void test_names_are_percent_decoded(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        NULL, "<animblend><character name='Zoé b/c' avatar='gym'><layer name='100%'/></character>"
              "</animblend>");
    test_stage_send(stage, "%s", "/character/Zo%C3%A9%20b%2Fc/layer/100%25/play nod");
    test_stage_send(stage, "%s", "/character/Zoé%20b%2fc/layer/100%/stop");
    g_assert_cmpstr(stage->events->str, ==,
                    "motion Zoé b/c 100% started nod @1\nmotion Zoé b/c 100% interrupted nod @1\n");
}

static void assert_refused(const char *xml, const char *message) {
    g_autoptr(GError) error = NULL;
    g_assert_null(test_blueprint_new("gym", xml, &error));
    assert_error_says(error, message);
}

static void test_configurations(void) {
    static const char *const CASES[][2] = {
        {"\n\n<layer name='l' motion='swya'/>", "stage.xml:3: unknown motion \"swya\"; did you"},
        {"\n<layer name='l' weight='2'/>", "stage.xml:2: Element 'layer', attribute 'weight'"},
        {"\n<layer name='l' offset='NaN'/>", "stage.xml:2: Element 'layer', attribute 'offset'"},
        {"\n<layer name='l' weight='0,5'/>", "'0,5'"},
        {"\n<layre name='l'/>", "stage.xml:2: Element 'layre'"},
        {"<layer name='l'/>\n<layer name='l'/>", "stage.xml:2: a second layer named \"l\""},
        {"<mask name='upper'/><layer name='l' mask='uper'/>", "did you mean \"upper\"?"},
        {"<mask name='m'>\n<part name='arms'/></mask>", "stage.xml:2: unknown part \"arms\""},
        {"<mask name='m'><joint name='Tail'/></mask>", "unknown joint \"Tail\""},
        {"<mask name='m'/><mask name='m'/>", "a second mask"},
        {"<layer name='l' source='greta' motion='sway'/>", "both a source and a motion"},
        {"<layer name='l' motion='sway' reference='rest'/>", "needs blend=\"additive\""},
        {"<blend1d name='t' parameter='p'><child motion='u' at='0'/></blend1d>\n"
         "<direct name='u'><child motion='t' parameter='p'/></direct>",
         "stage.xml:2: tree \"t\" contains itself"},
        {"<blend1d name='t' parameter='p'><child motion='sway' at='1'/><child motion='jog' at='1'/>"
         "</blend1d>",
         "tree \"t\": children \"sway\" and \"jog\" coincide"},
        {"<blend2d name='t' x='x' y='y' type='freeform-directional'>"
         "<child motion='sway' x='1' y='0'/></blend2d>",
         "needs a child at"},
        {"<blend1d name='sway' parameter='p'><child motion='jog' at='1'/></blend1d>",
         "a second motion named \"sway\""},
        {"<direct name='d'><child parameter='p'/></direct>", "either motion or shape"},
        {"<clips file='strays' name='x'/>", "say which one to name"},
        {"<clips file='strays' clip='sway' to='9'/>", "cannot trim \"sway\" from 0 to 9"},
        {"\n<clips file='missing.glb'/>", "stage.xml:2: "},
        {"<greta/>\n<greta/>", "stage.xml:2: a second <greta>"},
        {"<look eyes='0' head='0' trunk='0'/>", "must be above 0"},
        {"<animblend version='2'><new/></animblend>", "version 2 needs a newer animblend"},
        {"<animblend><character name='a'/><character name='a'/></animblend>", "a second character"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        assert_refused(CASES[i][0], CASES[i][1]);
    }
}

static void test_limits(void) {
    g_autoptr(GString) layers = g_string_new(NULL);
    g_autoptr(GString) deep = g_string_new(NULL);
    g_autoptr(GString) wide = g_string_new(NULL);
    for (int i = 0; i < 33; i++) {
        g_autofree char *inner = i == 0 ? g_strdup("sway") : g_strdup_printf("t%d", i - 1);
        g_autofree char *child = g_strdup_printf("<child motion='%s' parameter='p'/>", inner);
        g_string_append_printf(layers, "<layer name='l%d'/>", i);
        g_string_append_printf(deep, "<direct name='t%d'>%s</direct>", i, child);
        g_string_append_printf(wide, "<direct name='t%d'>%s%s</direct>", i, child, child);
    }
    assert_refused(layers->str, "the limit of 32 layers");
    assert_refused(deep->str, "tree \"t16\": it is nested deeper than the limit of 16");
    assert_refused(wide->str, "the limit of 4096 clips");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/refusals/commands", test_commands);
    g_test_add_func("/refusals/percent-decoding", test_names_are_percent_decoded);
    g_test_add_func("/refusals/configurations", test_configurations);
    g_test_add_func("/refusals/limits", test_limits);
    return g_test_run();
}
