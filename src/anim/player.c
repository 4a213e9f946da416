#include "anim/player.h"

#include "anim/clip_rows.h"

/* Pacing may speed a cycle up this much; beyond that, sliding feet look better. */
#define FASTEST_PACE 4.0

typedef struct {
    const float *parameters;
    AbLeafFunc visit;
    gpointer data;
} Visit;

/* `own_clock` is the first of those that the child may need. */
static AbLeaf enter_child(AbLeaf leaf, const AbMotionChild *child, float weight, int own_clock) {
    leaf.weight = MIN(leaf.weight * weight, AB_MAX_VALUE);
    leaf.speed *= child->speed;
    if (!child->synced) {
        leaf.clock = leaf.lead = own_clock++;
        leaf.offset = 0;
        leaf.reversed = FALSE;
    }
    if (ab_child_is_shifted(child)) {
        leaf.clock = own_clock;
        leaf.offset = child->offset + (child->reversed ? -leaf.offset : leaf.offset);
        leaf.reversed ^= child->reversed;
    }
    return leaf;
}

static void descend(const Visit *visit, const AbMotion *motion, AbLeaf leaf, int inner_clock) {
    if (motion->clip) {
        leaf.clip = motion->clip;
        leaf.markers = motion->markers;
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
            descend(visit, child->motion, enter_child(leaf, child, weight, own_clock),
                    own_clock + !child->synced + ab_child_is_shifted(child));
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
    player->tempo = 1;
    player->ended = FALSE;
    player->fresh = TRUE;
    player->clock_count = motion ? 1 + motion->inner_clocks : 0;
    for (int i = 0; i < player->clock_count; i++) {
        player->clocks[i].phase = player->speed < 0 ? 1 : 0;
    }
}

typedef struct {
    AbClock *clocks;
    AbLeaves *leaves;
} Retiming;

static void add_to_clock(const AbLeaf *leaf, gpointer data) {
    const Retiming *retiming = data;
    AbClock *clock = &retiming->clocks[leaf->lead];
    int index = retiming->leaves->count++;
    if (index < AB_FEW_LEAVES) {
        retiming->leaves->of[index].clip = leaf->clip;
        retiming->leaves->of[index].weight = leaf->weight;
        retiming->leaves->of[index].clock = leaf->clock;
    }
    if (leaf->clip->duration > 0) {
        clock->weight += leaf->weight;
        clock->seconds += leaf->weight * (float)leaf->clip->duration / leaf->speed;
        clock->stride += leaf->weight * leaf->clip->stride;
        clock->travel = ab_travel_add_scaled(clock->travel, leaf->clip->travel,
                                             leaf->reversed ? -leaf->weight : leaf->weight);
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

static float speed_of(const AbPlayer *player) {
    return player->speed * player->tempo;
}

static void follow_lead(const AbLeaf *leaf, gpointer data) {
    const AbPlayer *player = data;
    const AbClock *lead = &player->clocks[leaf->lead];
    if (leaf->clock != leaf->lead) {
        double phase = leaf->reversed ? 1 - lead->phase : lead->phase;
        player->clocks[leaf->clock].phase =
            player->mode == AB_PLAY_LOOP ? ab_wrap_phase(phase + leaf->offset) : phase;
        player->clocks[leaf->clock].rate = leaf->reversed ? -lead->rate : lead->rate;
    }
}

void ab_player_retime(AbPlayer *player, const float *parameters, float ground_speed,
                      AbLeaves *leaves) {
    leaves->count = 0;
    player->velocity = (AbTravel){0};
    if (!player->motion) {
        return;
    }
    for (int i = 0; i < player->clock_count; i++) {
        player->clocks[i] = (AbClock){.phase = player->clocks[i].phase};
    }
    ab_motion_visit(player->motion, parameters, add_to_clock, &(Retiming){player->clocks, leaves});
    for (int i = 0; i < player->clock_count && !player->ended && !player->stalled; i++) {
        AbClock *clock = &player->clocks[i];
        double cycle = cycle_of(player, clock);
        double rate = cycle > AB_TIME_SLACK ? 1 / cycle : 0;
        if (ground_speed > 0 && clock->stride > 0) {
            rate = MIN(ground_speed / clock->stride, MAX(rate, 1) * FASTEST_PACE);
        }
        clock->rate = rate * speed_of(player);
        player->velocity =
            ab_travel_add_scaled(player->velocity, clock->travel, (float)clock->rate);
    }
    if (player->motion->has_shifts) {
        ab_motion_visit(player->motion, parameters, follow_lead, player);
    }
}

void ab_player_seek(AbPlayer *player, double seconds) {
    player->ended = FALSE;
    player->fresh = TRUE;
    for (int i = 0; i < player->clock_count; i++) {
        double cycle = cycle_of(player, &player->clocks[i]);
        double phase = cycle > AB_TIME_SLACK ? seconds / cycle : 0;
        player->clocks[i].phase =
            player->mode == AB_PLAY_LOOP ? phase - floor(phase) : CLAMP(phase, 0, 1);
    }
}

double ab_player_seconds_left(const AbPlayer *player) {
    if (!player->motion || player->ended || player->stalled || speed_of(player) == 0) {
        return INFINITY;
    }
    const AbClock *clock = &player->clocks[0];
    return clock->rate == 0 ? 0 : ((clock->rate > 0 ? 1 : 0) - clock->phase) / clock->rate;
}

void ab_player_reach_end(AbPlayer *player) {
    player->clocks[0].phase = speed_of(player) < 0 ? 0 : 1;
}
