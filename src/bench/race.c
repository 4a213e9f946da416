#include "bench/race.h"

#include "bench/naive.h"

double ab_clock_ns(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double ab_contender_round(const AbContender *contender) {
    clockid_t clock = contender->by_wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    if (contender->prepare) {
        contender->prepare(contender->data);
    }
    double start = ab_clock_ns(clock);
    for (int i = 0; i < contender->repeats; i++) {
        contender->run(contender->data);
    }
    return (ab_clock_ns(clock) - start) / contender->repeats / contender->units;
}

void ab_race(const AbBenchOptions *options, AbBenchResult result, const AbContender *contender,
             const AbContender *baseline) {
    result.ns = result.baseline_ns = INFINITY;
    for (int round = 0; round < options->rounds; round++) {
        result.ns = fmin(result.ns, ab_contender_round(contender));
        result.baseline_ns = fmin(result.baseline_ns, ab_contender_round(baseline));
    }
    options->report(&result, options->data);
}

void ab_race_naive(const AbBenchOptions *options, const char *name, const AbContender *contender,
                   int naive_characters) {
    g_autoptr(AbNaive) naive = ab_naive_new(naive_characters);
    AbContender baseline = {.run = (void (*)(gpointer))ab_naive_tick,
                            .data = naive,
                            .repeats = MAX(AB_CROWD / naive_characters, 1),
                            .units = naive_characters};
    ab_race(options, (AbBenchResult){.name = name, .unit = AB_PER_TICK, .baseline = "naive"},
            contender, &baseline);
}
