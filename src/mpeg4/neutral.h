/* GRETA's neutral pose, in which all BAPs are 0, on a rig that rests in some other pose. */
#pragma once

#include "mpeg4/tables.h"

/* Every joint's model-space transform in that pose. Free it with g_free(). */
AbTransform *ab_neutral_pose_new(const AbTables *tables, GError **error);
