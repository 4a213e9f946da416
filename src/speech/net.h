/* The net that tells visemes from features: causal convolutions, with the weights and the shape of
 * model/train.py. */
#pragma once

#include "speech/features.h"

/* A guess is about the frame this many before the newest. */
#define AB_NET_DELAY 6

#define AB_NET_CHANNELS 64
#define AB_NET_LAYERS 5
#define AB_NET_MEMORY 32 /* frames; a power of two past the furthest that a layer looks back */

/* What one frame holds. */
typedef struct {
    float chances[AB_VISEME_COUNT]; /* they sum to 1 */
    float rounds_soon;              /* the chance of O or U in the next AB_NET_DELAY frames */
} AbGuess;

/* Each layer's latest inputs. Zeroed, it is the start of a sound. */
typedef struct {
    guint frame;
    float inputs[AB_NET_LAYERS][AB_NET_MEMORY][AB_NET_CHANNELS];
} AbNetMemory;

/* The compiled-in weights, which the first call unpacks. Any thread. */
const float *ab_net_weights(void);

void ab_net_guess(const float *weights, AbNetMemory *memory, const AbFeatures *features,
                  AbGuess *guess);
