#include "animblend/base/arena.h"

#include <string.h>

#include "animblend/platform/process.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define FENCE AB_CACHE_LINE /* left between blocks, for overruns to hit */
#else
#define FENCE 0
#define ASAN_POISON_MEMORY_REGION(block, size)
#define ASAN_UNPOISON_MEMORY_REGION(block, size)
#endif

#define HUGE_PAGE ((gsize)2 << 20)
#define FIRST_CHUNK ((gsize)64 << 10)
#define LARGEST_CHUNK (4 * HUGE_PAGE)

struct AbArena {
    GPtrArray *chunks;
    gsize chunk_size;
    char *next;
    gsize left;
    gsize in_use;
    GHashTable *spare; /* a GPtrArray of blocks for each size */
};

gpointer ab_large_block_new(gsize size) {
    gpointer block =
        g_aligned_alloc(1, MAX(size, 1), size >= HUGE_PAGE ? HUGE_PAGE : AB_CACHE_LINE);
    if (size >= HUGE_PAGE) {
        ab_process_prefer_huge_pages(block, size / HUGE_PAGE * HUGE_PAGE);
    }
    return block;
}

AbArena *ab_arena_new(void) {
    AbArena *arena = g_new(AbArena, 1);
    *arena = (AbArena){
        .chunks = g_ptr_array_new_with_free_func(g_aligned_free),
        .chunk_size = FIRST_CHUNK,
        .spare = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
    return arena;
}

void ab_arena_free(AbArena *arena) {
    g_hash_table_unref(arena->spare);
    g_ptr_array_unref(arena->chunks);
    g_free(arena);
}

static gpointer carve(AbArena *arena, gsize size) {
    size = (size / AB_CACHE_LINE + (size % AB_CACHE_LINE > 0 || size == 0)) * AB_CACHE_LINE + FENCE;
    if (size > arena->left) {
        arena->left = MAX(arena->chunk_size, size);
        arena->next = ab_large_block_new(arena->left);
        arena->chunk_size = MIN(2 * arena->chunk_size, LARGEST_CHUNK);
        g_ptr_array_add(arena->chunks, arena->next);
        ASAN_POISON_MEMORY_REGION(arena->next, arena->left);
    }
    arena->left -= size;
    arena->next += size;
    return arena->next - size;
}

gpointer ab_arena_take(AbArena *arena, gsize size) {
    GPtrArray *spare = g_hash_table_lookup(arena->spare, GSIZE_TO_POINTER(size));
    gpointer block = spare && spare->len > 0 ? g_ptr_array_steal_index(spare, spare->len - 1)
                                             : carve(arena, size);
    arena->in_use += size;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return memset(block, 0, size);
}

void ab_arena_give_back(AbArena *arena, gpointer block, gsize size) {
    GPtrArray *spare = g_hash_table_lookup(arena->spare, GSIZE_TO_POINTER(size));
    if (!spare) {
        spare = g_ptr_array_new();
        g_hash_table_insert(arena->spare, GSIZE_TO_POINTER(size), spare);
    }
    g_ptr_array_add(spare, block);
    arena->in_use -= size;
    ASAN_POISON_MEMORY_REGION(block, size);
}

gsize ab_arena_in_use(const AbArena *arena) {
    return arena->in_use;
}
