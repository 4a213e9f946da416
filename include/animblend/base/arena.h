/* Memory for what every tick reads. Blocks lie end to end, on huge pages where the system has them,
 * so that a crowd is one stream through memory and not a cache and TLB miss per character. */
#pragma once

#include <glib.h>

#define AB_CACHE_LINE 64

/* For one thread at a time. */
typedef struct AbArena AbArena;

AbArena *ab_arena_new(void);

/* Frees its blocks too. */
void ab_arena_free(AbArena *arena);

/* A zeroed block that starts on a cache line. */
gpointer ab_arena_take(AbArena *arena, gsize size);

/* Keeps the block for the next taker of that size. */
void ab_arena_give_back(AbArena *arena, gpointer block, gsize size);

/* The bytes that are taken now. */
gsize ab_arena_in_use(const AbArena *arena);

/* One block outside any arena, on huge pages if it is large. Free it with g_aligned_free(). */
gpointer ab_large_block_new(gsize size);

/* Asks the processor to start fetching a block that will be used shortly. It never faults. */
static inline void ab_prefetch(gconstpointer block, gsize size) {
    for (gsize offset = 0; offset < size; offset += AB_CACHE_LINE) {
        __builtin_prefetch((const char *)block + offset);
    }
}
