/* A clip on an avatar's rig, not yet packed. */
#pragma once

#include "animblend/anim/clip.h"

typedef struct {
    AbRawClip *raw;
    AbClipOptions options;
    gboolean built_in;
} AbLooseClip;
