#include "anim/player.h"

#include "anim/clip_rows.h"

/* Pacing may speed a cycle up this much; beyond that, sliding feet look better. */
#define FASTEST_PACE 4.0

typedef struct {
    const float *parameters;
    AbLeafFunc visit;
    gpointer data;
} Visit;

static void descend(const Visit *visit, const AbMotion *motion, AbLeaf leaf, int inner_clock) {
    if (motion->clip) {
        leaf.clip = motion->clip;
        visit->visit(&leaf, visit->data);
        return;
    }
    const AbTree *tree = &motion->tree;
    const float *parameters = visit->parameters;
    gboolean direct = tree->kind == AB_MOTION_DIRECT;
    float factor = direct ? ab_tree_direct_factor(tree, parameters) : 1;
    float weights[AB_MAX_BLEND_CHILDREN];
    if (!direct) {
        float y = tree->parameters[1] < 0 ? 0 : parameters[tree->parameters[1]];
        ab_tree_weigh(tree, parameters[tree->parameters[0]], y, weights);
    }
    for (int i = 0; i < tree->child_count; i++) {
        const AbMotionChild *child = &tree->children[i];
        float weight = direct ? parameters[child->parameter] * factor : weights[i];
        if (weight > 0 && child->motion) {
            int own_clock = inner_clock + child->first_clock;
            AbLeaf inner = {.weight = MIN(leaf.weight * weight, AB_MAX_VALUE),
                            .speed = leaf.speed * child->speed,
                            .clock = child->synced ? leaf.clock : own_clock};
            descend(visit, child->motion, inner, own_clock + !child->synced);
        }
    }
}

void ab_motion_visit(const AbMotion *motion, const float *parameters, AbLeafFunc visit,
                     gpointer data) {
    descend(&(Visit){parameters, visit, data}, motion, (AbLeaf){.weight = 1, .speed = 1}, 1);
}

void ab_player_start(AbPlayer *player, const AbMotion *motion, AbPlayMode mode) {
    player->motion = motion;
    player->mode = mode;
    player->ended = FALSE;
    player->clock_count = motion ? 1 + motion->inner_clocks : 0;
    for (int i = 0; i < player->clock_count; i++) {
        player->clocks[i].phase = player->speed < 0 ? 1 : 0;
    }
}

static void add_to_clock(const AbLeaf *leaf, gpointer data) {
    AbClock *clock = (AbClock *)data + leaf->clock;
    if (leaf->clip->duration > 0) {
        clock->weight += leaf->weight;
        clock->seconds += leaf->weight * (float)leaf->clip->duration / leaf->speed;
        clock->stride += leaf->weight * leaf->clip->stride;
        clock->travel = ab_travel_add_scaled(clock->travel, leaf->clip->travel, leaf->weight);
    }
}

/* With no moving clip on it, a clock keeps the time of the whole motion. */
static double cycle_of(const AbPlayer *player, const AbClock *clock) {
    gboolean idle = player->motion->clip || !(clock->seconds > 0);
    return idle ? player->motion->duration : (double)clock->seconds / clock->weight;
}

double ab_player_cycle(const AbPlayer *player) {
    return cycle_of(player, &player->clocks[0]);
}

void ab_player_retime(AbPlayer *player, const float *parameters, float ground_speed) {
    player->velocity = (AbTravel){0};
    if (!player->motion) {
        return;
    }
    for (int i = 0; i < player->clock_count; i++) {
        player->clocks[i] = (AbClock){.phase = player->clocks[i].phase};
    }
    ab_motion_visit(player->motion, parameters, add_to_clock, player->clocks);
    for (int i = 0; i < player->clock_count && !player->ended && !player->stalled; i++) {
        AbClock *clock = &player->clocks[i];
        double cycle = cycle_of(player, clock);
        double rate = cycle > AB_TIME_SLACK ? 1 / cycle : 0;
        if (ground_speed > 0 && clock->stride > 0) {
            rate = MIN(ground_speed / clock->stride, MAX(rate, 1) * FASTEST_PACE);
        }
        clock->rate = rate * player->speed;
        player->velocity =
            ab_travel_add_scaled(player->velocity, clock->travel, (float)clock->rate);
    }
}

void ab_player_seek(AbPlayer *player, double seconds) {
    player->ended = FALSE;
    for (int i = 0; i < player->clock_count; i++) {
        double cycle = cycle_of(player, &player->clocks[i]);
        double phase = cycle > AB_TIME_SLACK ? seconds / cycle : 0;
        player->clocks[i].phase =
            player->mode == AB_PLAY_LOOP ? phase - floor(phase) : CLAMP(phase, 0, 1);
    }
}

double ab_player_seconds_left(const AbPlayer *player) {
    if (!player->motion || player->ended || player->stalled || player->speed == 0) {
        return INFINITY;
    }
    const AbClock *clock = &player->clocks[0];
    return clock->rate == 0 ? 0 : ((clock->rate > 0 ? 1 : 0) - clock->phase) / clock->rate;
}

void ab_player_reach_end(AbPlayer *player) {
    player->clocks[0].phase = player->speed < 0 ? 0 : 1;
}
