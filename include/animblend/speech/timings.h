/* When each sound and word of a speech is said, by a synthesiser or an aligner. The formats are in
 * docs/lips.md. */
#pragma once

#include "animblend/speech/mouth.h"

#define AB_MAX_TIMINGS_BYTES ((gsize)16 << 20)

/* Speech that the aligner could not spell. There, and after the last viseme, lips follow the sound.
 */
#define AB_VISEME_UNTOLD AB_VISEME_COUNT

/* Times are seconds from the sound's first sample. */
typedef struct {
    double start, end;
    AbViseme viseme;
} AbTimedViseme;

typedef struct {
    double start;
    char *text; /* UTF-8, not empty */
} AbTimedWord;

/* Both are in order of time, and one may be empty. */
typedef struct {
    GArray *visemes; /* of AbTimedViseme, which do not overlap; between them is silence */
    GArray *words;   /* of AbTimedWord */
} AbTimings;

/* Reads a file's bytes, telling the format by the content. Errors name the line or entry, and leave
 * naming the file to the caller. */
AbTimings *ab_timings_parse(const void *data, gsize size, GError **error);
void ab_timings_free(AbTimings *timings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbTimings, ab_timings_free)

/* Fails if they cannot be those of a sound that long. */
gboolean ab_timings_fit(const AbTimings *timings, double seconds, GError **error);
