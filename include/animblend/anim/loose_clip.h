/* A clip on an avatar's rig, not yet packed. */
#pragma once

#include "animblend/anim/clip.h"

typedef struct {
    AbRawClip *raw;
    AbClipOptions options;
    const AbRig *source; /* that it was made on, borrowed while loading; NULL for GRETA's frames */
    gboolean built_in;
    const AbClip *packed; /* NULL until it is */
} AbLooseClip;
