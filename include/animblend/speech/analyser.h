/* Sound in, mouths out, as the sound arrives. The mouths depend on the samples alone, not on how
 * they were cut into pieces. One analyser serves one sound, on any one thread at a time. */
#pragma once

#include "animblend/speech/mouth.h"
#include "animblend/speech/timings.h"

/* At 4 kHz or more, the mouths reach to within this much of the end of what has been written. */
#define AB_ANALYSER_LOOKAHEAD_US 110000

typedef struct AbAnalyser AbAnalyser;

/* Fails for a format past the limits of import/sound.h. `timings` may be NULL, and is borrowed
 * until the analyser is freed; if it has phones or visemes, the lips follow those. */
AbAnalyser *ab_analyser_new(int rate, int channels, const AbTimings *timings, GError **error);
void ab_analyser_free(AbAnalyser *analyser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbAnalyser, ab_analyser_free)

/* Takes `frames` samples of each channel, interleaved, and appends to `mouths`, of AbMouth. It
 * allocates only by growing that array. */
void ab_analyser_write(AbAnalyser *analyser, const gint16 *samples, gsize frames, GArray *mouths);

/* Appends the remaining mouths, up to the end of the sound. Nothing may be written after it. */
void ab_analyser_finish(AbAnalyser *analyser, GArray *mouths);
