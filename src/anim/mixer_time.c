/* Moving a mixer through time: markers, the ends of motions and of cycles, and root motion. */
#include "anim/clip_rows.h"
#include "anim/markers.h"
#include "anim/mixer_state.h"

#define FASTEST_FADED_LOOP 10 /* cycles per second; nobody sees the seam of a faster one */

/* With `as_input`, only as a 1D or 2D tree's input, and not as a direct tree's weight. */
static gboolean depends_on(const AbMotion *motion, int parameter, gboolean as_input) {
    if (!motion || motion->clip || parameter < 0) {
        return FALSE;
    }
    const AbTree *tree = &motion->tree;
    gboolean found = tree->parameters[0] == parameter || tree->parameters[1] == parameter;
    for (int i = 0; !found && i < tree->child_count; i++) {
        found = (!as_input && tree->kind == AB_MOTION_DIRECT &&
                 tree->children[i].parameter == parameter) ||
                depends_on(tree->children[i].motion, parameter, as_input);
    }
    return found;
}

static float ground_speed_for(const AbMixer *mixer, int layer) {
    gboolean paced = mixer->layers[layer].follows_speed &&
                     (mixer->walking || mixer->spec->layers[layer].match_stride) &&
                     depends_on(mixer->layers[layer].player.motion, mixer->speed_parameter, TRUE);
    return paced ? mixer->parameters[mixer->speed_parameter] : 0;
}

static gboolean loops_on(const AbMixer *mixer, int layer) {
    return mixer->layers[layer].player.mode == AB_PLAY_LOOP && !mixer->extras[layer].next;
}

static void note_seam(const AbLeaf *leaf, gpointer found) {
    *(gboolean *)found |= leaf->lead == 0 && leaf->offset == 0 && leaf->clip->jumps_at_wrap;
}

/* Whether a loop's end misses its start, so that each new cycle needs a fade. */
static gboolean has_seam(const AbMixer *mixer, int layer) {
    const AbPlayer *player = &mixer->layers[layer].player;
    double rate = player->motion && player->motion->has_seams ? fabs(player->clocks[0].rate) : 0;
    gboolean found = FALSE;
    if (rate > 0 && rate < FASTEST_FADED_LOOP) {
        ab_motion_visit(player->motion, mixer->parameters, note_seam, &found);
    }
    return found;
}

/* Until the layer's motion gives way to something else, or comes to a seam; or infinite. */
static double seconds_to_end(const AbMixer *mixer, int layer) {
    return loops_on(mixer, layer) && !has_seam(mixer, layer)
               ? INFINITY
               : ab_player_seconds_left(&mixer->layers[layer].player);
}

