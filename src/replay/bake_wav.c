/* Mixes all speech as a renderer plays it. The file takes the rate and channels of the first
 * speech, so that one voice comes out sample for sample. */
#include <math.h>
#include <samplerate.h>
#include <sndfile.h>

#include "animblend/base/error.h"
#include "animblend/replay/bake_writer.h"
#include "animblend/stream/stream_encoder.h"

#define SILENT_RATE 16000 /* of a file in which nobody speaks */
#define BLOCK_SAMPLES 4096
#define MOST_BYTES (G_MAXUINT32 - 1024) /* WAV has 32 bits for its size, the header included */

/* Frames are counted at the file's rate, from time 0. */
typedef struct {
    guint32 character;
    char *id;
    gint64 first, end;
    GBytes *samples; /* in the file's format */
} Speech;

typedef struct {
    AbBakeWriter base;
    AbBakeOutput output;
    SF_INFO format; /* its rate is 0 until the first speech */
    SNDFILE *file;
    GPtrArray *speeches;
    gint64 reached_us;
    gint64 next; /* the frame to write */
} Mix;

static void speech_free(gpointer data) {
    Speech *speech = data;
    g_free(speech->id);
    g_bytes_unref(speech->samples);
    g_free(speech);
}

static gint64 frame_at(const Mix *mix, gint64 time_us) {
    return llround((double)time_us * mix->format.samplerate / G_USEC_PER_SEC);
}

