#include "control/hands/glide.h"

#define COAST_SECONDS 0.12F     /* in which the motion that a move interrupts dies away */
#define PEAK_OF_CURVE 5.77F     /* the minimum-jerk curve's greatest second derivative */
#define MOVE_ACCELERATION 32.0F /* rad/s^2 */
#define FOLLOW_STIFFNESS 8.0F   /* 1/s: low enough that the limits below can stop it in time */

/* The elbow folds on the way, so that the hand takes a nearly straight path and not an arc. */
#define FOLD_PER_TURN 0.5F
#define MOST_FOLD (55 * AB_DEGREE)
#define FOLDED (120 * AB_DEGREE) /* an elbow this bent has no need to */

/* Angles that act together, and how hard and fast they may be driven, in radians and seconds. */
static const struct {
    AbAngle first, end;
    float acceleration, speed;
} GROUPS[] = {
    {AB_ANGLE_DROP, AB_ANGLE_BEND, 36, 3.5F},   {AB_ANGLE_BEND, AB_ANGLE_TILT, 55, 5},
    {AB_ANGLE_TILT, AB_ANGLE_SHRUG, 40, 4},     {AB_ANGLE_SHRUG, AB_ANGLE_LEAN, 10, 1},
    {AB_ANGLE_LEAN, AB_ANGLE_FINGERS, 4, 1.2F}, {AB_ANGLE_FINGERS, AB_ANGLES, 30, 10},
};

static void move_to(AbMovingAngles *moving, const AbArmAngles *value, float seconds) {
    for (AbAngle i = 0; seconds > 0 && i < AB_ANGLES; i++) {
        moving->rate.of[i] = (value->of[i] - moving->value.of[i]) / seconds;
    }
    moving->value = *value;
}

void ab_glide_watch(AbGlide *glide, const AbArmAngles *own, float seconds) {
    ab_angles_unwrap(&glide->shown.value, own);
    move_to(&glide->shown, own, seconds);
}

void ab_glide_begin(AbGlide *glide, const AbArmAngles *goal, float duration, float delay) {
    float furthest = 0;
    for (AbAngle i = 0; i < AB_ANGLE_FINGERS; i++) {
        furthest = MAX(furthest, fabsf(goal->of[i] - glide->shown.value.of[i]));
    }
    glide->active = TRUE;
    glide->left = glide->shown;
    glide->goal = glide->followed = (AbMovingAngles){.value = *goal};
    glide->elapsed = -delay;
    glide->duration = MAX(duration, sqrtf(PEAK_OF_CURVE * furthest / MOVE_ACCELERATION));
}

float ab_glide_progress(const AbGlide *glide) {
    return ab_glide_is_over(glide) ? 1 : ab_smoother(0, 1, glide->elapsed / glide->duration);
}

static void show(AbGlide *glide, const AbArmAngles *goal, float seconds) {
    float kept = expf(-seconds / COAST_SECONDS);
    float *left = glide->left.value.of;
    for (AbAngle i = 0; i < AB_ANGLES; i++) {
        left[i] += glide->left.rate.of[i] * COAST_SECONDS * (1 - kept);
        glide->left.rate.of[i] *= kept;
    }
    glide->elapsed = MIN(glide->elapsed + seconds, glide->duration);
    float progress = ab_glide_progress(glide);
    AbArmAngles shown = ab_angles_mix(&glide->left.value, goal, progress);
    float turn = hypotf(goal->of[AB_ANGLE_DROP] - left[AB_ANGLE_DROP],
                        goal->of[AB_ANGLE_TURN] - left[AB_ANGLE_TURN]);
    float straight = ab_smooth(FOLDED, 0, -shown.of[AB_ANGLE_BEND]);
    shown.of[AB_ANGLE_BEND] -=
        ab_soft_limit(FOLD_PER_TURN * turn, MOST_FOLD) * straight * 4 * progress * (1 - progress);
    move_to(&glide->shown, &shown, seconds);
}

static void cap(float *values, AbAngle first, AbAngle end, float most) {
    float square = 0;
    for (AbAngle i = first; i < end; i++) {
        square += values[i] * values[i];
    }
    for (AbAngle i = first; i < end && square > most * most; i++) {
        values[i] *= most / sqrtf(square);
    }
}

/* Keeps exactly to a goal that moves gently, and catches up with one that does not. */
static void follow_within_limits(AbGlide *glide, const AbArmAngles *goal, float seconds) {
    AbMovingAngles before = glide->goal;
    float *values = glide->followed.value.of;
    float *rates = glide->followed.rate.of;
    float k = MIN(FOLLOW_STIFFNESS, 0.5F / seconds);
    float changes[AB_ANGLES]; /* of the rates */
    move_to(&glide->goal, goal, seconds);
    for (guint g = 0; g < G_N_ELEMENTS(GROUPS); g++) {
        AbAngle first = GROUPS[g].first;
        AbAngle end = GROUPS[g].end;
        for (AbAngle i = first; i < end; i++) {
            changes[i] = glide->goal.rate.of[i] + k * (before.value.of[i] - values[i]);
        }
        cap(changes, first, end, GROUPS[g].speed);
        for (AbAngle i = first; i < end; i++) {
            changes[i] -= rates[i];
        }
        cap(changes, first, end, GROUPS[g].acceleration * seconds);
        for (AbAngle i = first; i < end; i++) {
            rates[i] += changes[i];
            values[i] += rates[i] * seconds;
        }
    }
}

void ab_glide_follow(AbGlide *glide, const AbArmAngles *goal, float seconds) {
    if (seconds > COAST_SECONDS) {
        glide->goal = glide->followed = (AbMovingAngles){.value = *goal};
    } else if (seconds > 0) {
        follow_within_limits(glide, goal, seconds);
    }
    show(glide, &glide->followed.value, seconds);
}

void ab_glide_return(AbGlide *glide, const AbArmAngles *own, float seconds) {
    AbArmAngles goal = *own;
    ab_angles_unwrap(&goal, &glide->goal.value);
    glide->goal.value = goal;
    show(glide, &goal, seconds);
    glide->active = !ab_glide_is_over(glide);
}
