#include "animblend/net/queue.h"

#include "animblend/base/limits.h"

/* Counted for each job on top of its data, so that tiny jobs are bounded too. */
#define OVERHEAD_BYTES 256

/* A job is admitted while its share is not yet used up, however large it is. The first two are
 * small because a command waits for everything ahead of it. */
static const gsize SHARE_BYTES[AB_TRAFFIC_COUNT] = {
    [AB_TRAFFIC_COMMANDS] = AB_MIB / 4,
    [AB_TRAFFIC_FACE] = AB_MIB,
    [AB_TRAFFIC_GRETA] = 2 * AB_MAX_THRIFT_BYTES,
    [AB_TRAFFIC_CONTROL] = G_MAXSIZE,
};

typedef struct {
    GList link;
    AbJob job;
    gint64 time_us;
} Entry;

struct AbQueue {
    GMainContext *context;
    gint64 epoch_us;
    GMutex lock; /* guards the rest */
    GCond changed;
    GQueue entries;
    gsize bytes[AB_TRAFFIC_COUNT];
    guint64 drops[AB_TRAFFIC_COUNT];
    gboolean closed;
};

AbQueue *ab_queue_new(GMainContext *context) {
    AbQueue *queue = g_new0(AbQueue, 1);
    queue->context = context;
    queue->epoch_us = g_get_monotonic_time();
    g_mutex_init(&queue->lock);
    g_cond_init(&queue->changed);
    return queue;
}

void ab_queue_free(AbQueue *queue) {
    ab_queue_close(queue);
    g_cond_clear(&queue->changed);
    g_mutex_clear(&queue->lock);
    g_free(queue);
}

gint64 ab_queue_epoch_us(const AbQueue *queue) {
    return queue->epoch_us;
}

gint64 ab_queue_now_us(const AbQueue *queue) {
    return g_get_monotonic_time() - queue->epoch_us;
}

static void destroy_job(const AbJob *job) {
    if (job->destroy) {
        job->destroy(job->data);
    }
}

static gboolean is_full(const AbQueue *queue, AbTraffic traffic) {
    return queue->bytes[traffic] >= SHARE_BYTES[traffic];
}

static gboolean push(AbQueue *queue, const AbJob *job, gboolean wait, gboolean *was_empty) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&queue->lock);
    while (wait && !queue->closed && is_full(queue, job->traffic)) {
        g_cond_wait(&queue->changed, &queue->lock);
    }
    if (queue->closed) {
        return FALSE;
    }
    if (is_full(queue, job->traffic)) {
        queue->drops[job->traffic]++;
        return FALSE;
    }
    /* The clock is read under the lock so that times never decrease along the queue. */
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.link.data = entry, .job = *job, .time_us = ab_queue_now_us(queue)};
    *was_empty = g_queue_is_empty(&queue->entries);
    g_queue_push_tail_link(&queue->entries, &entry->link);
    queue->bytes[job->traffic] += job->bytes + OVERHEAD_BYTES;
    return TRUE;
}

/* The engine's thread would wait for itself. */
static void assert_may_wait(const AbQueue *queue) {
    g_assert(!queue->context || !g_main_context_is_owner(queue->context));
}

static gboolean post(AbQueue *queue, const AbJob *job, gboolean wait) {
    g_assert(job->run && job->traffic < AB_TRAFFIC_COUNT);
    gboolean was_empty = FALSE;
    if (!push(queue, job, wait, &was_empty)) {
        destroy_job(job);
        return FALSE;
    }
    if (was_empty && queue->context) {
        g_main_context_wakeup(queue->context);
    }
    return TRUE;
}

gboolean ab_queue_post(AbQueue *queue, const AbJob *job) {
    return post(queue, job, FALSE);
}

gboolean ab_queue_post_waiting(AbQueue *queue, const AbJob *job) {
    assert_may_wait(queue);
    return post(queue, job, TRUE);
}

typedef struct {
    AbQueue *queue;
    AbJob job;
    gboolean done; /* under the queue's lock */
} Call;

static void run_call(gpointer data, gint64 time_us) {
    Call *call = data;
    call->job.run(call->job.data, time_us);
}

static void end_call(gpointer data) {
    Call *call = data;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&call->queue->lock);
    call->done = TRUE;
    g_cond_broadcast(&call->queue->changed);
}

void ab_queue_call(AbQueue *queue, void (*run)(gpointer data, gint64 time_us), gpointer data) {
    assert_may_wait(queue);
    Call call = {queue, {.run = run, .data = data}, FALSE};
    ab_queue_post(queue, &(AbJob){run_call, &call, end_call, AB_TRAFFIC_CONTROL, 0});
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&queue->lock);
    while (!call.done) {
        g_cond_wait(&queue->changed, &queue->lock);
    }
}

guint64 ab_queue_drops(AbQueue *queue, AbTraffic traffic) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&queue->lock);
    return queue->drops[traffic];
}

void ab_queue_count_drop(AbQueue *queue, AbTraffic traffic) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&queue->lock);
    queue->drops[traffic]++;
}

gboolean ab_queue_is_empty(AbQueue *queue) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&queue->lock);
    return g_queue_is_empty(&queue->entries);
}

static Entry *pop(AbQueue *queue) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&queue->lock);
    GList *link = g_queue_pop_head_link(&queue->entries);
    if (!link) {
        return NULL;
    }
    Entry *entry = link->data;
    queue->bytes[entry->job.traffic] -= entry->job.bytes + OVERHEAD_BYTES;
    /* Not at the first gap, or a waiting thread would be woken for every job. */
    if (queue->bytes[entry->job.traffic] == 0) {
        g_cond_broadcast(&queue->changed);
    }
    return entry;
}

gint64 ab_queue_run_next(AbQueue *queue, gint64 earliest_us) {
    g_autofree Entry *entry = pop(queue);
    if (!entry) {
        return -1;
    }
    gint64 time_us = MAX(entry->time_us, earliest_us);
    entry->job.run(entry->job.data, time_us);
    destroy_job(&entry->job);
    return time_us;
}

void ab_queue_close(AbQueue *queue) {
    g_mutex_lock(&queue->lock);
    queue->closed = TRUE;
    g_cond_broadcast(&queue->changed);
    g_mutex_unlock(&queue->lock);
    for (Entry *entry = pop(queue); entry; entry = pop(queue)) {
        destroy_job(&entry->job);
        g_free(entry);
    }
}
