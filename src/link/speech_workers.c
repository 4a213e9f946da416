#include "link/speech_workers.h"

enum {
    READERS = 2,
    PROGRAMS = 4,
};

struct AbSpeechWorkers {
    AbQueue *queue;
    AbSpeechResult result;
    gpointer data;
    GThreadPool *readers, *programs;
    GThreadPool *analyst; /* one thread, which takes a slice of each job in turn */
    GMutex lock;
    gboolean closing; /* under the lock: the analyst takes no more */
};

typedef struct {
    AbSpeechJob *job;
    gint64 serial;
} Task;

typedef struct {
    AbSpeechWorkers *workers;
    AbSpeechNotice notice;
} Result;

static Task *task_new(AbSpeechJob *job, gint64 serial) {
    return g_memdup2(&(Task){ab_speech_job_ref(job), serial}, sizeof(Task));
}

static void task_free(gpointer data) {
    Task *task = data;
    ab_speech_job_unref(task->job);
    g_free(task);
}

static void deliver(gpointer data, gint64 time_us) {
    const Result *result = data;
    result->workers->result(&result->notice, time_us, result->workers->data);
}

static void result_free(gpointer data) {
    Result *result = data;
    g_free((char *)result->notice.text);
    ab_speech_notice_clear(&result->notice);
    g_free(result);
}

/* Takes what the notice holds. */
static void post(AbSpeechWorkers *workers, const Task *task, AbSpeechNotice notice) {
    Result *result = g_memdup2(&(Result){workers, notice}, sizeof(Result));
    result->notice.serial = task->serial;
    if (workers->queue) {
        ab_queue_post(workers->queue,
                      &(AbJob){deliver, result, result_free, AB_TRAFFIC_CONTROL, 0});
    } else {
        deliver(result, 0);
        result_free(result);
    }
}

static void post_error(AbSpeechWorkers *workers, const Task *task, AbSpeechNoticeKind kind,
                       const GError *error) {
    post(workers, task, (AbSpeechNotice){kind, .text = g_utf8_make_valid(error->message, -1)});
}

/* TRUE if there may be more. */
static gboolean work_slice(AbSpeechWorkers *workers, const Task *task) {
    AbSpeechNotice piece = {0};
    g_autoptr(GError) error = NULL;
    if (ab_speech_job_work(task->job, &piece, &error)) {
        post(workers, task, piece);
        return TRUE;
    }
    if (error) {
        post_error(workers, task, AB_SPEECH_FAILED, error);
    }
    return FALSE;
}

/* Takes the task. */
static void go_on(AbSpeechWorkers *workers, Task *task) {
    while (!workers->queue && work_slice(workers, task)) {
    }
    g_mutex_lock(&workers->lock);
    if (workers->queue && !workers->closing) {
        g_thread_pool_push(workers->analyst, task, NULL);
    } else {
        task_free(task);
    }
    g_mutex_unlock(&workers->lock);
}

static void analyse(gpointer task, gpointer workers) {
    if (work_slice(workers, task)) {
        go_on(workers, task);
    } else {
        task_free(task);
    }
}

static void begin(gpointer item, gpointer workers) {
    Task *task = item;
    g_autoptr(GError) error = NULL;
    if (!ab_speech_job_read(task->job, &error)) {
        post_error(workers, task, AB_SPEECH_REFUSED, error);
        task_free(task);
        return;
    }
    post(workers, task, (AbSpeechNotice){.kind = AB_SPEECH_ACCEPTED});
    if (ab_speech_job_prepare(task->job, &error)) {
        go_on(workers, task);
    } else {
        post_error(workers, task, AB_SPEECH_FAILED, error);
        task_free(task);
    }
}

AbSpeechWorkers *ab_speech_workers_new(AbQueue *queue, AbSpeechResult result, gpointer data) {
    AbSpeechWorkers *workers = g_new(AbSpeechWorkers, 1);
    *workers = (AbSpeechWorkers){queue, result, .data = data};
    g_mutex_init(&workers->lock);
    if (queue) {
        workers->readers = g_thread_pool_new_full(begin, workers, task_free, READERS, FALSE, NULL);
        workers->programs =
            g_thread_pool_new_full(begin, workers, task_free, PROGRAMS, FALSE, NULL);
        workers->analyst = g_thread_pool_new_full(analyse, workers, task_free, 1, FALSE, NULL);
    }
    return workers;
}

void ab_speech_workers_free(AbSpeechWorkers *workers) {
    g_mutex_lock(&workers->lock);
    workers->closing = TRUE;
    g_mutex_unlock(&workers->lock);
    if (workers->queue) {
        g_thread_pool_free(workers->readers, TRUE, TRUE);
        g_thread_pool_free(workers->programs, TRUE, TRUE);
        g_thread_pool_free(workers->analyst, TRUE, TRUE);
    }
    g_mutex_clear(&workers->lock);
    g_free(workers);
}

void ab_speech_workers_start(AbSpeechWorkers *workers, AbSpeechJob *job, gint64 serial,
                             gboolean runs_program) {
    if (workers->queue) {
        g_thread_pool_push(runs_program ? workers->programs : workers->readers,
                           task_new(job, serial), NULL);
    } else {
        begin(task_new(job, serial), workers);
    }
}

void ab_speech_workers_feed(AbSpeechWorkers *workers, AbSpeechJob *job, gint64 serial,
                            GBytes *samples) {
    if (ab_speech_job_feed(job, samples)) {
        go_on(workers, task_new(job, serial));
    }
}
