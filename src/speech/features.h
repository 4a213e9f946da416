/* What the net hears: mel bands that ignore the level and the microphone. model/features.py
 * computes the same for training, and changing either means training again. */
#pragma once

#include "animblend/speech/mouth.h"

#define AB_FEATURE_RATE 16000
#define AB_FEATURE_HOP (AB_FEATURE_RATE / AB_MOUTH_RATE)
#define AB_FEATURE_WINDOW 400
#define AB_FEATURE_BANDS 32
#define AB_FEATURE_COUNT (2 * AB_FEATURE_BANDS) /* against the mean, then against the peak */

/* What has been heard of one sound, in natural logarithms of power. Zeroed, it is nothing. */
typedef struct {
    float peak;                       /* above the least that counts */
    float sums[AB_FEATURE_BANDS + 1]; /* of each band, and of their total, by weight */
    float weight;
} AbFeatureHistory;

typedef struct {
    float inputs[AB_FEATURE_COUNT];
    float emphasis_db; /* how much louder this frame is than the speech before it */
} AbFeatures;

/* `window` is AB_FEATURE_WINDOW samples, AB_FEATURE_HOP later than the last call's. */
void ab_features_measure(AbFeatureHistory *history, const float *window, AbFeatures *features);
