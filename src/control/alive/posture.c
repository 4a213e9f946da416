/* Breath, weight and the slow wander of a body at rest. */
#include "control/alive/behaviours.h"

#define BREATH_SECONDS 4.0F
#define BREATH_SPREAD 0.15F
#define INHALING_SHARE 0.4F
#define SPEAKERS_INHALING_SECONDS 0.45F

#define SHIFT_SECONDS 1.5F
#define SHORTEST_STANCE 5.0F
#define LONGEST_STANCE 30.0F
#define LEAST_SHIFT 0.6F /* 3 cm of 5 */

static void inhale(AbBreath *breath, double time) {
    float size = ab_chance_between(&breath->chance, 1 - BREATH_SPREAD, 1 + BREATH_SPREAD);
    breath->cycle = BREATH_SECONDS * size;
    breath->inhaling = TRUE;
    ab_glide_to(&breath->fullness, (AbVec3){size, 0, 0}, time,
                breath->speaking ? SPEAKERS_INHALING_SECONDS : breath->cycle * INHALING_SHARE);
}

AbBreath ab_breath_start(AbChance chance, double time) {
    float wait = ab_chance_between(&chance, 0.5F, BREATH_SECONDS * (1 - INHALING_SHARE));
    return (AbBreath){.chance = chance, .fullness = {.start = time, .seconds = wait}};
}

float ab_breath_advance(AbBreath *breath, const AbSituation *now) {
    while (ab_glide_end(&breath->fullness) <= now->time) {
        double time = ab_glide_end(&breath->fullness);
        if (breath->inhaling) {
            breath->inhaling = FALSE;
            ab_glide_to(&breath->fullness, AB_VEC3_ZERO, time,
                        breath->cycle - breath->fullness.seconds);
        } else {
            inhale(breath, time);
        }
    }
    gboolean begins = now->speaking && !breath->speaking;
    breath->speaking = now->speaking;
    if (begins) {
        inhale(breath, now->time);
    }
    return ab_glide_at(&breath->fullness, now->time).x;
}

static AbVec3 draw_vector(AbChance *chance) {
    AbVec3 vector;
    vector.x = ab_chance_between(chance, -1, 1);
    vector.y = ab_chance_between(chance, -1, 1);
    vector.z = ab_chance_between(chance, -1, 1);
    return vector;
}

AbDrift ab_drift_start(AbChance chance, double time, float shortest, float longest) {
    g_assert(shortest > 0);
    return (AbDrift){chance, {.start = time, .seconds = shortest / 2}, shortest, longest};
}

AbVec3 ab_drift_advance(AbDrift *drift, double time) {
    while (ab_glide_end(&drift->glide) <= time) {
        float seconds = ab_chance_between(&drift->chance, drift->shortest, drift->longest);
        ab_glide_to(&drift->glide, draw_vector(&drift->chance), ab_glide_end(&drift->glide),
                    seconds);
    }
    return ab_glide_at(&drift->glide, time);
}

AbWeight ab_weight_start(AbChance chance, double time) {
    double first = time + ab_chance_between(&chance, 1, 2 * SHORTEST_STANCE);
    return (AbWeight){.chance = chance, .stance = {.start = time}, .next = first};
}

/* From one leg, the weight goes to the other or, less often, to both. */
static void shift_weight(AbWeight *weight) {
    AbChance *chance = &weight->chance;
    AbVec3 stance = draw_vector(chance);
    float was = weight->stance.to.x;
    float side = was == 0 ? copysignf(1, stance.x) : -copysignf(1, was);
    gboolean to_both = ab_chance_of(chance, 0.3F) && was != 0;
    stance.x = to_both ? 0 : side * ab_chance_between(chance, LEAST_SHIFT, 1);
    float seconds = SHIFT_SECONDS * (1 + 0.3F * fabsf(stance.x - was));
    ab_glide_to(&weight->stance, stance, weight->next, seconds);
    weight->next +=
        SHORTEST_STANCE * powf(LONGEST_STANCE / SHORTEST_STANCE, ab_chance_between(chance, 0, 1));
}

AbVec3 ab_weight_advance(AbWeight *weight, double time) {
    while (weight->next <= time) {
        shift_weight(weight);
    }
    return ab_glide_at(&weight->stance, time);
}
