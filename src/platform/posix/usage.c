#include "animblend/platform/usage.h"

#include <malloc.h>
#include <math.h>
#include <time.h>

#define NS_PER_SECOND 1e9

static double read_ns(clockid_t clock) {
    struct timespec now;
    return clock_gettime(clock, &now) == 0
               ? (double)now.tv_sec * NS_PER_SECOND + (double)now.tv_nsec
               : NAN;
}

double ab_usage_wall_ns(void) {
    return read_ns(CLOCK_MONOTONIC);
}

double ab_usage_thread_ns(void) {
    return read_ns(CLOCK_THREAD_CPUTIME_ID);
}

double ab_usage_process_ns(GSubprocess *process) {
    const char *identifier = g_subprocess_get_identifier(process);
    clockid_t clock = 0;
    gboolean is_running =
        identifier &&
        clock_getcpuclockid((pid_t)g_ascii_strtoll(identifier, NULL, 10), &clock) == 0;
    return is_running ? read_ns(clock) : NAN;
}

gsize ab_usage_heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

char *ab_usage_processor_name(void) {
    g_autofree char *text = NULL;
    g_autoptr(GRegex) pattern = g_regex_new("model name\\s*: (.*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    gboolean known = g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL) &&
                     g_regex_match(pattern, text, 0, &match);
    return known ? g_match_info_fetch(match, 1) : g_strdup("unknown");
}
