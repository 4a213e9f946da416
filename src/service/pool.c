#include "animblend/service/pool.h"

#define MOST_THREADS 8
#define BATCH 64 /* items that a thread takes at a time */

typedef struct {
    AbPool *pool;
    int number;
    GThread *thread;
} Helper;

struct AbPool {
    int threads;
    gint64 worth_us;
    double item_us; /* what an item has lately cost */
    Helper helpers[MOST_THREADS];

    GMutex lock;
    GCond opened, left;
    gboolean stopping;
    guint64 job; /* counts those opened */
    gboolean open;
    int working; /* helpers in the job */

    AbRangeFunc work;
    gpointer data;
    int count;
    gint next; /* atomic */
};

/* Returns how many items this thread did. */
static int take_batches(AbPool *pool, int thread) {
    int done = 0;
    for (int first; (first = g_atomic_int_add(&pool->next, BATCH)) < pool->count;) {
        int end = MIN(first + BATCH, pool->count);
        pool->work(first, end, thread, pool->data);
        done += end - first;
    }
    return done;
}

static gpointer help(gpointer data) {
    const Helper *helper = data;
    AbPool *pool = helper->pool;
    guint64 last_job = 0;
    g_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (!pool->open || pool->job == last_job) {
            g_cond_wait(&pool->opened, &pool->lock);
            continue;
        }
        last_job = pool->job;
        pool->working++;
        g_mutex_unlock(&pool->lock);
        take_batches(pool, helper->number);
        g_mutex_lock(&pool->lock);
        pool->working--;
        g_cond_signal(&pool->left);
    }
    g_mutex_unlock(&pool->lock);
    return NULL;
}

/* A helper that wakes late finds the job closed, so a busy machine never makes the caller wait for
 * more than a batch. */
static int share(AbPool *pool, int count, AbRangeFunc work, gpointer data) {
    g_mutex_lock(&pool->lock);
    pool->work = work;
    pool->data = data;
    pool->count = count;
    g_atomic_int_set(&pool->next, 0);
    pool->job++;
    pool->open = TRUE;
    g_cond_broadcast(&pool->opened);
    g_mutex_unlock(&pool->lock);

    int done = take_batches(pool, 0);

    g_mutex_lock(&pool->lock);
    pool->open = FALSE;
    while (pool->working > 0) {
        g_cond_wait(&pool->left, &pool->lock);
    }
    g_mutex_unlock(&pool->lock);
    return done;
}

static void run(gpointer self, int count, AbRangeFunc work, gpointer data) {
    AbPool *pool = self;
    if (count <= BATCH) {
        work(0, count, 0, data);
        return;
    }
    gint64 start_us = g_get_monotonic_time();
    int done = count;
    if (pool->item_us * count >= (double)pool->worth_us) {
        done = share(pool, count, work, data);
    } else {
        work(0, count, 0, data);
    }
    double item_us = (double)(g_get_monotonic_time() - start_us) / MAX(done, BATCH);
    pool->item_us += (item_us - pool->item_us) / 4;
}

AbPool *ab_pool_new(int threads, gint64 worth_us) {
    AbPool *pool = g_new0(AbPool, 1);
    pool->threads = MIN(threads > 0 ? threads : (int)g_get_num_processors(), MOST_THREADS);
    pool->worth_us = worth_us;
    g_mutex_init(&pool->lock);
    g_cond_init(&pool->opened);
    g_cond_init(&pool->left);
    for (int i = 1; i < pool->threads; i++) {
        pool->helpers[i] = (Helper){pool, i, NULL};
        pool->helpers[i].thread = g_thread_new("pose", help, &pool->helpers[i]);
    }
    return pool;
}

void ab_pool_free(AbPool *pool) {
    g_mutex_lock(&pool->lock);
    pool->stopping = TRUE;
    g_cond_broadcast(&pool->opened);
    g_mutex_unlock(&pool->lock);
    for (int i = 1; i < pool->threads; i++) {
        g_thread_join(pool->helpers[i].thread);
    }
    g_cond_clear(&pool->left);
    g_cond_clear(&pool->opened);
    g_mutex_clear(&pool->lock);
    g_free(pool);
}

AbRunner ab_pool_runner(AbPool *pool) {
    return (AbRunner){pool->threads, run, pool};
}