/* A director's motions may follow one another for ever, so its controller answers for them. */
gboolean ab_mixer_is_ending(const AbMixer *mixer) {
    for (int i = 0; i < mixer->layer_count; i++) {
        const AbPlayer *player = &mixer->layers[i].player;
        gboolean is_directed = mixer->spec->layers[i].director && player->mode == AB_PLAY_HOLD;
        if (player->stalled ||
            (!loops_on(mixer, i) && !is_directed && isfinite(ab_player_seconds_left(player)))) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ab_mixer_is_steady(const AbMixer *mixer) {
    return mixer->steady && mixer->velocity_age >= mixer->velocity_fade;
}

static gboolean moves_root(const AbMixer *mixer, int layer) {
    const AbLayerSpec *spec = &mixer->spec->layers[layer];
    return spec->root_motion ||
           (!spec->in_place && !spec->additive && mixer->layers[layer].player.mode != AB_PLAY_LOOP);
}

static void retime_layer(AbMixer *mixer, int layer) {
    AbPlayer *player = &mixer->layers[layer].player;
    ab_player_retime(player, mixer->parameters, ground_speed_for(mixer, layer),
                     &mixer->extras[layer].leaves);
    ab_mixer_pace_idling(mixer, layer);
    gboolean marks = player->motion && player->motion->has_markers && !player->ended;
    double calm = marks ? 0 : seconds_to_end(mixer, layer);
    mixer->steady &= !isfinite(calm);
    mixer->calm = MIN(mixer->calm, calm);
}

void ab_mixer_retime(AbMixer *mixer) {
    mixer->steady = TRUE;
    mixer->calm = INFINITY;
    mixer->live = 0;
    for (int i = 0; i < mixer->layer_count; i++) {
        AbLayer *layer = &mixer->layers[i];
        layer->player.stalled = mixer->extras[i].history.stall > 0;
        layer->follows_speed = depends_on(layer->player.motion, mixer->speed_parameter, FALSE);
        mixer->live |= (guint64)(layer->player.motion || mixer->extras[i].feeds) << i;
        mixer->steady &= !mixer->spec->layers[i].root_motion && !layer->player.stalled;
        mixer->calm = moves_root(mixer, i) || layer->player.stalled ? 0 : mixer->calm;
        retime_layer(mixer, i);
    }
}

/* A mixer that is not steady may have become so, which takes all its layers to tell. */
void ab_mixer_retime_speed(AbMixer *mixer) {
    if (!mixer->steady) {
        ab_mixer_retime(mixer);
        return;
    }
    FOR_EACH_LIVE_LAYER (i, mixer) {
        if (mixer->layers[i].follows_speed) {
            retime_layer(mixer, (int)i);
        }
    }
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
        if (moves_root(mixer, i)) {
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
    mixer->calm -= seconds;
}

/* Who is told what a layer does. */
typedef struct {
    AbMotionFunc tell;
    gpointer data;
    int layer;
} Audience;

static void tell_marker(const char *name, gpointer data) {
    const Audience *audience = data;
    audience->tell(audience->layer, AB_MOTION_PASSED, name, audience->data);
}

static AbTravel run_with_root(AbMixer *mixer, double seconds, AbTravel travel, Audience audience) {
    FOR_EACH_LIVE_LAYER (i, mixer) {
        audience.layer = (int)i;
        ab_player_pass_markers(&mixer->layers[i].player, mixer->parameters, seconds,
                               loops_on(mixer, (int)i), tell_marker, &audience);
    }
    travel = ab_travel_add_scaled(travel, ab_mixer_velocity(mixer, (float)seconds / 2), seconds);
    mixer->velocity_age += (float)seconds;
    run_clocks(mixer, seconds);
    return travel;
}

static void end_cycle(AbMixer *mixer, Audience audience) {
    int layer = audience.layer;
    AbPlayer *player = &mixer->layers[layer].player;
    const AbMotion *motion = player->motion;
    const AbMotion *next = mixer->extras[layer].next;
    gboolean goes_on = loops_on(mixer, layer);
    float fade = goes_on ? AB_DEFAULT_FADE : mixer->extras[layer].end_fade;
    ab_player_reach_end(player);
    ab_mixer_retime(mixer);
    ab_mixer_begin_change(mixer);
    if (goes_on) {
        player->clocks[0].phase = 1 - player->clocks[0].phase;
        ab_mixer_retime(mixer);
    } else if (player->mode == AB_PLAY_HOLD && !next) {
        player->ended = TRUE;
        ab_mixer_retime(mixer);
        fade = MIN(fade, AB_DEFAULT_FADE); /* it only has to come to rest */
    } else {
        ab_mixer_play(mixer, layer, next, AB_PLAY_LOOP, fade);
    }
    ab_mixer_end_change(mixer, fade);
    if (!goes_on) {
        audience.tell(layer, AB_MOTION_FINISHED, motion->name, audience.data);
    }
    if (next) {
        audience.tell(layer, AB_MOTION_STARTED, next->name, audience.data);
    }
}

/* Stops at the very moment that each motion ends, so that the next starts on time. */
static AbTravel advance_through_ends(AbMixer *mixer, double seconds, Audience audience) {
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
            return run_with_root(mixer, seconds, travel, audience);
        }
        soonest = CLAMP(soonest, 0, seconds);
        travel = run_with_root(mixer, soonest, travel, audience);
        seconds -= soonest;
        /* Loops that end together have all just wrapped. */
        for (audience.layer = 0; audience.layer < mixer->layer_count; audience.layer++) {
            if (ends[audience.layer] <= ends[first] + AB_TIME_SLACK) {
                end_cycle(mixer, audience);
            }
        }
    }
}

AbTravel ab_mixer_advance(AbMixer *mixer, double seconds, AbMotionFunc tell, gpointer data) {
    g_assert(seconds >= 0 && !mixer->changing);
    gboolean calm = mixer->steady || mixer->calm > seconds + 2 * AB_TIME_SLACK;
    if (!calm || mixer->velocity_age < mixer->velocity_fade) {
        ab_mixer_end_stalls(mixer, seconds);
        return advance_through_ends(mixer, seconds, (Audience){.tell = tell, .data = data});
    }
    run_clocks(mixer, seconds);
    return (AbTravel){0};
}
