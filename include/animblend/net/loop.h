/* A thread that runs a GMainContext of its own. */
#pragma once

#include <glib.h>

typedef struct AbLoop AbLoop;

/* Sources may be attached from any thread, before or after ab_loop_start(). */
AbLoop *ab_loop_new(const char *name);
GMainContext *ab_loop_context(const AbLoop *loop);
void ab_loop_start(AbLoop *loop);

/* Waits for the thread, if it runs, to end. */
void ab_loop_stop(AbLoop *loop);

/* Stops it and destroys its sources. */
void ab_loop_free(AbLoop *loop);

/* Destroys an attached source and drops the reference to it, for g_clear_pointer(). */
void ab_source_free(GSource *source);
