/* Square cells, hashed into a table of lists. The lists' nodes lie together and hold the places, so
 * a search touches only the things that it finds. */
#include "animblend/control/grid.h"

#define CELL_METRES 2.0F
#define FURTHEST_CELL 1e8F
#define FEWEST_NODES 16
#define BUCKETS_PER_NODE 4
#define MOST_LEADS 64
#define NONE 0 /* that node is never used */

typedef struct {
    const AbGridItem *item;
    float x, z;
    int cell_x, cell_z;
    guint next, previous; /* in its bucket, or the first among the spare nodes */
} Node;

struct AbGrid {
    Node *nodes;
    guint node_count; /* a power of two */
    guint spare;
    guint *buckets;
};

static guint bucket_count(const AbGrid *grid) {
    return grid->node_count * BUCKETS_PER_NODE;
}

static inline int cell_of(float metres) {
    float cells = MIN(MAX(metres / CELL_METRES, -FURTHEST_CELL), FURTHEST_CELL);
    return (int)cells - (cells < (float)(int)cells);
}

/* Cells that are next to each other along X are so in memory too. */
static inline guint *bucket_of(const AbGrid *grid, int x, int z) {
    return &grid->buckets[((guint)x + (guint)z * 0x9E3779B1U) & (bucket_count(grid) - 1)];
}

static void link_node(AbGrid *grid, guint index) {
    Node *node = &grid->nodes[index];
    guint *first = bucket_of(grid, node->cell_x, node->cell_z);
    node->previous = NONE;
    node->next = *first;
    grid->nodes[*first].previous = index;
    *first = index;
}

static void unlink_node(AbGrid *grid, guint index) {
    const Node *node = &grid->nodes[index];
    guint *link = node->previous == NONE ? bucket_of(grid, node->cell_x, node->cell_z)
                                         : &grid->nodes[node->previous].next;
    g_assert(index != NONE && *link == index);
    *link = node->next;
    grid->nodes[node->next].previous = node->previous;
}

/* All its nodes are in use. */
static void grow(AbGrid *grid, guint node_count) {
    guint used = grid->node_count;
    grid->nodes = g_renew(Node, grid->nodes, node_count);
    grid->node_count = node_count;
    g_free(grid->buckets);
    grid->buckets = g_new0(guint, bucket_count(grid));
    for (guint i = 1; i < used; i++) {
        link_node(grid, i);
    }
    for (guint i = used; i < node_count; i++) {
        grid->nodes[i] = (Node){.next = (i + 1) % node_count};
    }
    grid->spare = MAX(used, 1);
}

AbGrid *ab_grid_new(void) {
    AbGrid *grid = g_new0(AbGrid, 1);
    grow(grid, FEWEST_NODES);
    return grid;
}

void ab_grid_free(AbGrid *grid) {
    g_free(grid->nodes);
    g_free(grid->buckets);
    g_free(grid);
}

void ab_grid_add(AbGrid *grid, AbGridItem *item, AbVec3 position) {
    if (grid->spare == NONE) {
        grow(grid, 2 * grid->node_count);
    }
    item->node = grid->spare;
    grid->spare = grid->nodes[item->node].next;
    grid->nodes[item->node] = (Node){item, position.x, position.z, .cell_x = cell_of(position.x),
                                     .cell_z = cell_of(position.z)};
    link_node(grid, item->node);
}

void ab_grid_move(AbGrid *grid, AbGridItem *item, AbVec3 position) {
    Node *node = &grid->nodes[item->node];
    int x = cell_of(position.x);
    int z = cell_of(position.z);
    node->x = position.x;
    node->z = position.z;
    if (x != node->cell_x || z != node->cell_z) {
        unlink_node(grid, item->node);
        node->cell_x = x;
        node->cell_z = z;
        link_node(grid, item->node);
    }
}

void ab_grid_remove(AbGrid *grid, AbGridItem *item) {
    unlink_node(grid, item->node);
    grid->nodes[item->node] = (Node){.next = grid->spare};
    grid->spare = item->node;
    item->node = NONE;
}

static inline gboolean is_within(const Node *node, AbVec3 centre, float radius) {
    float x = node->x - centre.x;
    float z = node->z - centre.z;
    return x * x + z * z <= radius * radius;
}

/* A place in a cell's list. */
typedef struct {
    guint node;
    int x, z;
} Lead;

/* Goes down all the lists in step and without branches, so that their cache misses overlap. */
static void follow_leads(const AbGrid *grid, Lead *leads, int count, AbVec3 centre, float radius,
                         AbGridFunc visit, gpointer data) {
    const AbGridItem *found[MOST_LEADS] = {0};
    while (count > 0) {
        int found_count = 0;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            Lead lead = leads[i];
            const Node *node = &grid->nodes[lead.node];
            found[found_count] = node->item;
            gboolean in_cell = ((node->cell_x ^ lead.x) | (node->cell_z ^ lead.z)) == 0;
            found_count += (in_cell & is_within(node, centre, radius)) != 0;
            leads[kept] = (Lead){node->next, lead.x, lead.z};
            kept += node->next != NONE;
        }
        for (int i = 0; i < found_count; i++) {
            __builtin_prefetch(found[i]);
        }
        for (int i = 0; i < found_count; i++) {
            visit(found[i], data);
        }
        count = kept;
    }
}

void ab_grid_visit(const AbGrid *grid, AbVec3 centre, float radius, AbGridFunc visit,
                   gpointer data) {
    int low_x = cell_of(centre.x - radius);
    int high_x = cell_of(centre.x + radius);
    int low_z = cell_of(centre.z - radius);
    int high_z = cell_of(centre.z + radius);
    const Node *nodes = grid->nodes;
    if ((high_x - low_x + 1.0) * (high_z - low_z + 1.0) > grid->node_count) {
        for (const Node *node = nodes; node < nodes + grid->node_count; node++) {
            if (node->item && is_within(node, centre, radius)) {
                visit(node->item, data);
            }
        }
        return;
    }
    Lead leads[MOST_LEADS];
    int count = 0;
    for (int z = low_z; z <= high_z; z++) {
        for (int x = low_x; x <= high_x; x++) {
            guint first = *bucket_of(grid, x, z);
            leads[count] = (Lead){first, x, z};
            count += first != NONE;
            if (count == MOST_LEADS) {
                follow_leads(grid, leads, count, centre, radius, visit, data);
                count = 0;
            }
        }
    }
    follow_leads(grid, leads, count, centre, radius, visit, data);
}
