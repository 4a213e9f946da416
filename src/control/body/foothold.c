/* Lengths and speeds in the constants are for size 1. */
#include "control/body/foothold.h"

#include "animblend/math/spring.h"

#define DOWN_BELOW 0.04F
#define UP_FROM 0.07F
#define STILL_BELOW 0.55F /* m/s */
#define SWINGS_FROM 0.95F
#define ROLLS_WITHIN 0.01F /* between the heel's height and the ball's */
#define CLEARANCE 0.016F
#define RETURN_RATE 7.0F /* 1/s, at which a lifted foot loses its offset */
#define FURTHEST 0.12    /* beyond which it slides, rather than pull the pelvis down */
#define KNEE_ROOM 0.008F /* a locked knee would magnify every correction */
#define GRIP_STIFFNESS 60.0F
#define WEIGHT_STIFFNESS 16.0F
#define LIFTED 0.1F /* of its grip */
#define GONE 1e-3F

typedef struct {
    AbVec3 heel, ball;
    float height; /* of its lowest point */
} Sole;

static Sole sole_of(const AbLeg *leg, const AbFootPlace *foot) {
    AbQuat turn = ab_quat_mul(foot->foot, ab_quat_inverse(leg->flat));
    AbQuat toes = ab_quat_mul(foot->toes, ab_quat_inverse(leg->flat_toes));
    Sole sole = {.heel = ab_vec3_add(foot->ankle, ab_quat_rotate(turn, leg->heel))};
    AbVec3 joint = ab_vec3_add(foot->ankle, ab_quat_rotate(turn, leg->ball));
    AbVec3 under = {0, leg->tip.y - leg->ball.y, 0};
    sole.ball = ab_vec3_add(joint, ab_quat_rotate(toes, under));
    float tip = joint.y + ab_quat_rotate(toes, ab_vec3_sub(leg->tip, leg->ball)).y;
    sole.height = MIN(MIN(sole.heel.y, sole.ball.y), tip);
    return sole;
}

/* How far the lower end of the sole has moved since the last tick. */
static AbPoint track(AbFoothold *hold, const Sole *sole, AbSpot root, float size) {
    AbPoint heel = ab_spot_from(root, (AbSpot){{sole->heel.x, sole->heel.z}, 0}).at;
    AbPoint ball = ab_spot_from(root, (AbSpot){{sole->ball.x, sole->ball.z}, 0}).at;
    float on_ball = ab_smooth(-ROLLS_WITHIN, ROLLS_WITHIN, (sole->heel.y - sole->ball.y) / size);
    AbPoint slip =
        ab_point_lerp(ab_point_sub(heel, hold->heel), ab_point_sub(ball, hold->ball), on_ball);
    hold->heel = heel;
    hold->ball = ball;
    return slip;
}

static void resist(AbFoothold *hold, AbPoint slip, float height, float size, float seconds) {
    float speed = (float)ab_point_length(slip) / seconds / sqrtf(size);
    float down =
        ab_smooth(UP_FROM, DOWN_BELOW, height / size) * ab_smooth(SWINGS_FROM, STILL_BELOW, speed);
    ab_spring_follow(&hold->grip.value, &hold->grip.rate, down, GRIP_STIFFNESS, seconds);
    float held = MAX(down, hold->grip.value);
    if (held < LIFTED && ab_point_length(hold->slid) > 0) {
        hold->lead = ab_point_scale(hold->slid, 0.5);
        hold->slid = (AbPoint){0};
    }
    hold->slid = ab_point_add(hold->slid, slip, held < LIFTED ? 0 : held);
    AbPoint offset =
        ab_point_lerp(hold->lead, hold->offset, expf((held - 1) * RETURN_RATE * seconds));
    hold->offset = ab_point_limit(ab_point_add(offset, slip, -held), FURTHEST * size);
}

AbFigure ab_footholds_figure(AbFootholds *holds, const AbLegs *legs, const AbSeen *seen,
                             AbSpot root, gboolean walks, float seconds) {
    AbFigure figure = ab_figure_plain(seen);
    ab_spring_follow(&holds->weight.value, &holds->weight.rate, (float)walks, WEIGHT_STIFFNESS,
                     seconds);
    if (!walks && holds->weight.value < GONE) {
        *holds = (AbFootholds){0};
        return figure;
    }
    float weight = holds->weight.value;
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        AbFoothold *hold = &holds->of[side];
        AbFootPlace *foot = &figure.feet[side];
        Sole sole = sole_of(&legs->of[side], foot);
        AbPoint slip = track(hold, &sole, root, legs->size);
        if (holds->follows && seconds > 0) {
            resist(hold, slip, sole.height, legs->size, seconds);
        }
        float free = 1 - hold->grip.value;
        float clearance = CLEARANCE * legs->size;
        float rise = free * ab_soft_max(sole.height, clearance, clearance) - sole.height;
        AbPoint way = ab_point_to_axes(hold->offset, ab_point_ahead(root.yaw));
        foot->ankle = ab_vec3_add(
            foot->ankle, ab_vec3_scale((AbVec3){(float)way.x, rise, (float)way.z}, weight));
        foot->air = weight * free * free;
    }
    holds->follows = TRUE;
    figure.shift.y = -weight * KNEE_ROOM * legs->size;
    figure.effort = weight;
    return figure;
}
