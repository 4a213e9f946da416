/* What other tools call a blendshape. */
#include "animblend/rig/lookup.h"
#include "support/humanoid.h"

static void test_synonyms(void) {
    static const char *const PAIRS[][2] = {
        {"viseme_I", "viseme_ih"},
        {"viseme_ou", "viseme_U"},
        {"viseme_aa", "Genesis8Female__eCTRLvAA"},
        {"viseme_PP", "facs_ctrl_vM"},
        {"jawOpen", "Genesis9__facs_jnt_JawOpen"},
        {"mouthPucker", "facs_bs_MouthPucker_div2"},
        {"aa", "Face.M_F00_000_00_Fcl_MTH_A"},
        {"blinkLeft", "Fcl_EYE_Close_L"},
        {"happy", "Fcl_ALL_Joy"},
        {"blink", "まばたき"},
        {"browDownRight", "Brow_Drop_R"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        g_autoptr(AbRig) rig = test_humanoid_new((const char *[]){"other", PAIRS[i][1], NULL});
        g_autoptr(AbLookup) lookup = ab_lookup_new(rig);
        g_test_message("%s", PAIRS[i][1]);
        const AbExpression *found = ab_lookup_shape(lookup, PAIRS[i][0]);
        g_assert_nonnull(found);
        g_assert_cmpint(found->bindings[0].shape, ==, 1);
        g_assert_true(ab_lookup_counterpart(lookup, PAIRS[i][0]) == found);
    }
}

static void test_a_name_comes_before_any_synonym(void) {
    g_autoptr(AbRig) rig = test_humanoid_new((const char *[]){"viseme_ih", "I", NULL});
    g_autoptr(AbLookup) lookup = ab_lookup_new(rig);
    g_assert_cmpint(ab_lookup_shape(lookup, "viseme_I|I")->bindings[0].shape, ==, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lookup/synonyms", test_synonyms);
    g_test_add_func("/lookup/name-first", test_a_name_comes_before_any_synonym);
    return g_test_run();
}
