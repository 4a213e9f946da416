#include "control/alive/life.h"

#include "animblend/math/spring.h"

#define LONGEST_OFFSET 60.0F
#define SETTLING_SECONDS 1.0F
#define FREEING_STIFFNESS 5.0F
#define SLOWEST_WALK 0.05F /* m/s */
#define HEAD_DRIFT (1.3F * AB_DEGREE)

#define OTHERS_EYE_TURN (3 * AB_DEGREE)
#define OTHERS_EYE_SPEED (10 * AB_DEGREE)
#define YIELDING_STIFFNESS 25.0F

#define NODDED_PAUSES (1.0F / 3)
#define SHORTEST_NOD_GAP 3.0
#define DRAWS_A_NOD 4

#define STRESS_STIFFNESS 14.0F
#define STRESS_PITCH (3 * AB_DEGREE)
#define STRESS_BROWS 0.35F

AbLife ab_life_start(guint32 seed, double time) {
    AbChance offsets = ab_chance_new(seed, 0);
    return (AbLife){
        .began = time,
        .clip_offset = ab_chance_between(&offsets, 0, LONGEST_OFFSET),
        .attention = ab_attention_start(ab_chance_new(seed, 1)),
        .breath = ab_breath_start(ab_chance_new(seed, 2), time),
        .weight = ab_weight_start(ab_chance_new(seed, 3), time),
        .trunk = ab_drift_start(ab_chance_new(seed, 4), time, 2.5F, 6),
        .head = ab_drift_start(ab_chance_new(seed, 5), time, 1.2F, 4),
        .blinks = ab_blinks_start(ab_chance_new(seed, 6), ab_chance_new(seed, 7), time),
        .glances = ab_glances_start(ab_chance_new(seed, 8), ab_chance_new(seed, 9), time),
        .nods = ab_chance_new(seed, 10),
        .nodded = -INFINITY,
    };
}

/* Postures are slow, so they take their time unless they are cut. */
static void settle_from(AbGlide *glide, const AbGlide *before, float fade) {
    glide->from = ab_glide_at(before, glide->start);
    glide->seconds = MAX(glide->seconds, MAX(fade, SETTLING_SECONDS));
}

void ab_life_fade_from(AbLife *life, const AbLife *before, float fade) {
    if (fade == 0) {
        return;
    }
    life->breath.fullness.from = ab_glide_at(&before->breath.fullness, life->began);
    settle_from(&life->weight.stance, &before->weight.stance, fade);
    life->trunk.glide.from = ab_glide_at(&before->trunk.glide, life->began);
    life->head.glide.from = ab_glide_at(&before->head.glide, life->began);
    life->glances.head = before->glances.head;
    life->glances.head_rate = before->glances.head_rate;
    life->standing = before->standing;
    life->resting = before->resting;
    life->eye_share = before->eye_share;
    life->stress = before->stress;
    life->layers_eyes = before->layers_eyes;
    life->begun = TRUE;
}

static float follow(AbFollower *follower, float goal, float stiffness, float seconds) {
    ab_spring_follow(&follower->value, &follower->rate, goal, stiffness, seconds);
    return follower->value;
}

static AbTrunkLife move_trunk(AbLife *life, const AbLiving *body, const AbSituation *now,
                              float seconds) {
    gboolean resting =
        !body->moving && fabsf(ab_mixer_ground_speed(body->binding->mixer)) <= SLOWEST_WALK;
    gboolean standing = resting && body->standing;
    if (!life->begun) {
        life->standing.value = (float)standing;
        life->resting.value = (float)resting;
    }
    float sway = now->amounts[AB_LIFE_SWAY];
    return (AbTrunkLife){
        .breath = ab_breath_advance(&life->breath, now) * now->amounts[AB_LIFE_BREATH],
        .stance = ab_vec3_scale(ab_weight_advance(&life->weight, now->time), sway),
        .drift = ab_vec3_scale(ab_drift_advance(&life->trunk, now->time), sway),
        .ease = MIN(sway, 1),
        .standing = follow(&life->standing, (float)standing, FREEING_STIFFNESS, seconds),
        .resting = follow(&life->resting, (float)resting, FREEING_STIFFNESS, seconds),
    };
}

