/* The mannequin's clips. */
#pragma once

#include "mannequin/posture.h"

typedef struct {
    const char *name;
    float seconds;
    int rate;                        /* keys a second */
    Posture (*posture)(float phase); /* from 0 to 1 */
    gboolean right_arm_only;
} Clip;

enum {
    CLIP_COUNT = 7
};

extern const Clip clips[CLIP_COUNT];

gboolean clip_animates(const Clip *clip, Joint joint);
