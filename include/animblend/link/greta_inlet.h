/* One of a character's three streams from GRETA: a port that GRETA pushes to, or one of GRETA's
 * that is polled. The functions are for the engine's thread. */
#pragma once

#include "animblend/link/greta_commander.h"

typedef struct AbGretaInlet AbGretaInlet;

typedef struct {
    AbGretaStream stream;
    GSocket *listener; /* NULL to pull */
    const AbGretaSettings *settings;
} AbGretaInletPlan;

/* `inbox` and `commander` must outlive it; the plan need not. */
AbGretaInlet *ab_greta_inlet_new(const AbGretaInletPlan *plan, const AbGretaInbox *inbox,
                                 AbGretaCommander *commander);
void ab_greta_inlet_free(AbGretaInlet *inlet);

/* Whether it already does what `plan` asks. */
gboolean ab_greta_inlet_follows(const AbGretaInlet *inlet, const AbGretaInletPlan *plan);

/* NULL if it pulls. */
GSocket *ab_greta_inlet_listener(const AbGretaInlet *inlet);

/* Adds members to the object that is open in `json`. */
void ab_greta_inlet_describe(AbGretaInlet *inlet, JsonBuilder *json);

/* "fap", "bap" or "audio", as in the configuration. */
const char *ab_greta_stream_name(AbGretaStream stream);
