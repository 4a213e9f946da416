/* Shows ThreadSanitizer the order that GLib imposes between threads. GLib's locks are bare futexes
 * in code that is not instrumented, so without this everything that they guard looks like a race.
 * races.sh preloads it. */
// NOLINTBEGIN(bugprone-reserved-identifier)
#define _GNU_SOURCE
#include <dlfcn.h>
#include <gio/gio.h>
#include <poll.h>

void __tsan_acquire(void *address);
void __tsan_release(void *address);
// NOLINTEND(bugprone-reserved-identifier)

#define REAL(function)                                                                             \
    ({                                                                                             \
        static void *found;                                                                        \
        found = found ? found : dlsym(RTLD_NEXT, #function);                                       \
        (__typeof__(&(function)))found;                                                            \
    })

void g_mutex_lock(GMutex *mutex) {
    REAL(g_mutex_lock)(mutex);
    __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex) {
    __tsan_release(mutex);
    REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex) {
    __tsan_release(mutex);
    REAL(g_cond_wait)(cond, mutex);
    __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time) {
    __tsan_release(mutex);
    gboolean signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
    __tsan_acquire(mutex);
    return signalled;
}

static _Thread_local GDestroyNotify pending_clear;

static void acquire_and_clear(gpointer box) {
    __tsan_acquire(box);
    pending_clear(box);
}

void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func) {
    __tsan_release(mem_block);
    pending_clear = clear_func;
    REAL(g_atomic_rc_box_release_full)(mem_block, clear_func ? acquire_and_clear : NULL);
}

/* A source is attached before the thread that polls for it can call it. */
static char attachments;

guint g_source_attach(GSource *source, GMainContext *context) {
    __tsan_release(&attachments);
    return REAL(g_source_attach)(source, context);
}

int poll(struct pollfd *fds, nfds_t nfds, int timeout) {
    int ready = REAL(poll)(fds, nfds, timeout);
    __tsan_acquire(&attachments);
    return ready;
}

#define FUNCTION_KEY "tsan-function"

static void run_task(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    GTaskThreadFunc function = g_object_get_data(G_OBJECT(task), FUNCTION_KEY);
    __tsan_acquire(task);
    function(task, source, data, cancellable);
}

void g_task_run_in_thread(GTask *task, GTaskThreadFunc task_func) {
    g_object_set_data(G_OBJECT(task), FUNCTION_KEY, task_func);
    __tsan_release(task);
    REAL(g_task_run_in_thread)(task, run_task);
}

void g_task_return_pointer(GTask *task, gpointer result, GDestroyNotify result_destroy) {
    __tsan_release(task);
    REAL(g_task_return_pointer)(task, result, result_destroy);
}

void g_task_return_error(GTask *task, GError *error) {
    __tsan_release(task);
    REAL(g_task_return_error)(task, error);
}

gpointer g_task_propagate_pointer(GTask *task, GError **error) {
    __tsan_acquire(task);
    return REAL(g_task_propagate_pointer)(task, error);
}

/* Never freed: a process has only a few pools. */
typedef struct {
    GFunc function;
    gpointer data;
} Pooled;

static void run_pooled(gpointer data, gpointer user_data) {
    Pooled *pooled = user_data;
    __tsan_acquire(data);
    pooled->function(data, pooled->data);
    __tsan_release(pooled);
}

GThreadPool *g_thread_pool_new(GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                               GError **error) {
    Pooled *pooled = g_memdup2(&(Pooled){func, user_data}, sizeof *pooled);
    return REAL(g_thread_pool_new)(run_pooled, pooled, max_threads, exclusive, error);
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error) {
    __tsan_release(data);
    return REAL(g_thread_pool_push)(pool, data, error);
}

void g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait_) {
    Pooled *pooled = pool->user_data;
    REAL(g_thread_pool_free)(pool, immediate, wait_);
    __tsan_acquire(pooled);
}
