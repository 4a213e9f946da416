/* The thread that speaks to GRETA for one character. A reply can take as long as speech synthesis,
 * or never come, so nothing here waits for it. For the engine's thread unless noted. */
#pragma once

#include "animblend/link/greta_outlet.h"
#include "animblend/link/greta_sync.h"

typedef struct AbGretaCommander AbGretaCommander;

/* Both take the settings. `inbox` must outlive the commander. */
AbGretaCommander *ab_greta_commander_new(AbGretaSettings *settings, const AbGretaInbox *inbox);
void ab_greta_commander_configure(AbGretaCommander *commander, AbGretaSettings *settings);

/* Orders that are still open are answered as failed. */
void ab_greta_commander_free(AbGretaCommander *commander);

/* Keeps a reference until the driver orders it forgotten, or this is undone. */
void ab_greta_commander_keep(AbGretaCommander *commander, AbFmlDocument *document);
void ab_greta_commander_undo_keep(AbGretaCommander *commander, AbFmlDocument *document);

void ab_greta_commander_obey(AbGretaCommander *commander, const AbGretaOrder *order);

/* It allocates only for a new `id`. */
void ab_greta_commander_place(AbGretaCommander *commander, AbThingKind kind, const char *id,
                              AbTransform placement);

/* Any thread: GRETA has shown itself, so its ports are worth trying for a while. */
void ab_greta_commander_expect_greta(AbGretaCommander *commander);

/* Adds members to the object that is open in `json`. */
void ab_greta_commander_describe(AbGretaCommander *commander, JsonBuilder *json);
