/* Motion that was made standing hangs a seated hand through the thigh and the seat. Such a hand is
 * laid on its thigh instead, or on the table if the character sits at one. */
#pragma once

#include "control/hands/angles.h"
#include "control/hands/physique.h"
#include "control/hands/pull.h"
#include "control/hands/room.h"

/* Zeroed, it does nothing. */
typedef struct {
    float weight, weight_rate;   /* of the resting pose */
    float tabled, tabled_rate;   /* 0 on the thigh, 1 on the table */
    guint32 table;               /* its serial, or 0 */
    AbVec3 spot;                 /* on it, in model space */
    float floor;                 /* a height for the hand to stay above, or -INFINITY */
    AbArmAngles rest, rest_rate; /* the resting pose, from the elbow down */
    gboolean is_seated, has_rest;
    float height; /* of the hand over the thigh, at the last tick */
    AbArmAngles own;
} AbLap;

typedef struct {
    const AbPhysique *physique;
    const AbHand *hand;
    AbPosing *posing;
    const AbFleshPose *flesh;
    const AbRoom *room;
    const AbArmPose *pose; /* as the layers have it */
    gboolean wanted;
    gboolean is_gesturing; /* so that even a low hand may mean something */
    float together;        /* how far it is in contact with the other, which it then stays */
    float seconds;
} AbLapView;

/* Returns whether the resting pose has any weight. */
gboolean ab_lap_follow(AbLap *lap, const AbLapView *view);

/* Blends the resting pose into the arm's own angles. */
void ab_lap_rest(AbLap *lap, const AbLapView *view, AbArmAngles *angles);

/* Brings the fingertips of a resting hand down, however thick its wrist is. */
AbPull ab_lap_pull(const AbLap *lap, const AbLapView *view, const AbGrasp *grasp);
