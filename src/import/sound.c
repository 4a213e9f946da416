#include "animblend/import/sound.h"

#include <math.h>
#include <sndfile.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"

enum {
    BLOCK_SAMPLES = 8192,
    FULL_SCALE = 32768,
};

typedef struct {
    const guint8 *data;
    sf_count_t size, at;
} Memory;

static sf_count_t memory_size(void *data) {
    return ((Memory *)data)->size;
}

static sf_count_t memory_tell(void *data) {
    return ((Memory *)data)->at;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *data) {
    Memory *memory = data;
    sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? memory->at : memory->size;
    memory->at = from + CLAMP(offset, -from, memory->size - from);
    return memory->at;
}

static sf_count_t memory_read(void *out, sf_count_t count, void *data) {
    Memory *memory = data;
    count = CLAMP(count, 0, memory->size - memory->at);
    if (count > 0) {
        memcpy(out, memory->data + memory->at, (gsize)count);
    }
    memory->at += count;
    return count;
}

static SNDFILE *open_memory(Memory *memory, SF_INFO *info, GError **error) {
    static GMutex lock; /* libsndfile keeps the reason for a failure to open in a global */
    SF_VIRTUAL_IO io = {memory_size, memory_seek, memory_read, NULL, memory_tell};
    g_mutex_lock(&lock);
    SNDFILE *reader = sf_open_virtual(&io, SFM_READ, info, memory);
    if (!reader && sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT) {
        ab_error_set(error, AB_ERROR_INVALID,
                     "not a sound file: expected WAV, FLAC, Ogg, Opus, MP3 or AIFF");
    } else if (!reader) {
        ab_error_set(error, AB_ERROR_INVALID, "not a sound file that can be read: %s",
                     sf_strerror(NULL));
    }
    g_mutex_unlock(&lock);
    return reader;
}

gboolean ab_sound_check_format(int rate, int channels, GError **error) {
    if (channels < 1 || channels > AB_MAX_SOUND_CHANNELS || rate < AB_MIN_SOUND_RATE ||
        rate > AB_MAX_SOUND_RATE) {
        return ab_fail(error, AB_ERROR_UNSUPPORTED,
                       "the sound has %d channels at %d Hz; expected 1 to %d, at %d to %d Hz",
                       channels, rate, AB_MAX_SOUND_CHANNELS, AB_MIN_SOUND_RATE, AB_MAX_SOUND_RATE);
    }
    return TRUE;
}

gboolean ab_sound_check_length(int rate, int channels, gint64 frames, GError **error) {
    gint64 fit = (gint64)(AB_MAX_SOUND_BYTES / sizeof(gint16)) / channels;
    if (frames > MIN(fit, (gint64)AB_MAX_SOUND_SECONDS * rate)) {
        return ab_fail(error, AB_ERROR_LIMIT,
                       "the sound is past the limit of %d minutes or %zu MiB of 16-bit samples",
                       AB_MAX_SOUND_SECONDS / 60, AB_MAX_SOUND_BYTES / AB_MIB);
    }
    return TRUE;
}

/* All but 16-bit samples go through floats, since libsndfile's own conversion either rescales a
 * file of floats by its peak or wraps what is past full scale. Returns the frames read. */
