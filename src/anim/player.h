/* Plays one motion at a time, for one layer. */
#pragma once

#include "animblend/anim/mixer.h"

typedef struct {
    double phase;
    double rate; /* cycles per second, the player's speed included */

    /* Weighted sums over its clips, while retiming. */
    float weight, seconds, stride;
    AbTravel travel;
} AbClock;

typedef struct {
    const AbMotion *motion; /* NULL when empty */
    AbClock *clocks;        /* 1 + motion->inner_clocks of them */
    int clock_count;
    AbPlayMode mode;
    float speed;
    float tempo;    /* multiplies the speed, for this motion only */
    guint8 ended;   /* holding its last frame */
    guint8 stalled; /* its clocks stand, whatever its speed */
    guint8 fresh;   /* it has been put where it stands, and has not passed the markers there */
    AbTravel velocity;
} AbPlayer;

/* A clip within a motion. */
typedef struct {
    const AbClip *clip;
    float weight;
    float speed;
    int clock;
    const GArray *markers; /* or NULL */

    /* Its clock's phase is `offset` plus that of the clock `lead`, which may run `reversed`. */
    int lead;
    float offset;
    gboolean reversed;
} AbLeaf;

/* The clips that a motion comes to, as of its last retiming, so that a tick need not find them. */
#define AB_FEW_LEAVES 2

typedef struct {
    int count; /* of them all; only that few are kept */
    struct {
        const AbClip *clip;
        float weight;
        int clock;
    } of[AB_FEW_LEAVES];
} AbLeaves;

typedef void (*AbLeafFunc)(const AbLeaf *leaf, gpointer data);

/* Calls `visit` for each clip that has any weight. */
void ab_motion_visit(const AbMotion *motion, const float *parameters, AbLeafFunc visit,
                     gpointer data);

/* Starts from the beginning, or from the end if the speed is negative. Retime it next. */
void ab_player_start(AbPlayer *player, const AbMotion *motion, AbPlayMode mode);

/* Sets the clocks' rates; needed after any change of motion, speed or parameters. With a
 * `ground_speed` above 0, clips that step are paced to cover that many metres a second. */
void ab_player_retime(AbPlayer *player, const float *parameters, float ground_speed,
                      AbLeaves *leaves);

/* `seconds` counts at speed 1. It wraps for a loop, and stops at the ends otherwise. */
void ab_player_seek(AbPlayer *player, double seconds);

/* Until the present cycle ends, in the direction of play; infinite if it never will. */
double ab_player_seconds_left(const AbPlayer *player);

/* Puts the clocks at the very end of the cycle. */
void ab_player_reach_end(AbPlayer *player);

/* The seconds that the main clock's cycle takes at speed 1. */
double ab_player_cycle(const AbPlayer *player);

/* Keeps both 0 and 1, since a cycle may be played from either end. */
static inline double ab_wrap_phase(double phase) {
    return phase < 0 || phase > 1 ? phase - floor(phase) : phase;
}

static inline void ab_player_advance(AbPlayer *player, double seconds) {
    for (int i = 0; i < player->clock_count; i++) {
        double phase = player->clocks[i].phase + player->clocks[i].rate * seconds;
        if (G_UNLIKELY(phase < 0 || phase >= 1)) {
            phase = player->mode == AB_PLAY_LOOP ? phase - floor(phase) : CLAMP(phase, 0, 1);
        }
        player->clocks[i].phase = phase;
    }
}
