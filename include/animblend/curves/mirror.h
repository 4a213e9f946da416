/* Swapping a clip's left and right. */
#pragma once

#include "animblend/curves/raw_clip.h"

/* A new clip on the same rig, as a mirror beside the character would show it. Joints pair up by
 * role or by a side in their names, and blendshapes by name; the others are their own twins. */
AbRawClip *ab_raw_clip_mirror(const AbRawClip *clip, const AbRig *rig);