static sf_count_t read_block(SNDFILE *reader, const SF_INFO *info, gint16 block[BLOCK_SAMPLES]) {
    if ((info->format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_16) {
        return sf_readf_short(reader, block, BLOCK_SAMPLES / info->channels);
    }
    float values[BLOCK_SAMPLES];
    sf_count_t frames = sf_readf_float(reader, values, BLOCK_SAMPLES / info->channels);
    for (sf_count_t i = 0; i < frames * info->channels; i++) {
        float scaled = isnan(values[i]) ? 0 : CLAMP(values[i] * FULL_SCALE, G_MININT16, G_MAXINT16);
        block[i] = (gint16)lrintf(scaled);
    }
    return frames;
}

static gboolean read_samples(SNDFILE *reader, const SF_INFO *info, GArray *samples,
                             GError **error) {
    gint16 block[BLOCK_SAMPLES];
    sf_count_t frames = 0;
    while ((frames = read_block(reader, info, block)) > 0) {
        guint at = samples->len;
        if (!ab_sound_check_length(info->samplerate, info->channels, at / info->channels + frames,
                                   error)) {
            return FALSE;
        }
        for (sf_count_t i = 0; G_BYTE_ORDER == G_BIG_ENDIAN && i < frames * info->channels; i++) {
            block[i] = GINT16_TO_LE(block[i]);
        }
        g_array_append_vals(samples, block, (guint)(frames * info->channels));
    }
    /* The length that other formats state may be an estimate, or a pipe's placeholder. */
    gboolean is_cut = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC &&
                      info->frames != SF_COUNT_MAX && samples->len / info->channels < info->frames;
    return (sf_error(reader) == SF_ERR_NO_ERROR && !is_cut) ||
           ab_fail(error, AB_ERROR_INVALID, "the sound is damaged after %.2f s: %s",
                   (double)samples->len / info->channels / info->samplerate,
                   is_cut ? "the rest is missing" : sf_strerror(reader));
}

/* libsndfile believes a WAV header that counts no samples, whatever follows it. */
static GBytes *with_open_end(GBytes *file, gsize samples_at) {
    static const char EMPTY[] = {'d', 'a', 't', 'a', 0, 0, 0, 0};
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file, &size);
    if (samples_at < sizeof EMPTY || samples_at >= size ||
        memcmp(data + samples_at - sizeof EMPTY, EMPTY, sizeof EMPTY) != 0) {
        return NULL;
    }
    guint8 *copy = g_memdup2(data, size);
    memset(copy + samples_at - sizeof(guint32), G_MAXUINT8, sizeof(guint32));
    return g_bytes_new_take(copy, size);
}

gboolean ab_sound_decode(GBytes *file, AbSound *sound, GError **error) {
    Memory memory = {g_bytes_get_data(file, NULL), (sf_count_t)g_bytes_get_size(file), 0};
    SF_INFO info = {0};
    SNDFILE *reader = open_memory(&memory, &info, error);
    if (!reader) {
        return FALSE;
    }
    g_autoptr(GBytes) mended = info.frames == 0 ? with_open_end(file, (gsize)memory.at) : NULL;
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(gint16));
    gboolean read = !mended && ab_sound_check_format(info.samplerate, info.channels, error) &&
                    (info.frames == SF_COUNT_MAX ||
                     ab_sound_check_length(info.samplerate, info.channels, info.frames, error)) &&
                    read_samples(reader, &info, samples, error);
    sf_close(reader);
    if (read) {
        gsize size = samples->len * sizeof(gint16);
        *sound = (AbSound){info.samplerate, info.channels,
                           g_bytes_new_take(g_array_steal(samples, NULL), size)};
    }
    return mended ? ab_sound_decode(mended, sound, error) : read;
}

gboolean ab_sound_load(const char *path, AbSound *sound, GError **error) {
    g_autoptr(GBytes) file = ab_file_load(path, AB_MAX_SOUND_BYTES, error);
    if (file && !ab_sound_decode(file, sound, error)) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    return file != NULL;
}

void ab_sound_clear(AbSound *sound) {
    g_clear_pointer(&sound->samples, g_bytes_unref);
}

gint64 ab_sound_frames(const AbSound *sound) {
    return (gint64)(g_bytes_get_size(sound->samples) / sizeof(gint16)) / sound->channels;
}

gint64 ab_sound_duration_us(const AbSound *sound) {
    return ab_sound_frames(sound) * G_USEC_PER_SEC / sound->rate;
}

gboolean ab_sound_check_raw(const char *data, gsize size, GError **error) {
    static const char *const MARKS[] = {"RIFF", "fLaC", "OggS", "FORM", "ID3\3", "ID3\4"};
    for (gsize i = 0; i < G_N_ELEMENTS(MARKS); i++) {
        if (size >= strlen(MARKS[i]) && memcmp(data, MARKS[i], strlen(MARKS[i])) == 0) {
            return ab_fail(error, AB_ERROR_INVALID,
                           "this is the start of a sound file, not raw 16-bit samples; ask its "
                           "maker for raw PCM, or speak it as a file");
        }
    }
    return TRUE;
}

gboolean ab_path_is_sound(const char *path) {
    static const char *const EXTENSIONS[] = {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3",
                                             ".aif", ".aiff", ".au",  ".caf", ".w64"};
    for (gsize i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        if (ab_path_has_extension(path, EXTENSIONS[i])) {
            return TRUE;
        }
    }
    return FALSE;
}
