/* From what each frame holds, be it guessed or known, to how far each viseme shows. */
#pragma once

#include "speech/net.h"

/* A mouth is that of the frame this many before the newest. */
#define AB_ARTICULATOR_DELAY 2
#define AB_ARTICULATOR_SPAN (2 * AB_ARTICULATOR_DELAY + 1)

typedef struct {
    AbGuess latest[AB_ARTICULATOR_SPAN]; /* the oldest first */
    float stress;
} AbArticulator;

/* Starts after silence. */
void ab_articulator_init(AbArticulator *articulator);

/* `emphasis_db` may be of a later frame than `guess`, which makes up for its smoothing. */
AbMouth ab_articulator_step(AbArticulator *articulator, const AbGuess *guess, float emphasis_db);
