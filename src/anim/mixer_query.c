/* What a mixer can say of itself. */
#include "anim/mixer_state.h"

AbLayerState ab_mixer_layer(const AbMixer *mixer, int layer) {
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
    return mixer->parameters[parameter];
}

float ab_mixer_held_shape(const AbMixer *mixer, int shape) {
    return mixer->held_shapes ? mixer->held_shapes[shape] : NAN;
}

float ab_mixer_last_fade(const AbMixer *mixer) {
    return mixer->last_fade;
}

static float coverage_at(const AbMixer *mixer, int layer, int weight_index) {
    const AbMotion *motion = mixer->layers[layer].player.motion;
    float coverage = motion ? motion->coverage[weight_index] : 0;
    for (int i = 0; i < AB_LAYER_FEEDS; i++) {
        const AbFeed *feed = mixer->extras[layer].feeds[i];
        if (feed) {
            const float *weights = ab_feed_coverage(feed, &mixer->spec->layers[layer]);
            coverage = MAX(coverage, weights[weight_index]);
        }
    }
    return coverage;
}

void ab_mixer_shares(const AbMixer *mixer, int weight_index, float *shares) {
    float uncovered = 1;
    for (int i = mixer->layer_count - 1; i >= 0; i--) {
        const AbLayer *layer = &mixer->layers[i];
        float k = layer->weight * layer->mask[weight_index] * coverage_at(mixer, i, weight_index);
        shares[i] = k * uncovered;
        uncovered -= layer->additive ? 0 : shares[i];
    }
}
