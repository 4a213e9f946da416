/* Shows ThreadSanitizer the order that GLib imposes between threads. GLib's locks are bare futexes
 * in code that is not instrumented, so without this everything that they guard looks like a race.
 * races.sh preloads it. */
#include <dlfcn.h>
#include <gio/gio.h>
#include <poll.h>
#include <sanitizer/tsan_interface.h>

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

/* The program has one function for tasks and one for thread pools. */
static GTaskThreadFunc task_function;
static GFunc pool_function;

static void run_task(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    __tsan_acquire(task);
    task_function(task, source, data, cancellable);
    __tsan_release(task);
}

void g_task_run_in_thread(GTask *task, GTaskThreadFunc task_func) {
    g_assert(!task_function || task_function == task_func);
    task_function = task_func;
    __tsan_release(task);
    REAL(g_task_run_in_thread)(task, run_task);
}

gpointer g_task_propagate_pointer(GTask *task, GError **error) {
    __tsan_acquire(task);
    return REAL(g_task_propagate_pointer)(task, error);
}

static void run_pooled(gpointer data, gpointer user_data) {
    __tsan_acquire(data);
    pool_function(data, user_data);
    __tsan_release(&pool_function);
}

GThreadPool *g_thread_pool_new(GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                               GError **error) {
    g_assert(!pool_function || pool_function == func);
    pool_function = func;
    return REAL(g_thread_pool_new)(run_pooled, user_data, max_threads, exclusive, error);
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error) {
    __tsan_release(data);
    return REAL(g_thread_pool_push)(pool, data, error);
}

void g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait_) {
    REAL(g_thread_pool_free)(pool, immediate, wait_);
    __tsan_acquire(&pool_function);
}
