/* What a mouth does in speech, whatever the face. */
#pragma once

#include <glib.h>

#include "animblend/mpeg4/viseme.h"

/* All from 0 to 1. Zeroed, it is a mouth at rest. */
typedef struct {
    float visemes[AB_VISEME_COUNT]; /* their sum is at most 1, and silence's is always 0 */
    float speaking;                 /* 0 in a pause */
    float stress;                   /* peaks in the vowels that stand out from those before */
} AbMouth;

/* In a row of mouths, number k is for k / AB_MOUTH_RATE seconds after the sound's first sample. */
#define AB_MOUTH_RATE 100

/* Goes from `from` at a `share` of 0 to `to` at 1. */
AbMouth ab_mouth_mix(const AbMouth *from, const AbMouth *to, float share);

/* Interpolates a row, which is at rest before its start and after its end. */
AbMouth ab_mouth_at(const AbMouth *row, gsize count, double seconds);
