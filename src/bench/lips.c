/* The analysis of speech for lips. It does the same work on any sound, so noise serves. */
#include <math.h>

#include "animblend/speech/analyser.h"
#include "bench/race.h"

#define SECONDS 5

typedef struct {
    int rate, channels;
    gint16 *samples;
} Noise;

static Noise make_noise(int rate, int channels) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    gsize count = (gsize)SECONDS * rate * channels;
    Noise noise = {rate, channels, g_new(gint16, count)};
    for (gsize i = 0; i < count; i++) {
        noise.samples[i] = (gint16)g_rand_int_range(random, G_MININT16, G_MAXINT16);
    }
    return noise;
}

static void analyse(gpointer data) {
    const Noise *noise = data;
    g_autoptr(AbAnalyser) analyser = ab_analyser_new(noise->rate, noise->channels, NULL, NULL);
    g_autoptr(GArray) mouths = g_array_new(FALSE, FALSE, sizeof(AbMouth));
    ab_analyser_write(analyser, noise->samples, (gsize)SECONDS * noise->rate, mouths);
    ab_analyser_finish(analyser, mouths);
}

gboolean ab_bench_lips(const AbBenchOptions *options, const char *name, int size,
                       G_GNUC_UNUSED GError **error) {
    Noise stereo = make_noise(size, 2);
    AbContender contender = {.run = analyse, .data = &stereo, .repeats = 1, .units = SECONDS};
    AbBenchResult result = {name, "second of sound", INFINITY, "that second", 1e9};
    for (int round = 0; round < options->rounds; round++) {
        result.ns = fmin(result.ns, ab_contender_round(&contender));
    }
    options->report(&result, options->data);
    g_free(stereo.samples);
    return TRUE;
}
