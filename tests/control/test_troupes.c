/* Characters that are posed together come out as they would alone, with any kernel. */
#include "support/stage.h"

#define COUNT 21 /* more than a troupe of the widest */
#define TICKS 150

/* They are too far apart to notice one another, and each does something else. */
static TestStage *stage_of(int first, int end) {
    g_autoptr(GString) xml = g_string_new("<animblend>");
    for (int i = first; i < end; i++) {
        g_string_append_printf(xml, "<character name='c%d' x='%d' yaw='%d'>%s%s</character>", i,
                               40 * i, 50 * i, i % 7 == 3 ? "" : "<alive/>",
                               i % 5 == 1 ? "<look replace-head='on' speed='2'/>" : "");
    }
    return test_stage_new(NULL, g_string_append(xml, "</animblend>")->str);
}

static void give_orders(TestStage *stage, int i) {
    if (stage->tick == i) {
        test_stage_send(stage, "/character/c%d/%s %d 3", i, i % 3 ? "walk" : "turn", 40 * i + 1);
    } else if (stage->tick == 30 + i && i % 4 != 0) {
        test_stage_send(stage, "/character/c%d/look %d 1 %d", i, 40 * i + 2, i - 10);
    } else if (stage->tick == 60 && i % 6 == 2) {
        test_stage_send(stage, "/character/c%d/shape/eyeBlinkLeft 0.3", i);
    } else if (stage->tick == 100 && i % 2 == 1) {
        test_stage_send(stage, "/character/c%d/look", i);
    }
}

static void step(TestStage *stage, int first, int end) {
    for (int i = first; i < end; i++) {
        give_orders(stage, i);
    }
    test_stage_step(stage);
}

static void test_company_changes_nothing(void) {
    static const int CHOSEN[] = {0, 2, 3, 11, COUNT - 1};
    g_autoptr(TestStage) crowd = stage_of(0, COUNT);
    TestStage *alone[G_N_ELEMENTS(CHOSEN)];
    for (guint n = 0; n < G_N_ELEMENTS(CHOSEN); n++) {
        alone[n] = stage_of(CHOSEN[n], CHOSEN[n] + 1);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        step(crowd, 0, COUNT);
        for (guint n = 0; n < G_N_ELEMENTS(CHOSEN); n++) {
            step(alone[n], CHOSEN[n], CHOSEN[n] + 1);
            const AbCharacterView *own = test_stage_view(alone[n]);
            gsize size = own->layout->size * sizeof(float);
            g_assert_cmpmem(own->pose, size, ab_scene_character(crowd->scene, CHOSEN[n])->pose,
                            size);
        }
    }
    for (guint n = 0; n < G_N_ELEMENTS(CHOSEN); n++) {
        test_stage_free(alone[n]);
    }
}

static void test_kernels_agree(void) {
    AbInstructionSet best = ab_instruction_set();
    g_autoptr(TestStage) reference = NULL;
    for (AbInstructionSet set = AB_SET_PORTABLE; ab_instruction_set_choose(set); set++) {
        g_autoptr(TestStage) crowd = stage_of(0, COUNT);
        while (crowd->tick < TICKS) {
            step(crowd, 0, COUNT);
        }
        for (int i = 0; reference && i < COUNT; i++) {
            const AbCharacterView *own = ab_scene_character(crowd->scene, i);
            for (int at = 0; at < own->layout->size; at++) {
                g_assert_cmpfloat_with_epsilon(
                    own->pose[at], ab_scene_character(reference->scene, i)->pose[at], 1e-3);
            }
        }
        reference = reference ? reference : g_steal_pointer(&crowd);
    }
    ab_instruction_set_choose(best);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/troupes/company-changes-nothing", test_company_changes_nothing);
    g_test_add_func("/troupes/kernels-agree", test_kernels_agree);
    return g_test_run();
}
