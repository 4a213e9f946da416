/* What masks share with clips: paths of transforms, such as "Hips/Spine", and body flags. */
#pragma once

#include "animblend/rig/rig.h"

const char *ab_unity_path_end(const char *path);

/* The joint that the path ends in, or -1. */
int ab_unity_find_joint(const AbRig *rig, const char *path);

/* The parts that the hexadecimal flags of a humanoid mask switch on. Flags that are missing count
 * as on. */
AbPartSet ab_unity_mask_parts(const char *flags);
