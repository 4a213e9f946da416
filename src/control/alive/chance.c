#include "control/alive/chance.h"

#define STRATA 5
#define OUTERMOST 0.02F /* the share of each tail that is left out */

static guint32 scramble(guint32 key, guint32 index) {
    guint64 bits = ((guint64)key << 32 | index) * G_GUINT64_CONSTANT(0x9E3779B97F4A7C15);
    for (int round = 0; round < 2; round++) {
        bits = (bits ^ bits >> 32) * G_GUINT64_CONSTANT(0xD6E8FEB86659FD93);
    }
    return (guint32)(bits >> 32);
}

AbChance ab_chance_new(guint32 seed, guint32 stream) {
    return (AbChance){scramble(seed, stream), 0};
}

float ab_chance_between(AbChance *chance, float low, float high) {
    float unit = (float)(scramble(chance->key, chance->drawn++) >> 8) / (1 << 24);
    return low + (high - low) * unit;
}

/* Its rank among the draws of its group, by a second random number. */
static int stratum_of(const AbChance *chance) {
    guint32 first = chance->drawn - chance->drawn % STRATA;
    guint32 own = scramble(~chance->key, chance->drawn);
    int rank = 0;
    for (guint32 other = first; other < first + STRATA; other++) {
        rank += scramble(~chance->key, other) < own;
    }
    return rank;
}

float ab_chance_interval(AbChance *chance, float deviation) {
    int stratum = stratum_of(chance);
    float share = (stratum + ab_chance_between(chance, 0, 1)) / STRATA;
    share = OUTERMOST + (1 - 2 * OUTERMOST) * share;
    float normal = 0.6F * logf(share / (1 - share)); /* the logistic curve is near enough */
    return expf(deviation * normal - deviation * deviation * 0.4F);
}
