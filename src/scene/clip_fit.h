/* What a <clips> element does to one clip. */
#pragma once

#include <libxml/tree.h>

#include "animblend/anim/clip.h"

/* The attributes, other than `mirror`, that change a clip's curves. Ended by NULL. */
extern const char *const AB_FIT_ATTRIBUTES[];

/* A new clip: `source` trimmed, brought from its rig onto `rig`, mirrored and marked. Writes how it
 * is to be packed. A NULL `element` stands for the defaults. */
AbRawClip *ab_fit_clip(const AbRawClip *source, const AbRig *source_rig, const AbRig *rig,
                       const xmlNode *element, gboolean plants_feet, AbClipOptions *options,
                       GError **error);
