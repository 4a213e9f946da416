#include "speech/resampler.h"

#include <samplerate.h>

#include "animblend/import/sound.h"
#include "speech/features.h"

#define BLOCKS_A_SECOND 400
#define FULL_SCALE 32768.F

/* The converter's cost grows with the rate, to 0.3% of a core at 48 kHz. So neighbouring samples
 * are first averaged, down to no less than this rate; speech has too little above it to alias. */
#define LEAST_AVERAGED_RATE 22050
#define LONGEST_BLOCK (2 * LEAST_AVERAGED_RATE / BLOCKS_A_SECOND) /* after that */

/* Channels are not mixed, since they can cancel. The loudest of the last 0.1 s is heard, but only
 * a clearly louder one takes over. */
#define ENERGY_KEPT 0.975
#define TAKEOVER 2

struct AbResampler {
    SRC_STATE *converter; /* NULL if the rate is right */
    double ratio;
    AbResampled receive;
    gpointer data;

    int channels, heard;
    double energies[AB_MAX_SOUND_CHANNELS];
    int averaged; /* samples to one */
    int block_frames, filled;
    gint16 block[];
};

AbResampler *ab_resampler_new(int rate, int channels, AbResampled receive, gpointer data) {
    g_assert(rate >= AB_MIN_SOUND_RATE && rate <= AB_MAX_SOUND_RATE);
    g_assert(channels >= 1 && channels <= AB_MAX_SOUND_CHANNELS);
    int averaged = MAX(rate / LEAST_AVERAGED_RATE, 1);
    int frames = rate / BLOCKS_A_SECOND / averaged * averaged;
    AbResampler *resampler = g_malloc(sizeof *resampler + sizeof(gint16) * frames * channels);
    *resampler = (AbResampler){.ratio = (double)AB_FEATURE_RATE * averaged / rate,
                               .receive = receive,
                               .data = data,
                               .channels = channels,
                               .averaged = averaged,
                               .block_frames = frames};
    if (rate != AB_FEATURE_RATE) {
        int failure = 0;
        resampler->converter = src_new(SRC_SINC_FASTEST, 1, &failure);
        g_assert(failure == 0);
    }
    return resampler;
}

void ab_resampler_free(AbResampler *resampler) {
    if (resampler) {
        g_clear_pointer(&resampler->converter, src_delete);
        g_free(resampler);
    }
}

static void choose_channel(AbResampler *resampler) {
    double *energies = resampler->energies;
    int loudest = 0;
    for (int channel = 0; channel < resampler->channels; channel++) {
        gint64 sum = 1; /* so that silence does not decay to subnormal numbers */
        for (int i = 0; i < resampler->block_frames; i++) {
            gint64 sample = resampler->block[i * resampler->channels + channel];
            sum += sample * sample;
        }
        energies[channel] = ENERGY_KEPT * energies[channel] + (double)sum;
        loudest = energies[channel] > energies[loudest] ? channel : loudest;
    }
    if (energies[loudest] > TAKEOVER * energies[resampler->heard]) {
        resampler->heard = loudest;
    }
}

static void convert(AbResampler *resampler, const float *mono, int count) {
    float converted[AB_FEATURE_HOP];
    SRC_DATA job = {.data_in = mono,
                    .input_frames = count,
                    .data_out = converted,
                    .output_frames = G_N_ELEMENTS(converted),
                    .src_ratio = resampler->ratio};
    int failure = src_process(resampler->converter, &job);
    g_assert(failure == 0 && job.input_frames_used == job.input_frames);
    resampler->receive(resampler->data, converted, (int)job.output_frames_gen);
}

static void pass_block(AbResampler *resampler) {
    choose_channel(resampler);
    float mono[LONGEST_BLOCK];
    int count = resampler->block_frames / resampler->averaged;
    const gint16 *sample = resampler->block + resampler->heard;
    for (int i = 0; i < count; i++) {
        int sum = 0;
        for (int k = 0; k < resampler->averaged; k++) {
            sum += sample[(i * resampler->averaged + k) * resampler->channels];
        }
        mono[i] = (float)sum / (FULL_SCALE * (float)resampler->averaged);
    }
    if (resampler->converter) {
        convert(resampler, mono, count);
    } else {
        resampler->receive(resampler->data, mono, count);
    }
}

void ab_resampler_write(AbResampler *resampler, const gint16 *samples, gsize frames) {
    int size = resampler->block_frames * resampler->channels;
    for (gsize i = 0; i < frames * resampler->channels; i++) {
        resampler->block[resampler->filled++] = (gint16)(samples ? samples[i] : 0);
        if (resampler->filled == size) {
            pass_block(resampler);
            resampler->filled = 0;
        }
    }
}
