#include "bench/race.h"

#include "bench/naive.h"

double ab_contender_round(const AbContender *contender) {
    double (*clock_ns)(void) = contender->by_wall ? ab_usage_wall_ns : ab_usage_thread_ns;
    if (contender->prepare) {
        contender->prepare(contender->data);
    }
    double start = clock_ns();
    for (int i = 0; i < contender->repeats; i++) {
        contender->run(contender->data);
    }
    return (clock_ns() - start) / contender->repeats / contender->units;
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
