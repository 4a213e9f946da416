/* Lets code that owns no threads spread a loop over its host's. */
#pragma once

#include <glib.h>

/* Does items `first` up to `end`. `thread` is below the runner's count, and 0 for the caller's. */
typedef void (*AbRangeFunc)(int first, int end, int thread, gpointer data);

/* Zeroed, it runs everything on the calling thread. */
typedef struct {
    int threads;
    /* Returns once all `count` items are done. */
    void (*run)(gpointer pool, int count, AbRangeFunc work, gpointer data);
    gpointer pool;
} AbRunner;

static inline void ab_runner_run(const AbRunner *runner, int count, AbRangeFunc work,
                                 gpointer data) {
    if (runner->run) {
        runner->run(runner->pool, count, work, data);
    } else {
        work(0, count, 0, data);
    }
}
