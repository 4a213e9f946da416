#include "animblend/net/loop.h"

#include <stdatomic.h>

struct AbLoop {
    char *name;
    GMainContext *context;
    GThread *thread;
    atomic_bool stopping;
};

AbLoop *ab_loop_new(const char *name) {
    AbLoop *loop = g_new0(AbLoop, 1);
    loop->name = g_strdup(name);
    loop->context = g_main_context_new();
    return loop;
}

GMainContext *ab_loop_context(const AbLoop *loop) {
    return loop->context;
}

static gpointer run(gpointer data) {
    AbLoop *loop = data;
    g_main_context_push_thread_default(loop->context);
    while (!loop->stopping) {
        g_main_context_iteration(loop->context, TRUE);
    }
    g_main_context_pop_thread_default(loop->context);
    return NULL;
}

void ab_loop_start(AbLoop *loop) {
    g_assert(!loop->thread && !loop->stopping);
    loop->thread = g_thread_new(loop->name, run, loop);
}

void ab_loop_stop(AbLoop *loop) {
    g_assert(loop->thread != g_thread_self());
    loop->stopping = TRUE;
    g_main_context_wakeup(loop->context);
    if (loop->thread) {
        g_thread_join(g_steal_pointer(&loop->thread));
    }
}

void ab_loop_free(AbLoop *loop) {
    ab_loop_stop(loop);
    g_main_context_unref(loop->context);
    g_free(loop->name);
    g_free(loop);
}

void ab_source_free(GSource *source) {
    g_source_destroy(source);
    g_source_unref(source);
}
