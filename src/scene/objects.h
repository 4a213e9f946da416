/* The configuration's <object> elements. */
#pragma once

#include "animblend/control/world.h"
#include "animblend/scene/config.h"

/* A world of those objects alone, which is read-only from then on. */
AbWorld *ab_objects_read(const AbConfig *config, GError **error);

/* Gives a running world what has changed between two configurations, so that what commands did to
 * the other objects stays. `before` may be NULL. */
void ab_objects_update(AbWorld *world, const AbWorld *before, const AbWorld *after);
