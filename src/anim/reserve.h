/* Memory that a mixer must have ready, since a tick may not allocate, but that many never use.
 * Blocks lie end to end in zeroed slabs, so the system supplies a page only once it is written. */
#pragma once

#include <glib.h>

/* For one thread at a time. */
typedef struct AbReserve AbReserve;

AbReserve *ab_reserve_new(void);
void ab_reserve_free(AbReserve *reserve);

/* Zeroed floats that start on a cache line. */
float *ab_reserve_take(AbReserve *reserve, gsize count);
void ab_reserve_give_back(AbReserve *reserve, float *block, gsize count);
