/* The one way onto the engine's thread: jobs, run in the order posted. */
#pragma once

#include <glib.h>

typedef struct AbQueue AbQueue;

/* Each kind has a share of the queue, so that a flood of one cannot crowd out another. */
typedef enum {
    AB_TRAFFIC_COMMANDS,
    AB_TRAFFIC_FACE,
    AB_TRAFFIC_GRETA,
    AB_TRAFFIC_CONTROL, /* connections and results, which their sources bound: never refused */
    AB_TRAFFIC_COUNT,
} AbTraffic;

typedef struct {
    /* Runs on the engine's thread. `time_us` is the time to give the scene and the recorder. */
    void (*run)(gpointer data, gint64 time_us);
    gpointer data;
    GDestroyNotify destroy; /* frees `data`, whether or not the job ran; may be NULL */
    AbTraffic traffic;
    gsize bytes; /* about how much memory `data` holds */
} AbJob;

/* Posting wakes `context`, unless that is NULL. The queue's clock starts at 0. */
AbQueue *ab_queue_new(GMainContext *context);
void ab_queue_free(AbQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbQueue, ab_queue_free)

/* Microseconds since the queue was made: the stream's clock. Any thread. */
gint64 ab_queue_now_us(const AbQueue *queue);

/* Any thread; never waits. If its traffic's share is full, or the queue is closed, the job is
 * destroyed and the result is FALSE. */
gboolean ab_queue_post(AbQueue *queue, const AbJob *job);

/* As ab_queue_post(), but waits for room. Not for the engine's thread. */
gboolean ab_queue_post_waiting(AbQueue *queue, const AbJob *job);

/* Runs a function on the engine's thread and waits for it, or for the queue to close. */
void ab_queue_call(AbQueue *queue, void (*run)(gpointer data, gint64 time_us), gpointer data);

/* How many jobs found their share full, or were counted as dropped before they got that far. */
guint64 ab_queue_drops(AbQueue *queue, AbTraffic traffic);
void ab_queue_count_drop(AbQueue *queue, AbTraffic traffic);

/* --- For the engine's thread. --- */

gboolean ab_queue_is_empty(AbQueue *queue);

/* Runs the oldest job, if there is one, at the time when it was posted or at `earliest_us`,
 * whichever is later. Gives that time, or -1. */
gint64 ab_queue_run_next(AbQueue *queue, gint64 earliest_us);

/* Destroys the waiting jobs and refuses new ones. */
void ab_queue_close(AbQueue *queue);

/* What g_get_monotonic_time() gave when the queue's clock was 0. */
gint64 ab_queue_epoch_us(const AbQueue *queue);
