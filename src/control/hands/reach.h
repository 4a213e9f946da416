/* Poses one arm for what it has been asked to do, and gives it back afterwards. */
#pragma once

#include "control/hands/glide.h"
#include "control/hands/physique.h"
#include "control/hands/pull.h"

typedef enum {
    AB_GRIP_NONE,
    AB_GRIP_TOUCH,
    AB_GRIP_SHAKE,
    AB_GRIP_OFFER,
    AB_GRIP_POINT,
} AbGrip;

/* What the arm is to do in this tick, in model space. */
typedef struct {
    AbGrip grip;
    guint move; /* changes when the arm should set out afresh */
    AbVec3 place;
    AbVec3 bob;    /* added to the place, without the trunk's help */
    AbVec3 facing; /* of the palm; zero leaves it to the grip */
    AbVec3 ahead;
    float effort;      /* the share of the deepest lean that it is worth */
    gboolean held_out; /* towards the place, which it is not meant to get to */
    gboolean on_self;  /* the place is a joint of its own, which stands for the skin there */
    gboolean clasps;
    guint32 touched; /* the serial of the box that the place is on, or 0 */
} AbIntent;

/* Zeroed, it leaves the arm alone. */
typedef struct {
    AbGlide glide;
    guint move;           /* that is under way */
    gboolean is_watching; /* it has seen the arm's own pose once, and needs its velocity too */
    gboolean in_range;
    float share, share_before; /* of the arm that it has */

    AbVec3 goal; /* of the palm or the ray */
    float miss;  /* in metres, or for the ray in radians */
} AbReach;

typedef struct {
    const AbPhysique *physique;
    const AbHand *hand;
    const AbIntent *intent;
    const AbArmPose *pose; /* as the layers and the lean have it */
    const AbSpinePose *spine;
    const AbFleshPose *flesh; /* that it stays out of, or NULL */
    gboolean alone;           /* the other hand is not reaching */
    float seconds;
} AbReachView;

static inline gboolean ab_reach_needs_arm(const AbReach *reach, const AbIntent *intent) {
    return intent->grip != AB_GRIP_NONE || reach->glide.active;
}

/* Replaces the arm's own angles. */
void ab_reach_move(AbReach *reach, const AbReachView *view, AbArmAngles *angles);

/* Holds the palm, and a pointing finger's aim, to where the view's pose has them, so that it is the
 * elbow that makes way for the body. `shown` is that pose with the last tick's correction. */
void ab_reach_pin(const AbReach *reach, const AbReachView *view, const AbArmPose *shown,
                  AbPulls *pulls);

/* Notes how near the finished pose has come. */
void ab_reach_measure(AbReach *reach, const AbReachView *view, const AbArmPose *pose);

/* Whether it has finished the move that the intent asks for. */
gboolean ab_reach_has_settled(const AbReach *reach, const AbIntent *intent);

/* The lean that the two arms ask for together. */
AbVec3 ab_reach_lean(const AbReach *left, const AbReach *right);
