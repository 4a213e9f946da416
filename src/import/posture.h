/* Judges a humanoid's pose, given as a model-space transform for each joint, whichever way up. */
#pragma once

#include "import/draft.h"

AbVec3 ab_posture_up(const AbRig *rig, const AbTransform *model);
AbVec3 ab_posture_left(const AbRig *rig, const AbTransform *model);

/* Its legs are under its trunk, as in any frame of a walk. */
gboolean ab_posture_is_erect(const AbRig *rig, const AbTransform *model);

/* And they are alike. */
gboolean ab_posture_is_standing(const AbRig *rig, const AbTransform *model);

/* Its two sides mirror each other, as in a pose that a rigger made and in no frame of a motion. */
gboolean ab_posture_is_symmetric(const AbRig *rig, const AbTransform *model);

/* Its legs point down, along Y, from a trunk that lies across them. */
gboolean ab_posture_has_level_back(const AbRig *rig, const AbTransform *model);

gboolean ab_posture_is_on_all_fours(const AbRig *rig, const AbTransform *model);
gboolean ab_posture_is_collapsed(const AbRig *rig, const AbTransform *model);

AbVec3 ab_nearest_axis(AbVec3 v);

/* The axis that a humanoid's clips stand on; `fallback` if they do not show one. */
AbVec3 ab_model_find_up(const AbModel *model, AbVec3 fallback);
