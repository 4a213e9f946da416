/* One tick's frames in one format, each encoded at most once however many clients want it. */
#pragma once

#include "animblend/scene/scene.h"

/* Zero it to begin, and set `quantised`. */
typedef struct {
    gboolean quantised;
    gboolean laid_out;   /* clear it when the scene's characters change */
    gboolean all_wanted; /* in the last tick */
    const AbScene *scene;
    gint64 tick, time_us;
    int count;
    struct AbFrameSlot *slots; /* count + 1; the last is the TICK message's */
    guint8 *bytes;
} AbFrameCache;

void ab_frame_cache_clear(AbFrameCache *cache);

/* Steps the scene and moves the NULL-terminated caches to that tick. One whose frames were all
 * wanted in the last tick is filled as the characters are posed, on the threads that pose them. */
void ab_frame_caches_step(AbFrameCache **caches, AbScene *scene, gint64 tick);

/* The frames of `count` characters from index `first`, until the next tick. These two allocate
 * only after the characters have changed. */
const guint8 *ab_frame_cache_get(AbFrameCache *cache, int first, int count, gsize *size);

/* Every frame, and then TICK. */
const guint8 *ab_frame_cache_get_all(AbFrameCache *cache, gsize *size);
