/* Square cells, hashed into a table of lists. */
#include "animblend/control/grid.h"

#define CELL_METRES 2.0F
#define FURTHEST_CELL 1e8F
#define FEWEST_BUCKETS 64

struct AbGrid {
    AbGridItem **buckets;
    guint bucket_count; /* a power of two */
    guint item_count;
};

AbGrid *ab_grid_new(void) {
    AbGrid *grid = g_new(AbGrid, 1);
    *grid = (AbGrid){g_new0(AbGridItem *, FEWEST_BUCKETS), FEWEST_BUCKETS, 0};
    return grid;
}

void ab_grid_free(AbGrid *grid) {
    g_free(grid->buckets);
    g_free(grid);
}

static inline int cell_of(float metres) {
    float cells = MIN(MAX(metres / CELL_METRES, -FURTHEST_CELL), FURTHEST_CELL);
    return (int)cells - (cells < (float)(int)cells);
}

static AbGridItem **bucket_of(const AbGrid *grid, int x, int z) {
    guint hash = (guint)x * 0x9E3779B1U + (guint)z * 0x85EBCA77U;
    return &grid->buckets[(hash ^ hash >> 15) & (grid->bucket_count - 1)];
}

static void link_item(AbGrid *grid, AbGridItem *item) {
    item->link = bucket_of(grid, item->x, item->z);
    item->next = *item->link;
    *item->link = item;
    if (item->next) {
        item->next->link = &item->next;
    }
}

static void unlink_item(AbGridItem *item) {
    g_assert(item->link && *item->link == item);
    *item->link = item->next;
    if (item->next) {
        item->next->link = item->link;
    }
    item->link = NULL;
}

static void grow(AbGrid *grid) {
    g_autofree AbGridItem **old = grid->buckets;
    guint old_count = grid->bucket_count;
    grid->bucket_count *= 2;
    grid->buckets = g_new0(AbGridItem *, grid->bucket_count);
    for (guint i = 0; i < old_count; i++) {
        for (AbGridItem *item = old[i], *next = NULL; item; item = next) {
            next = item->next;
            link_item(grid, item);
        }
    }
}

void ab_grid_add(AbGrid *grid, AbGridItem *item, AbVec3 position) {
    if (++grid->item_count > grid->bucket_count) {
        grow(grid);
    }
    *item = (AbGridItem){.x = cell_of(position.x), .z = cell_of(position.z)};
    link_item(grid, item);
}

void ab_grid_move(AbGrid *grid, AbGridItem *item, AbVec3 position) {
    int x = cell_of(position.x);
    int z = cell_of(position.z);
    if (x != item->x || z != item->z) {
        unlink_item(item);
        *item = (AbGridItem){.x = x, .z = z};
        link_item(grid, item);
    }
}

void ab_grid_remove(AbGrid *grid, AbGridItem *item) {
    unlink_item(item);
    grid->item_count--;
}

typedef struct {
    int low_x, high_x, low_z, high_z;
} Cells;

static inline void visit_list(const AbGridItem *item, Cells cells, AbGridFunc visit,
                              gpointer data) {
    for (; item; item = item->next) {
        if (item->x >= cells.low_x && item->x <= cells.high_x && item->z >= cells.low_z &&
            item->z <= cells.high_z) {
            visit(item, data);
        }
    }
}

void ab_grid_visit(const AbGrid *grid, AbVec3 centre, float radius, AbGridFunc visit,
                   gpointer data) {
    Cells cells = {cell_of(centre.x - radius), cell_of(centre.x + radius),
                   cell_of(centre.z - radius), cell_of(centre.z + radius)};
    double area = (cells.high_x - cells.low_x + 1.0) * (cells.high_z - cells.low_z + 1.0);
    if (area > grid->bucket_count) {
        for (guint i = 0; i < grid->bucket_count; i++) {
            visit_list(grid->buckets[i], cells, visit, data);
        }
        return;
    }
    for (int x = cells.low_x; x <= cells.high_x; x++) {
        for (int z = cells.low_z; z <= cells.high_z; z++) {
            visit_list(*bucket_of(grid, x, z), (Cells){x, x, z, z}, visit, data);
        }
    }
}
