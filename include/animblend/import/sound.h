/* Sound files of any kind that libsndfile reads: WAV, FLAC, Ogg, Opus, MP3, AIFF... Any thread. */
#pragma once

#include <glib.h>

#include "animblend/base/limits.h"

#define AB_MAX_SOUND_BYTES (60 * AB_MIB) /* of a file, and of its samples: one record or AUDIO */
#define AB_MAX_SOUND_SECONDS 3600
#define AB_MAX_SOUND_CHANNELS 8
#define AB_MIN_SOUND_RATE 4000
#define AB_MAX_SOUND_RATE 384000

typedef struct {
    int rate;
    int channels;
    GBytes *samples; /* interleaved, signed 16-bit little-endian; owned */
} AbSound;

/* Errors give the cause alone. Samples whose stated size is too large or 0, as programs that write
 * to a pipe leave it, run to the end of the file. */
gboolean ab_sound_decode(GBytes *file, AbSound *sound, GError **error);

/* Errors name the path. Blocks. */
gboolean ab_sound_load(const char *path, AbSound *sound, GError **error);

void ab_sound_clear(AbSound *sound);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbSound, ab_sound_clear)

/* These refuse what is outside the limits above. */
gboolean ab_sound_check_format(int rate, int channels, GError **error);
gboolean ab_sound_check_length(int rate, int channels, gint64 frames, GError **error);

/* Refuses the first bytes of a stream if they are a file's header, and so would play as noise. */
gboolean ab_sound_check_raw(const char *data, gsize size, GError **error);

/* A frame is one sample of each channel. */
gint64 ab_sound_frames(const AbSound *sound);
gint64 ab_sound_duration_us(const AbSound *sound);

/* By its extension. */
gboolean ab_path_is_sound(const char *path);