/* The draws go by the time and not by the count of pauses, which a tick rate could change. */
static void nod_in_pauses(AbLife *life, AbHead *head, const AbSituation *now) {
    gboolean begins = now->pause && !life->in_pause;
    life->in_pause = now->pause;
    if (!begins || now->speaking || now->time < life->nodded + SHORTEST_NOD_GAP ||
        ab_head_is_nodding(head, now->time)) {
        return;
    }
    AbChance chance = {life->nods.key, DRAWS_A_NOD * (guint32)(now->time - life->began)};
    if (ab_chance_of(&chance, NODDED_PAUSES * now->amounts[AB_LIFE_NOD])) {
        AbNod nod = {.start = now->time, .count = (int)ab_chance_between(&chance, 1, 3.5F)};
        nod.seconds = 1 / ab_chance_between(&chance, 2.8F, 3.5F);
        nod.depth = ab_chance_between(&chance, 3.5F, 6) * AB_DEGREE;
        ab_head_nod(head, nod);
        life->nodded = now->time;
    }
}

static gboolean others_move_eyes(const AbLife *life, const AbFaceReading *face,
                                 gboolean greta_has_eyes, float seconds) {
    AbAngles now = face->eyes;
    float moved = ab_vec3_length(
        (AbVec3){now.yaw - life->layers_eyes.yaw, now.pitch - life->layers_eyes.pitch, 0});
    return face->eyes_tracked ||
           (life->begun && seconds > 0 && moved > OTHERS_EYE_SPEED * seconds) ||
           (greta_has_eyes && hypotf(now.yaw, now.pitch) > OTHERS_EYE_TURN);
}

static void move_eyes(AbLife *life, const AbSituation *now, const AbFaceReading *face,
                      AbHeadLife *shown, float seconds) {
    gboolean yields = others_move_eyes(life, face, now->greta, seconds);
    life->layers_eyes = face->eyes;
    double shifted = life->glances.shifted;
    ab_glances_advance(&life->glances, now, shown);
    if (yields) {
        ab_glances_restart(&life->glances, now->time);
    } else if (life->glances.shifted != shifted) {
        ab_blinks_prompt(&life->blinks, life->glances.shifted);
    }
    shown->eye_share = follow(&life->eye_share, (float)!yields, YIELDING_STIFFNESS, seconds);
    shown->layers_eye_pitch = face->eyes.pitch;
    shown->blink = ab_blinks_advance(&life->blinks, now, face);
}

static void move_head(AbLife *life, const AbLiving *body, const AbSituation *now, float seconds) {
    AbHeadLife shown = {0};
    move_eyes(life, now, &body->face, &shown, seconds);
    float sway = now->amounts[AB_LIFE_SWAY];
    AbVec3 drift = ab_vec3_scale(ab_drift_advance(&life->head, now->time), sway * HEAD_DRIFT);
    float stress = sway * follow(&life->stress, body->binding->character->voice.stress,
                                 STRESS_STIFFNESS, seconds);
    shown.turn.yaw = shown.turn.yaw * body->presence + drift.y;
    shown.turn.pitch = shown.turn.pitch * body->presence + drift.x + stress * STRESS_PITCH;
    shown.tilt = drift.z;
    shown.brows = MIN(stress * STRESS_BROWS, 1);
    shown.blink *= body->presence;
    shown.eye_share *= body->presence;
    ab_head_show(body->head, &shown);
}

void ab_life_advance(AbLife *life, const AbLiving *body, const AbSituation *now, float seconds,
                     AbTrunkLife *trunk) {
    *trunk = move_trunk(life, body, now, seconds);
    move_head(life, body, now, seconds);
    nod_in_pauses(life, body->head, now);
    life->begun = TRUE;
}
