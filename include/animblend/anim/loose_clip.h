/* A clip on an avatar's rig, not yet packed. */
#pragma once

#include "animblend/anim/clip.h"

typedef struct {
    AbRawClip *raw;
    AbClipOptions options;
    gboolean built_in;
    char *alias; /* a second name, which holds unless a clip of the user's has it; or NULL */
} AbLooseClip;
