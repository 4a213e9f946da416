#include "animblend/math/lanes.h"

static gboolean use_avx2;

static gboolean processor_has_avx2(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    return FALSE;
#endif
}

__attribute__((constructor)) static void choose_at_start(void) {
    use_avx2 = processor_has_avx2() && g_strcmp0(g_getenv("ANIMBLEND_KERNEL"), "portable") != 0;
}

gboolean ab_lanes_use_avx2(void) {
    return use_avx2;
}

gboolean ab_lanes_choose_avx2(gboolean avx2) {
    if (avx2 && !processor_has_avx2()) {
        return FALSE;
    }
    use_avx2 = avx2;
    return TRUE;
}
