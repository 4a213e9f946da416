/* Measures all the pads of an arm against one part of the body at a time. */
#pragma once

#include "animblend/math/lanes.h"
#include "control/hands/flesh.h"
#include "control/hands/pads.h"

/* The rigid pieces that carry pads. */
typedef enum {
    AB_PIECE_FOREARM,
    AB_PIECE_HAND,
    AB_PIECES,
} AbPiece;

/* An arm and the body at one tick, in model space. */
typedef struct {
    AbRigid frames[AB_PIECES];
    AbRigid to_hull[AB_BULKS][AB_PIECES];
    AbPadPlaces centres;
} AbArmStance;

/* How fast a gap may close in one tick, and must open if it is below 0. */
typedef struct {
    float kept;   /* the share of it that must be left */
    float escape; /* the furthest that a pad is brought out */
    float least;  /* the gap that is asked for in any case, or -INFINITY */
    float notice; /* a demand that is met by this much is not made */
} AbClosing;

/* How much wider a gap must be made. */
static inline float ab_closing_lack(const AbClosing *closing, float gap, float before) {
    return MAX(MIN(before * closing->kept, before + closing->escape), closing->least) - gap;
}

typedef struct {
    const AbArmStance *now, *before;
    const AbPads *pads;
    const AbHull *hulls[AB_BULKS]; /* NULL for a part that is not looked at */
    float gives[AB_PIECES];        /* by which a piece may press into the body */
    AbClosing closing;
} AbPadSurvey;

typedef struct {
    int pad;
    float lack;
    AbVec3 normal;
} AbPadLack;

/* Those that are worth notice. */
typedef struct {
    int count;
    AbPadLack of[AB_BULKS * AB_MOST_PADS];
} AbPadLacks;

AB_KERNEL_FUNCTION(ab_find_pad_lacks, const AbPadSurvey *survey, AbPadLacks *lacks);
