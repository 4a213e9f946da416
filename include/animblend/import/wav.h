/* The WAV files that speech synthesisers make. */
#pragma once

#include <glib.h>

typedef struct {
    int rate;
    int channels;
    GBytes *samples; /* interleaved, signed 16-bit little-endian; the caller's to release */
} AbSound;

/* Reads integer PCM of 8 to 32 bits, or 32-bit floats. Data whose stated size is 0 or too large,
 * as streaming writers leave it, runs to the end of the file. */
gboolean ab_wav_read(GBytes *file, AbSound *sound, GError **error);

gint64 ab_sound_duration_us(const AbSound *sound);
