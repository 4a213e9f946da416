/* Threads that help with a step, but only while steps take long enough to be worth waking them. */
#pragma once

#include "animblend/base/runner.h"

typedef struct AbPool AbPool;

/* Where a step's work on one thread starts to crowd a tick. */
#define AB_POOL_WORTH_US 1000

/* `threads` counts the caller's; 0 means one for each processor, up to 8. Work is shared out once
 * it takes over `worth_us`. */
AbPool *ab_pool_new(int threads, gint64 worth_us);
void ab_pool_free(AbPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbPool, ab_pool_free)

/* For one calling thread, while the pool lasts. */
AbRunner ab_pool_runner(AbPool *pool);
