/* The placements that GRETA has yet to hear of. However fast a thing moves, only its latest place
 * waits. One thread at a time. */
#pragma once

#include "animblend/math/transform.h"

#include <glib.h>

typedef enum {
    AB_THING_OBJECT,
    AB_THING_AGENT, /* the character itself, by its name in GRETA */
    AB_THING_KINDS,
} AbThingKind;

typedef struct AbGretaSync AbGretaSync;

AbGretaSync *ab_greta_sync_new(void);
void ab_greta_sync_free(AbGretaSync *sync);

/* Whether that is news. It allocates only for a new `id`. */
gboolean ab_greta_sync_place(AbGretaSync *sync, AbThingKind kind, const char *id,
                             AbTransform placement);

/* Makes everything wait again, for a GRETA that may have restarted. */
void ab_greta_sync_repeat_all(AbGretaSync *sync);

/* How many things wait. */
guint ab_greta_sync_count(const AbGretaSync *sync);

/* The scene command for the thing that has waited longest, or NULL. */
GBytes *ab_greta_sync_take(AbGretaSync *sync);

/* Enters a number in a command's properties, as GRETA reads it. */
void ab_greta_properties_set_number(GHashTable *properties, const char *key, double number);

/* Strings by strings, both owned. */
GHashTable *ab_greta_properties_new(void);
