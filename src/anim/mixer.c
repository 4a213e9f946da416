/* A mixer's settings. */
#include <string.h>

#include "anim/mixer_state.h"

#define SAME_SPEED 2e-5F /* m/s */

static gsize size_for(const AbMixerSpec *spec) {
    gsize per_layer = sizeof(AbLayer) + spec->most_clocks * sizeof(AbClock);
    return sizeof(AbMixer) + spec->layer_count * per_layer + spec->parameter_count * sizeof(float);
}

/* For the watched rotations and the fades. */
static gsize reserved_floats(const AbLayout *layout) {
    return (gsize)2 * layout->scalar_offset + ab_fade_floats(layout);
}

static void set_mask(const AbLayout *layout, AbLayer *layer, const float *mask) {
    layer->mask = mask;
    layer->unmasked = (guint8)ab_weights_are_whole(layout, mask);
    layer->hard_mask = TRUE;
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        layer->hard_mask &= mask[lane] == 0 || mask[lane] == 1;
    }
}

static void reset_layer(AbMixer *mixer, int index) {
    const AbLayerSpec *spec = &mixer->spec->layers[index];
    AbLayer *layer = &mixer->layers[index];
    *layer = (AbLayer){.player = {.clocks = layer->player.clocks, .speed = spec->speed},
                       .reference = spec->reference,
                       .weight = spec->weight,
                       .shows_feeds = spec->source != NULL,
                       .additive = (guint8)spec->additive,
                       .always = (guint8)spec->always,
                       .model_space = (guint8)spec->model_space};
    set_mask(mixer->layout, layer, spec->mask);
    ab_player_start(&layer->player, spec->motion, AB_PLAY_LOOP);
    ab_player_retime(&layer->player, mixer->parameters, 0, &mixer->extras[index].leaves);
    ab_player_seek(&layer->player, spec->offset);
    mixer->extras[index].next = NULL;
    mixer->extras[index].history = (AbLayerHistory){0};
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        mixer->extras[index].set_parts[part] = NAN;
    }
}

static void reset(AbMixer *mixer, gboolean hidden_too) {
    for (int i = 0; i < mixer->spec->parameter_count; i++) {
        mixer->parameters[i] = mixer->spec->parameters[i];
    }
    for (int i = 0; i < mixer->layer_count; i++) {
        if (hidden_too || !mixer->spec->layers[i].hidden) {
            reset_layer(mixer, i);
        }
    }
    g_clear_pointer(&mixer->held_shapes, g_free);
    mixer->walking = FALSE;
    ab_mixer_retime(mixer);
}

AbMixer *ab_mixer_new(const AbMixerSpec *spec, AbWorkspace *workspace, AbArena *arena) {
    g_assert(spec->layer_count <= AB_MAX_MIXER_LAYERS);
    g_assert(spec->layout->size <= workspace->size);
    gsize count = spec->layer_count;
    AbMixer *mixer = ab_arena_take(arena, size_for(spec));
    AbClock *clocks = (AbClock *)(mixer->layers + count);
    mixer->layout = spec->layout;
    mixer->layer_count = spec->layer_count;
    mixer->parameters = (float *)(clocks + count * spec->most_clocks);
    mixer->spec = spec;
    mixer->workspace = workspace;
    mixer->arena = arena;
    mixer->extras = ab_arena_take(arena, count * sizeof(AbLayerExtra));
    mixer->speed_parameter = spec->speed_parameter;
    mixer->last_fade = AB_DEFAULT_FADE;
    for (gsize i = 0; i < count; i++) {
        mixer->layers[i].player.clocks = clocks + i * spec->most_clocks;
    }
    gsize rotations = spec->layout->scalar_offset;
    float *reserved = ab_reserve_take(workspace->reserve, reserved_floats(spec->layout));
    mixer->watched = (AbMovingPose){reserved, reserved + rotations};
    ab_fade_init(&mixer->fade, spec->layout, reserved + 2 * rotations);
    reset(mixer, TRUE);
    return mixer;
}

void ab_mixer_free(AbMixer *mixer) {
    if (!mixer) {
        return;
    }
    for (int i = 0; i < mixer->layer_count; i++) {
        g_aligned_free(mixer->extras[i].own_mask);
        g_slist_free(mixer->extras[i].feeds);
    }
    ab_reserve_give_back(mixer->workspace->reserve, mixer->watched.now,
                         reserved_floats(mixer->layout));
    ab_arena_give_back(mixer->arena, mixer->extras, mixer->layer_count * sizeof(AbLayerExtra));
    g_free(mixer->held_shapes);
    ab_arena_give_back(mixer->arena, mixer, size_for(mixer->spec));
}

void ab_mixer_reset(AbMixer *mixer) {
    reset(mixer, FALSE);
}

const AbMixerSpec *ab_mixer_spec(const AbMixer *mixer) {
    return mixer->spec;
}

AbWorkspace *ab_mixer_workspace(const AbMixer *mixer) {
    return mixer->workspace;
}

