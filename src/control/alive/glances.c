/* Where the eyes go: small hops about a face, wider ones when there is nothing to watch, and
 * glances away from a partner. */
#include "animblend/math/spring.h"
#include "control/alive/behaviours.h"

#define MEAN_SACCADE (7 * AB_DEGREE)
#define WIDEST_YAW (20 * AB_DEGREE)
#define WIDEST_PITCH (9 * AB_DEGREE)
#define LARGE_SHIFT (12 * AB_DEGREE)

#define HEAD_SHARE (1.0F / 3)
#define HEAD_STIFFNESS 6.0F
#define RESTART_SECONDS 1.0
#define HANDING_OVER_SECONDS 0.2F

typedef struct {
    float every, lasting; /* seconds */
} Aversion;

static const Aversion LISTENERS = {7, 1.1F};
static const Aversion SPEAKERS = {5, 2};

AbGlances ab_glances_start(AbChance hops, AbChance aversions, double time) {
    double first = time + ab_chance_between(&hops, 0.3F, 1.5F);
    return (AbGlances){.hops = hops,
                       .aversions = aversions,
                       .gaze = {.start = time},
                       .head_time = time,
                       .next_hop = first,
                       .next_aversion = INFINITY,
                       .shifted = -INFINITY};
}

/* The head lags behind the eyes, and ignores their hops about a face. */
static void follow_with_head(AbGlances *glances, double time) {
    gboolean follows = glances->averted || glances->watching == AB_WATCHING_NOTHING;
    AbVec3 goal = ab_vec3_scale(glances->gaze.to, follows ? HEAD_SHARE : 0);
    float seconds = (float)MAX(time - glances->head_time, 0);
    ab_spring_follow(&glances->head.x, &glances->head_rate.x, goal.x, HEAD_STIFFNESS, seconds);
    ab_spring_follow(&glances->head.y, &glances->head_rate.y, goal.y, HEAD_STIFFNESS, seconds);
    glances->head_time = MAX(time, glances->head_time);
}

static void saccade(AbGlances *glances, AbVec3 to, double time) {
    float size = ab_vec3_distance(ab_glide_at(&glances->gaze, time), to);
    ab_glide_to(&glances->gaze, to, time, 0.025F + 0.0024F * size / AB_DEGREE);
    glances->shifted = size > LARGE_SHIFT ? time : glances->shifted;
}

/* Mostly sideways, and otherwise mostly up or down. */
static AbVec3 draw_way(AbChance *chance, float size) {
    float kind = ab_chance_between(chance, 0, 1);
    float angle = (kind < 0.55F ? 0 : (kind < 0.8F ? 90 : 45)) * AB_DEGREE +
                  ab_chance_between(chance, -12, 12) * AB_DEGREE;
    float yaw = size * cosf(angle) * ab_chance_sign(chance);
    return (AbVec3){yaw, size * sinf(angle) * ab_chance_sign(chance), 0};
}

/* From far out the eyes come most of the way back, so that they never linger in a corner. */
static AbVec3 wander(AbVec3 from, AbVec3 way, float amount) {
    gboolean far = ab_vec3_length(from) > MEAN_SACCADE * amount;
    AbVec3 to = ab_vec3_scale(ab_vec3_add(from, way), far ? 0.2F : 1);
    float yaw = WIDEST_YAW * MIN(amount, 1);
    float pitch = WIDEST_PITCH * MIN(amount, 1);
    return (AbVec3){ab_clamp(to.x, -yaw, yaw), ab_clamp(to.y, -pitch, pitch), 0};
}

static void hop(AbGlances *glances, float amount) {
    AbChance *chance = &glances->hops;
    double time = glances->next_hop;
    float draw = ab_chance_between(chance, 0, 1);
    AbVec3 way = draw_way(chance, 1);
    float wait = ab_chance_between(chance, 0.3F, 1.5F);
    AbVec3 to = AB_VEC3_ZERO;
    if (glances->watching == AB_WATCHING_NOTHING && amount > 0) {
        way = ab_vec3_scale(way, -logf(1 - draw) * MEAN_SACCADE * amount);
        to = wander(glances->gaze.to, way, amount);
        wait *= 1 + wait;
    } else if (glances->watching == AB_WATCHING_FACE) {
        to = ab_vec3_scale(way, (0.5F + draw) * AB_DEGREE * amount);
    }
    if (!glances->averted) {
        saccade(glances, to, time);
    }
    glances->next_hop = time + wait;
}

