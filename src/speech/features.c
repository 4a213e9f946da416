#include "speech/features.h"

#include <math.h>

#define FFT_BITS 9
#define FFT (1 << FFT_BITS)
#define BINS (FFT / 2 + 1)
#define LOWEST_HZ 80
#define HIGHEST_HZ 6800

/* model/features.py explains these. */
#define LEAST_PEAK 1e-4F
#define PEAK_DECAY 0.007F
#define FLOOR 1e-6F
#define MEAN_FRAMES 300
#define PRIOR_FRAMES 8
#define BELOW_PEAK 6
#define SCALE 0.25F

#define TOTAL_BELOW_PEAK 1     /* the same for the total, which only the emphasis uses */
#define TOTAL AB_FEATURE_BANDS /* follows the bands */
#define LEAST_WEIGHT 1e-20F    /* keeps a long silence out of subnormal numbers, which are slow */

typedef struct {
    float taper[AB_FEATURE_WINDOW];
    int reversed[AB_FEATURE_WINDOW]; /* each index with its bits reversed */
    float cosines[FFT / 2], sines[FFT / 2];
    float places[BINS]; /* on the mel scale, where band b peaks at b + 1 */
} Tables;

static double mel(double hertz) {
    return log1p(hertz / 700);
}

static Tables *tables_new(void) {
    static Tables tables;
    for (int i = 0; i < AB_FEATURE_WINDOW; i++) {
        tables.taper[i] = (float)(1 - cos(2 * G_PI * i / AB_FEATURE_WINDOW)) / 2;
        for (int bit = 0; bit < FFT_BITS; bit++) {
            tables.reversed[i] |= (i >> bit & 1) << (FFT_BITS - 1 - bit);
        }
    }
    for (int i = 0; i < FFT / 2; i++) {
        tables.cosines[i] = (float)cos(2 * G_PI * i / FFT);
        tables.sines[i] = (float)sin(2 * G_PI * i / FFT);
    }
    double step = (mel(HIGHEST_HZ) - mel(LOWEST_HZ)) / (AB_FEATURE_BANDS + 1);
    for (int i = 0; i < BINS; i++) {
        double hertz = (double)i * AB_FEATURE_RATE / FFT;
        tables.places[i] = (float)((mel(hertz) - mel(LOWEST_HZ)) / step);
    }
    return &tables;
}

static const Tables *get_tables(void) {
    static Tables *tables;
    if (g_once_init_enter(&tables)) {
        g_once_init_leave(&tables, tables_new());
    }
    return tables;
}

/* The Fourier transform, in place, of values in bit-reversed order. */
static void transform(const Tables *tables, float *real, float *imaginary) {
    for (int half = 1; half < FFT; half *= 2) {
        for (int k = 0; k < half; k++) {
            float cosine = tables->cosines[k * (FFT / 2 / half)];
            float sine = tables->sines[k * (FFT / 2 / half)];
            for (int a = k, b = k + half; a < FFT; a += 2 * half, b += 2 * half) {
                float x = real[b] * cosine + imaginary[b] * sine;
                float y = imaginary[b] * cosine - real[b] * sine;
                real[b] = real[a] - x;
                imaginary[b] = imaginary[a] - y;
                real[a] += x;
                imaginary[a] += y;
            }
        }
    }
}

/* Adds to `powers` that of each band, and their total. */
static void measure_powers(const float *window, float *powers) {
    const Tables *tables = get_tables();
    float real[FFT] = {0};
    float imaginary[FFT] = {0};
    for (int i = 0; i < AB_FEATURE_WINDOW; i++) {
        real[tables->reversed[i]] = window[i] * tables->taper[i];
    }
    transform(tables, real, imaginary);
    for (int i = 0; i < BINS; i++) {
        float power = real[i] * real[i] + imaginary[i] * imaginary[i];
        int above = (int)floorf(tables->places[i]);
        for (int band = MAX(above - 1, 0); band <= MIN(above, AB_FEATURE_BANDS - 1); band++) {
            float share = power * (1 - fabsf(tables->places[i] - (float)(band + 1)));
            powers[band] += share;
            powers[TOTAL] += share;
        }
    }
}

void ab_features_measure(AbFeatureHistory *history, const float *window, AbFeatures *features) {
    float powers[TOTAL + 1] = {0};
    measure_powers(window, powers);
    history->peak = fmaxf(history->peak - PEAK_DECAY, logf(fmaxf(powers[TOTAL] / LEAST_PEAK, 1)));
    float log_peak = history->peak + logf(LEAST_PEAK);
    float least = FLOOR * expf(log_peak);

    float kept = history->weight > LEAST_WEIGHT ? expf(-1.F / MEAN_FRAMES) : 0;
    float weight = sqrtf(powers[TOTAL]);
    float prior = PRIOR_FRAMES * expf(log_peak / 2);
    history->weight = kept * history->weight + weight;
    for (int i = 0; i <= TOTAL; i++) {
        float level = logf(powers[i] + least);
        history->sums[i] = kept * history->sums[i] + weight * level;
        float guess = log_peak - (i == TOTAL ? TOTAL_BELOW_PEAK : BELOW_PEAK);
        float mean = (history->sums[i] + prior * guess) / (history->weight + prior);
        if (i == TOTAL) {
            features->emphasis_db = (level - mean) * (float)(10 / G_LN10);
        } else {
            features->inputs[i] = SCALE * (level - mean);
            features->inputs[AB_FEATURE_BANDS + i] = SCALE * (level - guess);
        }
    }
}
