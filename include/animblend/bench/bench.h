/* Measures the engine through the step and the encoder that the daemon uses. */
#pragma once

#include "animblend/base/runner.h"
#include "animblend/scene/config.h"

/* A cost beside what it is compared with, both from the same stretch of time. */
typedef struct {
    const char *name;
    const char *unit; /* what the nanoseconds are for, such as "character and tick" */
    double ns;
    const char *baseline; /* its name */
    double baseline_ns;
} AbBenchResult;

typedef struct {
    const char *only;        /* a pattern such as "*1000" for the names of workloads; or NULL */
    int rounds;              /* of each contender; the best counts */
    AbConfigSources library; /* an avatar and clips for the clip library; its `config` is unused */
    const AbRunner *runner;  /* for the workload on several cores */
    void (*report)(const AbBenchResult *result, gpointer data);
    gpointer data;
} AbBenchOptions;

gboolean ab_bench_run(const AbBenchOptions *options, GError **error);

/* The largest error of a joint in H67's quantised frames, against double precision. */
double ab_bench_error_degrees(void);

/* The heap that each further H67 character takes, its configuration aside. */
double ab_bench_bytes_per_character(void);