static void plan_aversion(AbGlances *glances, double time, float amount) {
    Aversion kind = glances->speaking ? SPEAKERS : LISTENERS;
    gboolean possible = glances->watching == AB_WATCHING_FACE && amount > 0;
    float wait = possible ? ab_chance_interval(&glances->aversions, 0.4F) : 0;
    glances->next_aversion =
        possible ? time + wait * (kind.every - kind.lasting) / amount : INFINITY;
}

static void come_back(AbGlances *glances, double time) {
    glances->averted = FALSE;
    saccade(glances, AB_VEC3_ZERO, time);
}

/* People look aside or down more than up. */
static void avert(AbGlances *glances) {
    AbChance *chance = &glances->aversions;
    double time = glances->next_aversion;
    AbVec3 way = draw_way(chance, ab_chance_between(chance, 10, 20) * AB_DEGREE);
    way.y *= way.y < 0 && !glances->speaking ? -1 : 1;
    saccade(glances, way, time);
    glances->averted = TRUE;
    Aversion kind = glances->speaking ? SPEAKERS : LISTENERS;
    glances->next_aversion = time + kind.lasting * ab_chance_between(chance, 0.6F, 1.4F);
}

void ab_glances_restart(AbGlances *glances, double time) {
    follow_with_head(glances, time);
    if (glances->gaze.to.x != 0 || glances->gaze.to.y != 0) {
        come_back(glances, time);
    }
    glances->next_hop = MAX(glances->next_hop, time + RESTART_SECONDS);
    glances->next_aversion = MAX(glances->next_aversion, time + 2 * RESTART_SECONDS);
}

/* The gaze is making a saccade of its own to the new thing, and a second would add to its speed. */
static void hand_over(AbGlances *glances, double time) {
    glances->averted = FALSE;
    ab_glide_to(&glances->gaze, AB_VEC3_ZERO, time, HANDING_OVER_SECONDS);
    glances->next_hop = MAX(glances->next_hop, time + 2 * HANDING_OVER_SECONDS);
}

/* A new thing to watch is looked straight at, and a speaker looks back as it finishes. */
static void answer_to(AbGlances *glances, const AbSituation *now) {
    float amount = now->amounts[AB_LIFE_AVERT];
    gboolean changed = now->watching != glances->watching;
    gboolean finished = glances->speaking && !now->speaking;
    gboolean began = now->speaking && !glances->speaking;
    glances->watching = now->watching;
    glances->speaking = now->speaking;
    if (changed) {
        hand_over(glances, now->time);
    } else if (finished && glances->averted) {
        come_back(glances, now->time);
    }
    if (!glances->averted &&
        (changed || finished || began || amount == 0 || isinf(glances->next_aversion))) {
        plan_aversion(glances, now->time, amount);
    }
}

void ab_glances_advance(AbGlances *glances, const AbSituation *now, AbHeadLife *life) {
    while (MIN(glances->next_hop, glances->next_aversion) <= now->time) {
        double time = MIN(glances->next_hop, glances->next_aversion);
        follow_with_head(glances, time);
        if (glances->next_hop == time) {
            hop(glances, now->amounts[AB_LIFE_EYES]);
        } else if (glances->averted) {
            come_back(glances, time);
            plan_aversion(glances, time, now->amounts[AB_LIFE_AVERT]);
        } else {
            avert(glances);
        }
    }
    follow_with_head(glances, now->time);
    answer_to(glances, now);
    AbVec3 gaze = ab_glide_at(&glances->gaze, now->time);
    life->gaze = (AbAngles){gaze.x, gaze.y};
    life->turn = (AbAngles){life->turn.yaw + glances->head.x, life->turn.pitch + glances->head.y};
}
