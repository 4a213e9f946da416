#include "animblend/import/wav.h"

#include <math.h>
#include <string.h>

#include "animblend/base/error.h"

enum {
    TAG_BYTES = 4,
    CHUNK_HEADER_BYTES = 8,
    FILE_HEADER_BYTES = 12,

    /* Offsets in the "fmt " chunk. */
    AT_ENCODING = 0,
    AT_CHANNELS = 2,
    AT_RATE = 4,
    AT_BITS = 14,
    AT_EXTENDED_ENCODING = 24,

    ENCODING_INTEGER = 1,
    ENCODING_FLOAT = 3,
    ENCODING_EXTENDED = 0xfffe,

    MAX_CHANNELS = 8,
    MIN_RATE = 1000,
    MAX_RATE = 384000,
};

typedef struct {
    const guint8 *data;
    gsize size;
} Chunk;

typedef struct {
    guint32 encoding, channels, rate, bits;
} Format;

static guint32 read_unsigned(const guint8 *data, int bytes) {
    guint32 value = 0;
    for (int i = 0; i < bytes; i++) {
        value |= (guint32)data[i] << (8 * i);
    }
    return value;
}

/* Its data is NULL if there is none. */
static Chunk find_chunk(Chunk file, const char *tag) {
    for (gsize at = FILE_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= file.size;) {
        gsize rest = file.size - at - CHUNK_HEADER_BYTES;
        gsize size = MIN(read_unsigned(file.data + at + TAG_BYTES, 4), rest);
        if (memcmp(file.data + at, tag, TAG_BYTES) == 0) {
            return (Chunk){file.data + at + CHUNK_HEADER_BYTES, size ? size : rest};
        }
        at += CHUNK_HEADER_BYTES + size + size % 2;
    }
    return (Chunk){NULL, 0};
}

static gboolean read_format(Chunk chunk, Format *format, GError **error) {
    if (chunk.size < AT_BITS + 2) {
        return ab_fail(error, AB_ERROR_INVALID, "the WAV file has no format chunk");
    }
    *format = (Format){
        read_unsigned(chunk.data + AT_ENCODING, 2), read_unsigned(chunk.data + AT_CHANNELS, 2),
        read_unsigned(chunk.data + AT_RATE, 4), read_unsigned(chunk.data + AT_BITS, 2)};
    if (format->encoding == ENCODING_EXTENDED && chunk.size >= AT_EXTENDED_ENCODING + 2) {
        format->encoding = read_unsigned(chunk.data + AT_EXTENDED_ENCODING, 2);
    }
    gboolean whole_bytes = format->bits % 8 == 0 && format->bits >= 8 && format->bits <= 32;
    if (!(format->encoding == ENCODING_INTEGER && whole_bytes) &&
        !(format->encoding == ENCODING_FLOAT && format->bits == 32)) {
        return ab_fail(error, AB_ERROR_UNSUPPORTED,
                       "the WAV file has encoding %u at %u bits; expected PCM or 32-bit floats",
                       format->encoding, format->bits);
    }
    if (format->channels < 1 || format->channels > MAX_CHANNELS || format->rate < MIN_RATE ||
        format->rate > MAX_RATE) {
        return ab_fail(error, AB_ERROR_UNSUPPORTED,
                       "the WAV file has %u channels at %u Hz; expected 1 to %d, at %d to %d Hz",
                       format->channels, format->rate, MAX_CHANNELS, MIN_RATE, MAX_RATE);
    }
    return TRUE;
}

static gint16 read_sample(const guint8 *data, const Format *format) {
    if (format->encoding == ENCODING_FLOAT) {
        guint32 bits = read_unsigned(data, 4);
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        return isnan(value) ? 0 : (gint16)lrintf(CLAMP(value, -1, 1) * G_MAXINT16);
    }
    if (format->bits == 8) {
        return (gint16)((data[0] - 128) * 256); /* this size alone is unsigned */
    }
    return (gint16)read_unsigned(data + format->bits / 8 - 2, 2);
}

static GBytes *convert(const guint8 *data, gsize count, const Format *format) {
    gint16 *samples = g_new(gint16, count);
    for (gsize i = 0; i < count; i++) {
        samples[i] = GINT16_TO_LE(read_sample(data + i * (format->bits / 8), format));
    }
    return g_bytes_new_take(samples, count * sizeof *samples);
}

gboolean ab_wav_read(GBytes *file, AbSound *sound, GError **error) {
    Chunk whole = {0};
    whole.data = g_bytes_get_data(file, &whole.size);
    if (whole.size < FILE_HEADER_BYTES || memcmp(whole.data, "RIFF", TAG_BYTES) != 0 ||
        memcmp(whole.data + CHUNK_HEADER_BYTES, "WAVE", TAG_BYTES) != 0) {
        return ab_fail(error, AB_ERROR_INVALID, "it is not a WAV file");
    }
    Format format = {0};
    if (!read_format(find_chunk(whole, "fmt "), &format, error)) {
        return FALSE;
    }
    Chunk data = find_chunk(whole, "data");
    if (!data.data) {
        return ab_fail(error, AB_ERROR_INVALID, "the WAV file has no data chunk");
    }
    gsize count = data.size / (format.bits / 8) / format.channels * format.channels;
    sound->rate = (int)format.rate;
    sound->channels = (int)format.channels;
    sound->samples = format.bits == 16
                         ? g_bytes_new_from_bytes(file, data.data - whole.data, count * 2)
                         : convert(data.data, count, &format);
    return TRUE;
}

gint64 ab_sound_duration_us(const AbSound *sound) {
    gint64 count = g_bytes_get_size(sound->samples) / sizeof(gint16) / sound->channels;
    return count * G_USEC_PER_SEC / sound->rate;
}
