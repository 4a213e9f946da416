/* Whom a character listens to and watches. */
#pragma once

#include "animblend/control/binding.h"
#include "animblend/control/target.h"
#include "control/alive/chance.h"

typedef struct {
    AbChance chance;
    gint64 looked_round; /* the last tenth of a second in which it did */
    guint32 speaker;     /* the character that it listens to, or last did; or 0 */
    gboolean listening;  /* that one is speaking */
    double voiced;       /* when that one's voice was last loud */
    gboolean talked;     /* it or another was speaking when it last looked round */

    guint32 watched, next; /* characters, or 0 */
    double turn_time;      /* from the one to the other */
    double lapse_time;     /* when it loses interest, or turns to another listener */
} AbAttention;

AbAttention ab_attention_start(AbChance chance);

/* On the engine's thread, in every tick. */
void ab_attention_advance(AbAttention *attention, const AbBinding *binding);

/* The character that it wants to watch, if any. */
AbTarget ab_attention_target(const AbAttention *attention, const AbWorld *world);

/* Whether the speaker has paused, or has just finished. */
gboolean ab_attention_hears_pause(const AbAttention *attention, double time);
