/* What comes before the motion in a clip, and is not played unless the user asks. */
#pragma once

#include "animblend/curves/raw_clip.h"

typedef struct {
    float seconds;     /* 0 if there is none */
    const char *what;  /* to follow "it begins with"; or NULL */
    gboolean is_stray; /* it is a frame, not a wait */
} AbLeadIn;

/* Finds a wait before the first key, and a frame that is no part of a humanoid's motion, such as
 * the T-pose that converters add. */
AbLeadIn ab_clip_find_lead_in(const AbRawClip *clip, const AbRig *rig);

/* FALSE for a held pose, even one that a stray frame comes before. */
gboolean ab_clip_moves_after_lead_in(const AbRawClip *clip, const AbRig *rig);
