/* What a mixer can say of itself. */
#include <string.h>

#include "anim/mixer_state.h"

AbLayerState ab_mixer_layer(const AbMixer *mixer, int layer) {
    ab_mixer_check_layer(mixer, layer);
    const AbLayer *state = &mixer->layers[layer];
    const AbPlayer *player = &state->player;
    const AbLayerExtra *extra = &mixer->extras[layer];
    return (AbLayerState){
        .motion = player->motion,
        .next = extra->next,
        .mode = player->mode,
        .ended = player->ended,
        .seconds = player->motion ? player->clocks[0].phase * ab_player_cycle(player) : 0,
        .fade = extra->end_fade,
        .weight = state->weight,
        .speed = player->speed,
        .mask = state->mask,
        .set_parts = extra->set_parts,
    };
}

float ab_mixer_parameter(const AbMixer *mixer, int parameter) {
    g_assert(parameter >= 0 && parameter < mixer->spec->parameter_count);
    return mixer->parameters[parameter];
}

float ab_mixer_ground_speed(const AbMixer *mixer) {
    return mixer->speed_parameter < 0 ? 0 : mixer->parameters[mixer->speed_parameter];
}

const AbMotion *ab_mixer_motion(const AbMixer *mixer, int layer) {
    ab_mixer_check_layer(mixer, layer);
    return mixer->layers[layer].player.motion;
}

float ab_mixer_held_shape(const AbMixer *mixer, int shape) {
    return mixer->held_shapes ? mixer->held_shapes[shape] : NAN;
}

const float *ab_mixer_held_shapes(const AbMixer *mixer) {
    return mixer->held_shapes;
}

float ab_mixer_last_fade(const AbMixer *mixer) {
    return mixer->last_fade;
}

static inline float coverage_at(const AbMixer *mixer, int layer, int weight_index) {
    const AbMotion *motion = mixer->layers[layer].player.motion;
    float coverage = motion ? motion->coverage[weight_index] : 0;
    for (const GSList *link = mixer->extras[layer].feeds; link; link = link->next) {
        const float *weights = ab_feed_coverage(link->data, &mixer->layers[layer]);
        coverage = MAX(coverage, weights[weight_index]);
    }
    return coverage;
}

void ab_mixer_shares(const AbMixer *mixer, int weight_index, float *shares) {
    g_assert(weight_index >= 0 && weight_index < mixer->layout->weight_count);
    float uncovered = 1;
    for (int i = mixer->layer_count - 1; i >= 0; i--) {
        const AbLayer *layer = &mixer->layers[i];
        gboolean live = (mixer->live >> i & 1) != 0;
        float k =
            live ? layer->weight * layer->mask[weight_index] * coverage_at(mixer, i, weight_index)
                 : 0;
        shares[i] = k * uncovered;
        uncovered -= layer->additive ? 0 : shares[i];
    }
}

/* Upwards: each override keeps its own share, and scales those below it by what it leaves. */
void ab_mixer_source_shares(const AbMixer *mixer, const char *source, const int *weight_indices,
                            int count, float *shares) {
    memset(shares, 0, count * sizeof *shares);
    gboolean found = FALSE;
    FOR_EACH_LIVE_LAYER (i, mixer) {
        const AbLayer *layer = &mixer->layers[i];
        gboolean own = layer->shows_feeds && ab_layer_shows(&mixer->spec->layers[i], source);
        found |= own;
        for (int n = 0; found && n < count; n++) {
            int at = weight_indices[n];
            float k = at < 0 ? 0 : layer->weight * layer->mask[at] * coverage_at(mixer, (int)i, at);
            shares[n] = shares[n] * (layer->additive ? 1 : 1 - k) + (own ? k : 0);
        }
    }
    for (int n = 0; n < count; n++) {
        shares[n] = MIN(shares[n], 1);
    }
}

float ab_mixer_source_share(const AbMixer *mixer, int weight_index, const char *source) {
    float share = 0;
    g_assert(weight_index >= 0 && weight_index < mixer->layout->weight_count);
    ab_mixer_source_shares(mixer, source, &weight_index, 1, &share);
    return share;
}
