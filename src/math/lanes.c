#include "animblend/math/lanes.h"

static const char *const NAMES[] = {"portable", "avx2", "avx512"};

AbInstructionSet ab_chosen_instruction_set;

static AbInstructionSet best_of_processor(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        gboolean wider = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                         __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
        return wider ? AB_SET_AVX512 : AB_SET_AVX2;
    }
#endif
    return AB_SET_PORTABLE;
}

__attribute__((constructor)) static void choose_at_start(void) {
    ab_chosen_instruction_set = best_of_processor();
    for (AbInstructionSet set = 0; set < AB_INSTRUCTION_SETS; set++) {
        if (g_strcmp0(g_getenv("ANIMBLEND_KERNEL"), NAMES[set]) == 0) {
            ab_instruction_set_choose(set);
        }
    }
}

const char *ab_instruction_set_name(void) {
    return NAMES[ab_instruction_set()];
}

gboolean ab_instruction_set_choose(AbInstructionSet set) {
    if (set > best_of_processor()) {
        return FALSE;
    }
    ab_chosen_instruction_set = set;
    return TRUE;
}