static void choose_format(Mix *mix, int rate, int channels) {
    if (mix->format.samplerate == 0) {
        mix->format = (SF_INFO){
            .samplerate = rate, .channels = channels, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
        mix->next = frame_at(mix, mix->output.from_us);
    }
}

/* With another number of channels, each of the file's gets their mean. */
static float *to_floats(const AbAudio *audio, long frames, int channels) {
    const gint16 *samples = g_bytes_get_data(audio->samples, NULL);
    float *floats = g_new(float, frames *channels);
    for (long frame = 0; frame < frames; frame++, samples += audio->channels) {
        float mean = 0;
        for (int i = 0; i < audio->channels; i++) {
            mean += (float)samples[i] / (float)audio->channels;
        }
        for (int i = 0; i < channels; i++) {
            floats[frame * channels + i] =
                (channels == audio->channels ? (float)samples[i] : mean) / -G_MININT16;
        }
    }
    return floats;
}

static GBytes *convert(const AbAudio *audio, const SF_INFO *format) {
    if (audio->rate == format->samplerate && audio->channels == format->channels) {
        return g_bytes_ref(audio->samples);
    }
    long frames = (long)(g_bytes_get_size(audio->samples) / sizeof(gint16)) / audio->channels;
    double ratio = (double)format->samplerate / audio->rate;
    long room = lround((double)frames * ratio);
    g_autofree float *in = to_floats(audio, frames, format->channels);
    g_autofree float *out = g_new(float, room * format->channels);
    SRC_DATA job = {in, out, frames, room, .src_ratio = ratio};
    src_simple(&job, SRC_SINC_FASTEST, format->channels);
    int count = (int)job.output_frames_gen * format->channels;
    gint16 *samples = g_new(gint16, count);
    src_float_to_short_array(out, samples, count);
    return g_bytes_new_take(samples, count * sizeof *samples);
}

static void on_audio(const AbAudio *audio, gpointer data) {
    Mix *mix = data;
    if (!ab_bake_output_has(&mix->output, audio->character) ||
        ab_stream_audio_end_us(audio) <= mix->output.from_us) {
        return;
    }
    choose_format(mix, audio->rate, audio->channels);
    Speech *speech = g_new(Speech, 1);
    *speech = (Speech){audio->character->id, g_strdup(audio->id), frame_at(mix, audio->start_us),
                       .samples = convert(audio, &mix->format)};
    speech->end = speech->first + (gint64)(g_bytes_get_size(speech->samples) / sizeof(gint16)) /
                                      mix->format.channels;
    g_ptr_array_add(mix->speeches, speech);
}

static void on_audio_cancelled(const AbCharacterView *character, const char *id, gint64 time_us,
                               gpointer data) {
    Mix *mix = data;
    for (guint i = 0; i < mix->speeches->len; i++) {
        Speech *speech = mix->speeches->pdata[i];
        if (speech->character == character->id && g_str_equal(speech->id, id)) {
            speech->end = MIN(speech->end, frame_at(mix, time_us));
        }
    }
}

static gboolean write_block(Mix *mix, gint64 end) {
    int channels = mix->format.channels;
    int sums[BLOCK_SAMPLES] = {0};
    for (guint i = mix->speeches->len; i-- > 0;) {
        const Speech *speech = mix->speeches->pdata[i];
        const gint16 *samples = g_bytes_get_data(speech->samples, NULL);
        for (gint64 at = MAX(speech->first, mix->next) * channels;
             at < MIN(speech->end, end) * channels; at++) {
            sums[at - mix->next * channels] += samples[at - speech->first * channels];
        }
        if (speech->end <= end) {
            g_ptr_array_remove_index_fast(mix->speeches, i);
        }
    }
    gint16 block[BLOCK_SAMPLES];
    gint64 frames = end - mix->next;
    for (gint64 i = 0; i < frames * channels; i++) {
        block[i] = (gint16)CLAMP(sums[i], G_MININT16, G_MAXINT16);
    }
    mix->next = end;
    return sf_writef_short(mix->file, block, frames) == frames;
}

static gboolean check_length(AbBakeWriter *writer, double seconds, GError **error) {
    const SF_INFO *format = &((Mix *)writer)->format;
    int samples = format->samplerate ? format->samplerate * format->channels : SILENT_RATE;
    return seconds * samples * sizeof(gint16) <= MOST_BYTES ||
           ab_fail(error, AB_ERROR_LIMIT,
                   "%.0f s of sound pass WAV's limit of 4 GiB; bake it in parts, with --from and "
                   "--seconds",
                   seconds);
}

static gboolean write_what_has_sounded(Mix *mix, GError **error) {
    double seconds = (double)(mix->reached_us - mix->output.from_us) / G_USEC_PER_SEC;
    if (!check_length(&mix->base, seconds, error)) {
        return FALSE;
    }
    if (!mix->file) {
        mix->file =
            sf_open_fd(ab_output_file_descriptor(mix->output.file), SFM_WRITE, &mix->format, FALSE);
    }
    gboolean written = mix->file != NULL;
    for (gint64 end = frame_at(mix, mix->reached_us); written && mix->next < end;) {
        written = write_block(mix, MIN(end, mix->next + BLOCK_SAMPLES / mix->format.channels));
    }
    return written || ab_fail(error, AB_ERROR_IO, "%s: %s", ab_output_file_path(mix->output.file),
                              sf_strerror(mix->file));
}

static gboolean add_frame(AbBakeWriter *writer, const AbBakeFrame *frame, GError **error) {
    Mix *mix = (Mix *)writer;
    mix->reached_us = frame->time_us;
    return mix->format.samplerate == 0 || write_what_has_sounded(mix, error);
}

static gboolean finish(AbBakeWriter *writer, GError **error) {
    Mix *mix = (Mix *)writer;
    choose_format(mix, SILENT_RATE, 1);
    if (!write_what_has_sounded(mix, error)) {
        return FALSE;
    }
    int code = sf_close(g_steal_pointer(&mix->file));
    return code == SF_ERR_NO_ERROR ||
           ab_fail(error, AB_ERROR_IO, "%s: %s", ab_output_file_path(mix->output.file),
                   sf_error_number(code));
}

static void free_mix(AbBakeWriter *writer) {
    Mix *mix = (Mix *)writer;
    g_clear_pointer(&mix->file, sf_close);
    g_ptr_array_unref(mix->speeches);
    g_free(mix);
}

AbBakeWriter *ab_bake_wav_new(const AbBakeOutput *output) {
    Mix *mix = g_new(Mix, 1);
    *mix = (Mix){
        .base = {{.audio = on_audio, .audio_cancelled = on_audio_cancelled, .data = mix},
                 check_length,
                 add_frame,
                 finish,
                 free_mix},
        .output = *output,
        .speeches = g_ptr_array_new_with_free_func(speech_free),
    };
    return &mix->base;
}