void ab_mixer_connect(AbMixer *mixer, int layer, const AbFeed *feed) {
    ab_mixer_check_layer(mixer, layer);
    g_assert(mixer->layers[layer].shows_feeds);
    mixer->extras[layer].feeds = g_slist_append(mixer->extras[layer].feeds, (AbFeed *)feed);
    ab_mixer_retime(mixer);
}

void ab_mixer_play(AbMixer *mixer, int layer, const AbMotion *motion, AbPlayMode mode, float fade) {
    ab_mixer_check_layer(mixer, layer);
    g_assert(!motion || !mixer->layers[layer].shows_feeds);
    g_assert(!motion || motion->inner_clocks < mixer->spec->most_clocks);
    ab_player_start(&mixer->layers[layer].player, motion, mode);
    ab_mixer_queue(mixer, layer, NULL, fade);
}

void ab_mixer_queue(AbMixer *mixer, int layer, const AbMotion *motion, float fade) {
    ab_mixer_check_layer(mixer, layer);
    mixer->extras[layer].next = motion;
    mixer->extras[layer].end_fade = fade;
    ab_mixer_retime(mixer);
}

void ab_mixer_seek(AbMixer *mixer, int layer, double seconds) {
    ab_mixer_check_layer(mixer, layer);
    ab_player_seek(&mixer->layers[layer].player, seconds);
    ab_mixer_retime(mixer);
}

void ab_mixer_copy_time(AbMixer *mixer, int layer, const AbMixer *other, int other_layer) {
    ab_mixer_check_layer(mixer, layer);
    AbPlayer *player = &mixer->layers[layer].player;
    const AbPlayer *source = &other->layers[other_layer].player;
    for (int i = 0; i < MIN(player->clock_count, source->clock_count); i++) {
        player->clocks[i].phase = source->clocks[i].phase;
    }
    player->ended = source->ended;
    ab_mixer_retime(mixer);
}

void ab_mixer_set_speed(AbMixer *mixer, int layer, float speed) {
    ab_mixer_check_layer(mixer, layer);
    AbPlayer *player = &mixer->layers[layer].player;
    /* A held motion plays again once it is turned away from the end that it stands at. */
    if (player->ended && (player->clocks[0].phase > 0 ? speed < 0 : speed > 0)) {
        player->ended = FALSE;
    }
    player->speed = speed;
    ab_mixer_retime(mixer);
}

void ab_mixer_set_weight(AbMixer *mixer, int layer, float weight) {
    ab_mixer_check_layer(mixer, layer);
    g_assert(weight >= 0 && weight <= 1);
    mixer->layers[layer].weight = weight;
}

void ab_mixer_set_parts(AbMixer *mixer, int layer, AbPartSet parts, float weight) {
    ab_mixer_check_layer(mixer, layer);
    AbLayer *state = &mixer->layers[layer];
    AbLayerExtra *extra = &mixer->extras[layer];
    extra->own_mask = extra->own_mask ? extra->own_mask : ab_weights_new(mixer->layout);
    memmove(extra->own_mask, state->mask, mixer->layout->weight_count * sizeof(float));
    ab_weights_set_parts(mixer->layout, extra->own_mask, parts, weight);
    set_mask(mixer->layout, state, extra->own_mask);
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        extra->set_parts[part] = ab_parts_have(parts, part) ? weight : extra->set_parts[part];
    }
}

static void set_parameter(AbMixer *mixer, int parameter, float value) {
    g_assert(parameter >= 0 && parameter < mixer->spec->parameter_count);
    g_assert(isfinite(value));
    mixer->parameters[parameter] = value;
    ab_mixer_retime(mixer);
}

void ab_mixer_set_parameter(AbMixer *mixer, int parameter, float value) {
    if (!mixer->walking || parameter != mixer->speed_parameter) {
        set_parameter(mixer, parameter, value);
    }
}

void ab_mixer_set_ground_speed(AbMixer *mixer, float speed, gboolean walking) {
    g_assert(isfinite(speed));
    gboolean cruises =
        walking && mixer->walking && fabsf(speed - ab_mixer_ground_speed(mixer)) < SAME_SPEED;
    mixer->walking = walking;
    if (mixer->speed_parameter >= 0 && !cruises) {
        mixer->parameters[mixer->speed_parameter] = speed;
        (walking ? ab_mixer_retime_speed : ab_mixer_retime)(mixer);
    }
}

void ab_mixer_hold_shape(AbMixer *mixer, int shape, float weight) {
    g_assert(shape >= 0 && shape < mixer->layout->counts[AB_CHANNEL_SHAPE]);
    if (!mixer->held_shapes) {
        int count = mixer->layout->counts[AB_CHANNEL_SHAPE];
        mixer->held_shapes = g_new(float, count);
        for (int i = 0; i < count; i++) {
            mixer->held_shapes[i] = NAN;
        }
    }
    mixer->held_shapes[shape] = weight;
}
