/* Moving a mixer through time: the ends of motions, and root motion. */
#include "anim/clip_rows.h"
#include "anim/mixer_state.h"

static gboolean depends_on(const AbMotion *motion, int parameter) {
    if (!motion || motion->clip) {
        return FALSE;
    }
    const AbTree *tree = &motion->tree;
    gboolean found = tree->parameters[0] == parameter || tree->parameters[1] == parameter;
    for (int i = 0; !found && i < tree->child_count; i++) {
        found = depends_on(tree->children[i].motion, parameter);
    }
    return found;
}

static float ground_speed_for(const AbMixer *mixer, int layer) {
    int parameter = mixer->spec->speed_parameter;
    gboolean paced = parameter >= 0 &&
                     (mixer->walking || mixer->spec->layers[layer].match_stride) &&
                     depends_on(mixer->layers[layer].player.motion, parameter);
    return paced ? mixer->parameters[parameter] : 0;
}

/* Until the layer's motion gives way to something else; infinite if it will not. */
static double seconds_to_end(const AbMixer *mixer, int layer) {
    const AbPlayer *player = &mixer->layers[layer].player;
    gboolean ends = player->mode != AB_PLAY_LOOP || mixer->extras[layer].next;
    return ends ? ab_player_seconds_left(player) : INFINITY;
}

gboolean ab_mixer_is_ending(const AbMixer *mixer) {
    for (int i = 0; i < mixer->layer_count; i++) {
        if (isfinite(seconds_to_end(mixer, i)) || mixer->layers[i].player.stalled) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ab_mixer_is_steady(const AbMixer *mixer) {
    return mixer->steady;
}

void ab_mixer_retime(AbMixer *mixer) {
    gboolean moves_root = FALSE;
    mixer->live = 0;
    for (int i = 0; i < mixer->layer_count; i++) {
        mixer->layers[i].player.stalled = mixer->extras[i].history.stall > 0;
        ab_player_retime(&mixer->layers[i].player, mixer->parameters, ground_speed_for(mixer, i));
        ab_mixer_pace_idling(mixer, i);
        moves_root = moves_root || mixer->spec->layers[i].root_motion;
        mixer->live |= (guint64)(mixer->layers[i].player.motion || mixer->extras[i].feeds) << i;
    }
    mixer->steady = !moves_root && !ab_mixer_is_ending(mixer);
}

/* Layers carry the root as far as they own the hips' place, or that of the first joint that moves
 * where there are no hips. */
static int root_weight_index(const AbLayout *layout) {
    int hips = layout->rig->role_joints[AB_ROLE_HIPS];
    int index = hips < 0 ? -1 : ab_weights_index(layout, AB_CHANNEL_TRANSLATION, hips);
    if (index < 0 && layout->counts[AB_CHANNEL_TRANSLATION] > 0) {
        int first = layout->targets[AB_CHANNEL_TRANSLATION][0];
        index = ab_weights_index(layout, AB_CHANNEL_TRANSLATION, first);
    }
    return index;
}

AbTravel ab_mixer_layer_velocity(const AbMixer *mixer) {
    AbTravel velocity = {0};
    int index = mixer->steady ? -1 : root_weight_index(mixer->layout);
    if (index < 0) {
        return velocity;
    }
    float shares[AB_MAX_MIXER_LAYERS];
    ab_mixer_shares(mixer, index, shares);
    for (int i = 0; i < mixer->layer_count; i++) {
        if (mixer->spec->layers[i].root_motion) {
            velocity = ab_travel_add_scaled(velocity, mixer->layers[i].player.velocity, shares[i]);
        }
    }
    return velocity;
}

AbTravel ab_mixer_velocity(const AbMixer *mixer, float ahead) {
    float age = mixer->velocity_age + ahead;
    float left = age < mixer->velocity_fade ? 1 - age / mixer->velocity_fade : 0;
    return ab_travel_add_scaled(ab_mixer_layer_velocity(mixer), mixer->velocity_gap,
                                left * left * (3 - 2 * left));
}

static void run_clocks(AbMixer *mixer, double seconds) {
    FOR_EACH_LIVE_LAYER (i, mixer) {
        ab_player_advance(&mixer->layers[i].player, seconds);
    }
    ab_fade_advance(&mixer->fade, (float)seconds);
    mixer->watched_age += (float)seconds;
}

static AbTravel run_with_root(AbMixer *mixer, double seconds, AbTravel travel) {
    travel = ab_travel_add_scaled(travel, ab_mixer_velocity(mixer, (float)seconds / 2), seconds);
    mixer->velocity_age += (float)seconds;
    run_clocks(mixer, seconds);
    return travel;
}

static void end_motion(AbMixer *mixer, int layer) {
    AbPlayer *player = &mixer->layers[layer].player;
    const AbLayerExtra *extra = &mixer->extras[layer];
    float fade = extra->end_fade;
    ab_player_reach_end(player);
    ab_mixer_begin_change(mixer);
    if (player->mode == AB_PLAY_HOLD && !extra->next) {
        player->ended = TRUE;
        ab_mixer_retime(mixer);
        fade = MIN(fade, AB_DEFAULT_FADE); /* it only has to come to rest */
    } else {
        ab_mixer_play(mixer, layer, extra->next, AB_PLAY_LOOP, fade);
    }
    ab_mixer_end_change(mixer, fade);
}

/* Stops at the very moment that each motion ends, so that the next starts on time. */
static AbTravel advance_through_ends(AbMixer *mixer, double seconds, AbMotionEndFunc on_end,
                                     gpointer data) {
    AbTravel travel = {0};
    for (;;) {
        int first = -1;
        double soonest = seconds + AB_TIME_SLACK;
        double ends[AB_MAX_MIXER_LAYERS] = {0};
        for (int i = 0; i < mixer->layer_count; i++) {
            ends[i] = seconds_to_end(mixer, i);
            first = ends[i] < soonest ? i : first;
            soonest = MIN(soonest, ends[i]);
        }
        if (first < 0) {
            return run_with_root(mixer, seconds, travel);
        }
        soonest = CLAMP(soonest, 0, seconds);
        travel = run_with_root(mixer, soonest, travel);
        seconds -= soonest;
        /* Loops that end together have all just wrapped. */
        for (int i = 0; i < mixer->layer_count; i++) {
            if (ends[i] <= ends[first] + AB_TIME_SLACK) {
                const AbMotion *motion = mixer->layers[i].player.motion;
                end_motion(mixer, i);
                on_end(i, motion, data);
            }
        }
    }
}

AbTravel ab_mixer_advance(AbMixer *mixer, double seconds, AbMotionEndFunc on_end, gpointer data) {
    g_assert(seconds >= 0 && !mixer->changing);
    if (!mixer->steady) {
        ab_mixer_end_stalls(mixer, seconds);
        return advance_through_ends(mixer, seconds, on_end, data);
    }
    run_clocks(mixer, seconds);
    return (AbTravel){0};
}
