/* Finds the true rest pose of a humanoid, whatever pose its file was saved in. */
#pragma once

#include "import/posture.h"

/* These leave the clips as they look. */
void ab_model_set_rest(AbModel *model, const AbLocalPose *pose);
void ab_model_rest_as_given(AbModel *model, GHashTable *rotations);

/* Gives the joints the lengths that the first clip does, if the nodes have none or other ones. */
void ab_draft_take_lengths_from_motion(AbDraft *draft);

/* The poses that a file has besides its nodes' own: that which its skin was bound in, in the skin's
 * axes; and that with every angle at zero. */
AbLocalPose *ab_draft_bound_pose(const AbDraft *draft);
AbLocalPose *ab_draft_zero_pose(const AbDraft *draft);

/* Stands the figure on `up` by the axes of its bones and the mean of its motion. */
AbLocalPose *ab_model_build_rest(const AbModel *model, AbVec3 up);

/* Keeps the nodes' pose if a rigger made it, else takes the best of those above. Either way it then
 * stands on the axis that the clips stand on. Returns whether its height over the floor is known.
 */
gboolean ab_draft_find_rest(AbDraft *draft);
