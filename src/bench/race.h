/* Times contenders in turn, so that a machine whose speed drifts treats them alike. */
#pragma once

#include "animblend/bench/bench.h"

#include "animblend/platform/usage.h"

typedef struct {
    void (*prepare)(gpointer data); /* before each round, untimed; may be NULL */
    void (*run)(gpointer data);
    gpointer data;
    int repeats;      /* of `run`, in a round */
    double units;     /* that one run does */
    gboolean by_wall; /* timed by the wall clock instead of this thread's CPU time */
} AbContender;

/* Nanoseconds per unit. */
double ab_contender_round(const AbContender *contender);

/* Fills in the result's times with each one's best round, and reports it. */
void ab_race(const AbBenchOptions *options, AbBenchResult result, const AbContender *contender,
             const AbContender *baseline);

/* The same, against the naive baseline on that many H67 characters. */
void ab_race_naive(const AbBenchOptions *options, const char *name, const AbContender *contender,
                   int naive_characters);

#define AB_PER_TICK "character and tick"
#define AB_CROWD 1000

typedef gboolean AbWorkload(const AbBenchOptions *options, const char *name, int size,
                            GError **error);

AbWorkload ab_bench_embodied, ab_bench_crowding, ab_bench_orders, ab_bench_speaking,
    ab_bench_machines, ab_bench_talking, ab_bench_decoding, ab_bench_faces, ab_bench_lips,
    ab_bench_log, ab_bench_live, ab_bench_live_crowd;
