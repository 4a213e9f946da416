#include "speech/net.h"

#include <math.h>
#include <string.h>

#include "animblend/base/file.h"

#define OUTPUTS (AB_VISEME_COUNT + 1)
#define BLOCK 16 /* outputs that are summed together, in vector registers */

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); /* as the weights are */
G_STATIC_ASSERT(OUTPUTS % BLOCK == 0 && AB_NET_CHANNELS % BLOCK == 0);
G_STATIC_ASSERT(AB_FEATURE_COUNT == AB_NET_CHANNELS);

/* All layers but the first add their input to their output. */
#define WIDTH 3
static const int DILATIONS[AB_NET_LAYERS] = {1, 1, 2, 4, 8};

#define LAYER_WEIGHTS ((WIDTH * AB_NET_CHANNELS + 1) * AB_NET_CHANNELS)
#define WEIGHTS (AB_NET_LAYERS * LAYER_WEIGHTS + (AB_NET_CHANNELS + 1) * OUTPUTS)

const float *ab_net_weights(void) {
    static GBytes *weights;
    if (g_once_init_enter(&weights)) {
        GBytes *loaded = ab_resource_load("speech/weights.bin");
        g_assert(loaded && g_bytes_get_size(loaded) == WEIGHTS * sizeof(float));
        g_once_init_leave(&weights, loaded);
    }
    return g_bytes_get_data(weights, NULL);
}

/* Adds the product of `inputs` and a matrix with a row for each. Gives the end of the matrix. */
static const float *accumulate(const float *matrix, const float *inputs, float *outputs,
                               int output_count) {
    for (int first = 0; first < output_count; first += BLOCK) {
        float sums[BLOCK];
        memcpy(sums, outputs + first, sizeof sums);
        for (int i = 0; i < AB_NET_CHANNELS; i++) {
#pragma GCC unroll 16
            for (int j = 0; j < BLOCK; j++) {
                sums[j] += inputs[i] * matrix[i * output_count + first + j];
            }
        }
        memcpy(outputs + first, sums, sizeof sums);
    }
    return matrix + AB_NET_CHANNELS * output_count;
}

/* Replaces `values`, the layer's input, by its output. Gives the next layer's weights. */
static const float *run_layer(const float *weights, AbNetMemory *memory, int number,
                              float *values) {
    memcpy(memory->inputs[number][memory->frame % AB_NET_MEMORY], values,
           AB_NET_CHANNELS * sizeof(float));
    float sums[AB_NET_CHANNELS];
    memcpy(sums, weights, sizeof sums);
    weights += AB_NET_CHANNELS;
    for (int age = (WIDTH - 1) * DILATIONS[number]; age >= 0; age -= DILATIONS[number]) {
        const float *inputs = memory->inputs[number][(memory->frame - age) % AB_NET_MEMORY];
        weights = accumulate(weights, inputs, sums, AB_NET_CHANNELS);
    }
    for (int i = 0; i < AB_NET_CHANNELS; i++) {
        values[i] = MAX(sums[i], 0) + (number > 0 ? values[i] : 0);
    }
    return weights;
}

static void softmax(const float *scores, float *chances) {
    float best = scores[0];
    for (int i = 1; i < AB_VISEME_COUNT; i++) {
        best = MAX(best, scores[i]);
    }
    float sum = 0;
    for (int i = 0; i < AB_VISEME_COUNT; i++) {
        chances[i] = expf(scores[i] - best);
        sum += chances[i];
    }
    for (int i = 0; i < AB_VISEME_COUNT; i++) {
        chances[i] /= sum;
    }
}

void ab_net_guess(const float *weights, AbNetMemory *memory, const AbFeatures *features,
                  AbGuess *guess) {
    float values[AB_NET_CHANNELS];
    memcpy(values, features->inputs, sizeof features->inputs);
    for (int i = 0; i < AB_NET_LAYERS; i++) {
        weights = run_layer(weights, memory, i, values);
    }
    memory->frame++;

    float scores[OUTPUTS];
    memcpy(scores, weights, sizeof scores);
    accumulate(weights + OUTPUTS, values, scores, OUTPUTS);
    softmax(scores, guess->chances);
    guess->rounds_soon = 1 / (1 + expf(-scores[AB_VISEME_COUNT]));
}
