/* The behaviours of idle life. Each is a schedule of events at exact times, which its `advance`
 * works through, however long ago it was last called. Lengths are for an adult, angles are in
 * radians, and times are seconds on the scene's clock. The figures' sources are in docs/alive.md.
 */
#pragma once

#include "control/alive/chance.h"
#include "control/head/head.h"

typedef enum {
    AB_LIFE_BREATH,
    AB_LIFE_BLINK,
    AB_LIFE_EYES,
    AB_LIFE_SWAY,
    AB_LIFE_NOD,
    AB_LIFE_AVERT,
    AB_LIFE_BEHAVIOURS,
} AbBehaviour;

typedef enum {
    AB_WATCHING_NOTHING,
    AB_WATCHING_THING,
    AB_WATCHING_FACE,
} AbWatching;

/* What the behaviours answer to. */
typedef struct {
    double time;
    float amounts[AB_LIFE_BEHAVIOURS]; /* 1 is what people do */
    gboolean speaking;
    gboolean listening;
    gboolean pause; /* the speaker that it listens to is silent, or has just finished */
    AbWatching watching;
    gboolean greta; /* GRETA has the face, or is about to */
} AbSituation;

/* --- posture.c --- */

typedef struct {
    AbChance chance;
    AbGlide fullness; /* in x */
    float cycle;      /* seconds that the present breath takes */
    gboolean inhaling, speaking;
} AbBreath;

AbBreath ab_breath_start(AbChance chance, double time);

/* Gives the lungs' fullness, from 0 to about 1. */
float ab_breath_advance(AbBreath *breath, const AbSituation *now);

/* A slow wander about 0, within 1 along each axis. */
typedef struct {
    AbChance chance;
    AbGlide glide;
    float shortest, longest; /* seconds of a move */
} AbDrift;

AbDrift ab_drift_start(AbChance chance, double time, float shortest, float longest);
AbVec3 ab_drift_advance(AbDrift *drift, double time);

typedef struct {
    AbChance chance;
    AbGlide stance; /* x from -1 on the right leg to 1 on the left; y and z are the trunk's share */
    double next;
} AbWeight;

AbWeight ab_weight_start(AbChance chance, double time);
AbVec3 ab_weight_advance(AbWeight *weight, double time);

/* --- blinks.c --- */

typedef struct {
    AbChance intervals, doubles;
    double last, again; /* the starts of the last blink, and of its double */
    double counted;     /* up to when `due` has been counted down */
    float due;          /* mean intervals until the next */
    double early;       /* a time at which the next may come sooner */
    double held_until;  /* while someone else is blinking for it */
    gboolean greta_has_eyes;
} AbBlinks;

AbBlinks ab_blinks_start(AbChance intervals, AbChance doubles, double time);

/* A large shift of the gaze brings forward a blink that is nearly due. */
void ab_blinks_prompt(AbBlinks *blinks, double time);

/* Gives how far the lids are to close, 0..1. */
float ab_blinks_advance(AbBlinks *blinks, const AbSituation *now, const AbFaceReading *face);

/* --- glances.c --- */

typedef struct {
    AbChance hops, aversions;
    AbGlide gaze; /* x is yaw and y is pitch, away from what it is watching */
    AbVec3 head, head_rate;
    double head_time;
    double next_hop, next_aversion;
    gboolean averted, speaking;
    AbWatching watching;
    double shifted; /* when the gaze last went far */
} AbGlances;

AbGlances ab_glances_start(AbChance hops, AbChance aversions, double time);

/* Someone else has moved the eyes: they rest where they are sent, and the timers start again. */
void ab_glances_restart(AbGlances *glances, double time);

/* Sets the life's `gaze`, and adds the head's share to its `turn`. */
void ab_glances_advance(AbGlances *glances, const AbSituation *now, AbHeadLife *life);
