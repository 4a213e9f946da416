#include "anim/reserve.h"

#include <string.h>

#include "animblend/base/arena.h"

#define SLAB_BYTES ((gsize)1 << 20)

struct AbReserve {
    GPtrArray *slabs;
    char *next, *end;
    GHashTable *spare; /* a GPtrArray of blocks for each count */
};

AbReserve *ab_reserve_new(void) {
    AbReserve *reserve = g_new0(AbReserve, 1);
    reserve->slabs = g_ptr_array_new_with_free_func(g_free);
    reserve->spare = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    return reserve;
}

void ab_reserve_free(AbReserve *reserve) {
    g_ptr_array_unref(reserve->slabs);
    g_hash_table_unref(reserve->spare);
    g_free(reserve);
}

float *ab_reserve_take(AbReserve *reserve, gsize count) {
    GPtrArray *spare = g_hash_table_lookup(reserve->spare, GSIZE_TO_POINTER(count));
    if (spare && spare->len > 0) {
        return memset(g_ptr_array_steal_index(spare, spare->len - 1), 0, count * sizeof(float));
    }
    gsize room = count * sizeof(float) + AB_CACHE_LINE;
    if (room > (gsize)(reserve->end - reserve->next)) {
        reserve->next = g_malloc0(MAX(room, SLAB_BYTES));
        reserve->end = reserve->next + MAX(room, SLAB_BYTES);
        g_ptr_array_add(reserve->slabs, reserve->next);
    }
    char *block = reserve->next + (-(guintptr)reserve->next & (AB_CACHE_LINE - 1));
    reserve->next = block + count * sizeof(float);
    return (float *)block;
}

void ab_reserve_give_back(AbReserve *reserve, float *block, gsize count) {
    GPtrArray *spare = g_hash_table_lookup(reserve->spare, GSIZE_TO_POINTER(count));
    if (!spare) {
        spare = g_ptr_array_new();
        g_hash_table_insert(reserve->spare, GSIZE_TO_POINTER(count), spare);
    }
    g_ptr_array_add(spare, block);
}
