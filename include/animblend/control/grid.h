/* Finds the things that stand near a place on the ground, however many there are elsewhere. */
#pragma once

#include <glib.h>

#include "animblend/math/vector.h"

/* Embedded in the thing itself. Moving allocates nothing. */
typedef struct {
    guint node;
} AbGridItem;

typedef struct AbGrid AbGrid;

AbGrid *ab_grid_new(void);
void ab_grid_free(AbGrid *grid);

/* Adding may allocate. The item must stay where it is in memory until it is removed. */
void ab_grid_add(AbGrid *grid, AbGridItem *item, AbVec3 position);
void ab_grid_move(AbGrid *grid, AbGridItem *item, AbVec3 position);
void ab_grid_remove(AbGrid *grid, AbGridItem *item);

/* Visits every item within `radius` of the centre, ignoring height. */
typedef void (*AbGridFunc)(const AbGridItem *item, gpointer data);
void ab_grid_visit(const AbGrid *grid, AbVec3 centre, float radius, AbGridFunc visit,
                   gpointer data);
