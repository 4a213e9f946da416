/* Moving a humanoid's clips as a whole. Their tracks must not be splines. */
#pragma once

#include "animblend/import/model.h"

/* Whether the clip shifts or turns the hips, or anything that carries them. */
gboolean ab_unity_moves_hips(const AbRawClip *clip, const AbRig *rig);

/* In model space. */
void ab_unity_move_clip(AbRawClip *clip, const AbRig *rig, AbTransform move);

/* Makes a model that was read in its .meta's T-pose stand where Unity has it: that pose on the
 * floor, and the takes as high as in the file. `t_pose` has the joints that Unity knows. */
void ab_unity_settle(AbModel *model, GHashTable *t_pose);
